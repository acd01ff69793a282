code: STR-016
name: readme-beside
severity: INFO
title: A README.md sits beside SKILL.md
why: Agents read SKILL.md, so guidance that is only in the README never reaches them.
remedy: Move what the agent needs into SKILL.md or `references/`.

check: readme_beside

fires:
  files: {README.md: About this skill.}
quiet:
  files: {references/README.md: About these files.}
