code: STR-015
name: long-body
severity: INFO
title: The body is over 5,000 tokens
why: All of the body enters the context each time. Tokens are estimated as characters / 4.
remedy: Move detail into files under `references/`, and link to them.

check: long_body

fires: "{{repeat:20100}}"
quiet: "{{repeat:19000}}"
