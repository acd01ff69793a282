code: SEC-025
name: unchecked-content
severity: WARNING
title: Part of the skill could not be checked
why: What was not read may hold anything. This is CRITICAL under `--untrusted`.
remedy: Remove the file, or make it small, plain text.
owasp: LLM03

check: unchecked_content

fires:
  files: {scripts/notes.sh: "{{repeat:5300000}}"}
quiet:
  sizes: {logo.png: 6000000}
