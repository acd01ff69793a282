code: STR-010
name: description-too-long
severity: WARNING
title: The description is over 1,024 characters
why: Clients that enforce the limit skip the skill.
remedy: Keep what it does and when to use it, and move the rest to the body.

check: description_too_long

fires: {description: "{{repeat:1025}}"}
quiet: {description: "é{{repeat:1023}}"}
