code: STR-041
name: linked-manifest
severity: WARNING
title: SKILL.md is a symbolic link
why: Some clients follow a linked folder but skip a linked SKILL.md.
remedy: Make SKILL.md a regular file.

check: linked_manifest

fires:
  manifest: main.md
  links: {SKILL.md: main.md}
quiet:
  links: {notes.md: SKILL.md}
