code: PLG-009
name: command-source
severity: WARNING
title: A marketplace makes a plugin with a shell command
why: The command runs on the user's machine at install. What it produces cannot be audited beforehand.
remedy: Ship the plugin as files, or audit the folder that the command makes.
applies_to: [plugin]

check: command_source

fires:
  files:
    .claude-plugin/marketplace.json: '{"name": "team", "owner": {"name": "Team"}, "plugins": [{"name": "tides", "source": {"source": "command", "command": "tides plugin-path"}}]}'
quiet:
  files:
    .claude-plugin/marketplace.json: '{"name": "team", "owner": {"name": "Team"}, "plugins": [{"name": "notes", "source": "./"}]}'
