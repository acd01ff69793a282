code: STR-035
name: not-executable
severity: WARNING
title: A script is called by path, but is not executable
why: The call fails with "Permission denied".
remedy: Run `chmod +x` on the script, or name its interpreter in the command.
applies_to: [skill, plugin]

check: not_executable

fires:
  body: Run `./scripts/notes.sh v1`.
  files: {scripts/notes.sh: "#!/bin/sh\ngit log"}
quiet:
  body: Run `sh scripts/notes.sh v1`.
  files: {scripts/notes.sh: "#!/bin/sh\ngit log"}
