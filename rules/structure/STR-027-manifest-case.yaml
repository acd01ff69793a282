code: STR-027
name: manifest-case
severity: WARNING
title: SKILL.md is in the wrong letter case
why: Claude Code does not load the skill, and on Linux few clients do.
remedy: Rename the file SKILL.md, with `git mv` if it is tracked.

check: manifest_case

fires: {manifest: skill.md}
quiet: {manifest: SKILL.md}
