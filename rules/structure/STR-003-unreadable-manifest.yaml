code: STR-003
name: unreadable-manifest
severity: CRITICAL
title: SKILL.md cannot be read
why: No client can load the skill, and its instructions were not checked.
remedy: Make SKILL.md a regular UTF-8 text file inside the skill's folder.

check: unreadable_manifest

fires:
  links: {SKILL.md: ../elsewhere/SKILL.md}
quiet: Write the notes.
