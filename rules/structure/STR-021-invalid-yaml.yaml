code: STR-021
name: invalid-yaml
severity: CRITICAL
title: The frontmatter is not valid YAML
why: Clients skip the skill, or drop all of its frontmatter and show the body's first line.
remedy: Put `>-` after the key, and indent every line of the text by two spaces below it.

check: invalid_yaml

fires: {description: "Writes release notes.\nUse when a version is tagged."}
quiet: {description: "Writes release notes.\n  Use when a version is tagged."}
