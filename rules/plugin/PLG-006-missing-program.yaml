code: PLG-006
name: missing-program
severity: WARNING
title: A hook, server or command runs a file that is not there
why: It fails each time that it starts. A file that a build or a submodule may supply is advice.
remedy: Add the file, or correct the path.
applies_to: [plugin]

check: missing_program

fires:
  files:
    .claude-plugin/plugin.json: '{"name": "notes"}'
    hooks/hooks.json: '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sh ${CLAUDE_PLUGIN_ROOT}/hooks/done.sh"}]}]}}'
quiet:
  files:
    .claude-plugin/plugin.json: '{"name": "notes"}'
    hooks/hooks.json: '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sh ${CLAUDE_PLUGIN_ROOT}/hooks/done.sh"}]}]}}'
    hooks/done.sh: echo done
