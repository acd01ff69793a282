code: SEC-029
name: shipped-suppression
severity: INFO
title: Ships something that would hide security findings
why: It has no effect under `--untrusted`, but shows what the author wanted overlooked.
remedy: Read the findings that it names with extra care.
owasp: LLM03

check: shipped_suppression

fires:
  untrusted: true
  files: {.skilleval.yaml: "audit: {ignore: [SEC-004]}"}
quiet:
  untrusted: true
  files: {.skilleval.yaml: "audit: {ignore: [STR-016]}"}
