code: STR-005
name: missing-name
severity: CRITICAL
title: The frontmatter has no `name`
why: The specification requires a name, and most clients skip a skill without one.
remedy: Add `name:` with the folder's name.

check: missing_name

fires:
  raw: "---\ndescription: Writes release notes. Use when a version is tagged.\n---\nWrite.\n"
quiet: Write the notes.
