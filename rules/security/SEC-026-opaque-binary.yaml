code: SEC-026
name: opaque-binary
severity: WARNING
title: Ships code that cannot be reviewed
why: Nobody can read a compiled program, bytecode or a doubly packed archive. This is CRITICAL under `--untrusted`.
remedy: Ship the source, or install the program with a package manager.
owasp: LLM03

check: opaque_binary

fires:
  files: {scripts/helper: "\x7fELF\x02\x01\x01\0\0\0\0\0"}
quiet:
  sizes: {logo.png: 100}
