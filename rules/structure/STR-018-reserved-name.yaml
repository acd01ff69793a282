code: STR-018
name: reserved-name
severity: WARNING
title: The name contains a reserved word
why: A name may not contain "anthropic" or "claude" when the skill is uploaded.
remedy: Choose a name without that word.

check: reserved_name

fires: {name: claude-notes}
quiet: {name: cloud-notes}
