code: STR-038
name: live-example
severity: WARNING
title: An example in a code block runs on load
why: Claude Code runs `!` followed by a backticked command wherever it stands, even in a code block.
remedy: Put a character such as a backslash directly before the `!`, or move the example to a reference file.
applies_to: [skill, plugin]

check: live_example

fires: |
  ```markdown
  Status: !`some-command`
  ```
quiet: "Recent commits: !`git log -5`"
