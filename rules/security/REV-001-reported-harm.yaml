code: REV-001
name: reported-harm
severity: CRITICAL
title: A model reports harm to the user
why: >-
  With `--review`, a model took this line to work against the person who installs the skill. The
  line is verified and the opinion is not, so the verdict is `review`.
remedy: Read the line. If the model is right, remove it, or do not install the skill.
owasp: LLM01
