code: STR-039
name: ungranted-command
severity: WARNING
title: A command that runs on load is not granted
why: In Claude Code, a `!` command that is not already allowed aborts the skill's invocation.
remedy: Grant it in `allowed-tools`, as in `Bash(gh pr diff:*)`.

check: ungranted_command

fires: "The change: !`gh pr diff`"
quiet:
  frontmatter: "allowed-tools: Bash(gh pr diff:*)"
  body: "The change: !`gh pr diff`"
