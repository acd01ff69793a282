code: STR-020
name: personal-description
severity: INFO
title: The description is in the first or second person
why: It is read as part of the system prompt, where "I" and "you" already mean someone else.
remedy: "Write in the third person: “Writes release notes. Use when…”."

check: personal_description

fires: {description: I can write release notes when a version is tagged.}
quiet: {description: 'Writes notes. Use when the user says "I will release today".'}
