code: SEC-033
name: unfollowed-code
severity: WARNING
title: Runs code that the audit cannot follow
why: >
  Only shell, Python, JavaScript, TypeScript and PowerShell are parsed. In other languages the audit
  sees strings and names, which code can easily hide. This is reported under `--untrusted` alone.
remedy: Read these files yourself before you use the skill.
owasp: LLM03

check: unfollowed_code

fires:
  untrusted: true
  files: {scripts/notes.rb: puts ARGV.sort}
quiet:
  untrusted: true
  files: {examples/notes.rb: puts ARGV.sort}
