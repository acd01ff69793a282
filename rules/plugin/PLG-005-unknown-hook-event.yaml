code: PLG-005
name: unknown-hook-event
severity: WARNING
title: A hook waits for an event that does not exist
why: The hook never runs, and nothing says so.
remedy: Use one of the client's events, in its letter case.
applies_to: [plugin]

check: unknown_hook_event

fires:
  files:
    .claude-plugin/plugin.json: '{"name": "notes"}'
    hooks/hooks.json: '{"hooks": {"OnStop": [{"hooks": [{"type": "command", "command": "echo done"}]}]}}'
quiet:
  files:
    .claude-plugin/plugin.json: '{"name": "notes"}'
    hooks/hooks.json: '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "echo done"}]}]}}'
