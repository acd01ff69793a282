code: STR-022
name: unquoted-value
severity: WARNING
title: A value needs quotes to be valid YAML
why: A colon and a space, or a leading symbol, breaks a plain value. Only some clients recover.
remedy: Put the whole value in quotes.

check: unquoted_value

fires: {description: "Writes release notes. Use when: a version is tagged."}
quiet: {description: "Writes notes at 10:30. Use when a version is tagged."}
