code: STR-037
name: argument-placeholder
severity: WARNING
title: A dollar sign and digit will be replaced by an argument
why: >
  Claude Code puts a skill's arguments in place of `$0`, `$1` and so on, even in prices and awk
  programs. This is INFO if the skill declares no arguments, and for `$10` to `$99`.
remedy: Write `\$1`, with a backslash.

check: argument_placeholder

fires: Write notes for $ARGUMENTS. The plan costs $1 a month.
quiet: Write notes for $ARGUMENTS, starting from the tag $1.
