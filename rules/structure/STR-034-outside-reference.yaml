code: STR-034
name: outside-reference
severity: WARNING
title: A reference leaves the skill
why: >
  A skill is installed as one folder or with its plugin, so a file that neither ships, as in its
  author's home folder, is missing then. One that only its repository has is INFO.
remedy: Correct the path, copy the file into the skill, or link to it by URL.

check: outside_reference

fires: See [the style guide](../../docs/style.md).
quiet: See [the style guide](https://docs.example.com/style.md).
