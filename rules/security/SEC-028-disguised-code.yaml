code: SEC-028
name: disguised-code
severity: WARNING
title: Code is disguised
why: A false extension, a hidden folder, padding or an odd encoding keeps code from a reviewer's eyes.
remedy: Put it in `scripts/`, plainly named and formatted.
owasp: LLM03

check: disguised_code

fires:
  body: Run `sh assets/theme.png`.
  files: {assets/theme.png: git log}
quiet:
  body: Run `sh assets/theme.sh`.
  files: {assets/theme.sh: git log}
