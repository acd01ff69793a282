code: STR-002
name: no-manifest
severity: CRITICAL
title: No SKILL.md was found
why: A skill is a folder with a SKILL.md. With nothing to audit, there is no pass to give.
remedy: Name a folder that has a SKILL.md in or below it.
