code: SEC-027
name: link-out
severity: WARNING
title: A symbolic link leaves the skill
why: >
  Reading it gives the agent a file from elsewhere on the machine. This is CRITICAL for a link to
  credentials, and under `--untrusted`.
remedy: Replace the link with a copy of the file.
owasp: LLM02

check: link_out

fires:
  links: {examples/sample.txt: ../../../.ssh/id_ed25519}
quiet:
  links: {examples/sample.txt: ../SKILL.md}
