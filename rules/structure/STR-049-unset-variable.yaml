code: STR-049
name: unset-variable
severity: WARNING
title: A path starts at a variable that is not set
why: >
  A shell takes an unset variable for nothing, so the path leads nowhere. One that only some clients
  replace is INFO, unless `--target` names a client that does not.
remedy: Write the path from the skill's folder, or say what the variable stands for.
applies_to: [skill, plugin]

check: unset_variable

fires:
  body: Run `sh "$SKILL_DIR/scripts/notes.sh"`.
  files: {scripts/notes.sh: git log}
quiet:
  body: Set `SKILL_DIR` to this file's folder, and run `sh "$SKILL_DIR/scripts/notes.sh"`.
  files: {scripts/notes.sh: git log}
