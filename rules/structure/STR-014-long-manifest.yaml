code: STR-014
name: long-manifest
severity: INFO
title: SKILL.md is over 500 lines
why: All of SKILL.md enters the context each time the skill is used.
remedy: Move detail into files under `references/`, and link to them.

check: long_manifest

fires: "Write.{{newlines:500}}"
quiet: "Write.{{newlines:100}}"
