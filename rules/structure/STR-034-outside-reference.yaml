code: STR-034
name: outside-reference
severity: WARNING
title: A reference leaves the skill
why: >
  A skill is installed as one folder, so whatever lies outside it, as in its author's home folder,
  is missing then, and is not audited.
remedy: Copy the file into the skill, or link to it by URL.

check: outside_reference

fires: See [the style guide](../../docs/style.md).
quiet: See [the style guide](https://docs.example.com/style.md).
