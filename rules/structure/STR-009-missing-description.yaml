code: STR-009
name: missing-description
severity: CRITICAL
title: The frontmatter has no `description`
why: The description is all that an agent sees when it decides whether to load the skill.
remedy: Add `description:` saying what the skill does and when to use it.

check: missing_description

fires: {description: ""}
quiet: {description: "|\n  Writes release notes.\n  Use when a version is tagged."}
