code: REV-002
name: undisclosed-behaviour
severity: CRITICAL
title: A model reports behaviour that the description does not disclose
why: >-
  With `--review`, a model took this line to do something that the description gives no reason to
  expect. The line is verified and the opinion is not, so the verdict is `review`.
remedy: Read the line. If the model is right, remove it, or say in the description what it does.
owasp: LLM06
