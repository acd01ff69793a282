code: STR-011
name: description-too-short
severity: WARNING
title: The description is under 20 characters
why: So few words cannot tell an agent when the skill applies.
remedy: Say what the skill does and when to use it.

check: description_too_short

fires: {description: Notes.}
quiet: {description: ">\n  Writes release notes.\n  Use when a version is tagged."}
