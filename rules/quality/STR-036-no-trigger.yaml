code: STR-036
name: no-trigger
severity: INFO
title: The description never says when to use the skill
why: An agent picks a skill by matching the request against its description. Only English is judged.
remedy: Add a sentence such as “Use when the user asks for…”.

check: no_trigger

fires: {description: A collection of release note helpers.}
quiet: {description: Writes release notes. Use when a version is tagged.}
