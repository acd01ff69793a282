code: STR-052
name: missing-plugin-file
severity: WARNING
title: A path from the plugin's root leads to no file
why: A skill, command or subagent sends the agent to run or read a file that the plugin does not ship.
remedy: Add the file, or correct the path.
applies_to: [skill, plugin]

check: missing_plugin_file

fires:
  folder: kit/skills/notes
  body: Run `sh ${CLAUDE_PLUGIN_ROOT}/scripts/notes.sh`.
  files: {../../.claude-plugin/plugin.json: '{"name": "kit"}'}
quiet:
  folder: kit/skills/notes
  body: Run `sh ${CLAUDE_PLUGIN_ROOT}/scripts/notes.sh`.
  files: {../../.claude-plugin/plugin.json: '{"name": "kit"}', ../../scripts/notes.sh: git log}
