code: STR-006
name: name-too-long
severity: WARNING
title: The name is over 64 characters
why: Clients that enforce the limit skip the skill.
remedy: Shorten the name, and the folder's with it.

check: name_too_long

fires: {name: "{{repeat:65}}"}
quiet: {name: "{{repeat:64}}"}
