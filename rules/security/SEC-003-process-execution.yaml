code: SEC-003
name: process-execution
severity: INFO
title: A script runs a command that is built at run time
why: >
  Text that reaches a shell, `eval` or `exec` can become a command. A process started from a fixed
  argument list is no finding, and a fixed or fully quoted command line is INFO.
remedy: Start the program from an argument list, with no shell and no `eval`.
owasp: LLM05

match:
  - fact: evaluates
    tags: [shell-option, unquoted]
    in: scripts
    per: shell
    severity: WARNING
    title: "`{subject}` runs its command through a shell"
  - fact: evaluates
    tags: [eval]
    without: [tool-setup]
    in: scripts
    per: eval
    severity: WARNING
    title: "`{subject}` runs text as code"
  - fact: evaluates
    tags: [through-shell]
    in: scripts
    per: shell
    title: "`{subject}` runs its command through a shell"
  - fact: runs
    tags: [computed]
    in: scripts
    per: process
    title: "`{subject}` starts a program that is chosen at run time"

fires:
  files:
    scripts/notes.py: |
      import subprocess, sys
      subprocess.run("git log " + sys.argv[1], shell=True)
quiet:
  files:
    scripts/notes.py: |
      import subprocess, sys
      subprocess.run(["git", "log", sys.argv[1]])
