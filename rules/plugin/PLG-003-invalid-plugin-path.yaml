code: PLG-003
name: invalid-plugin-path
severity: WARNING
title: A path is stale, leaves the plugin or lacks `./`
why: A client loads the plugin without the part that the path names. It is CRITICAL where the form of the path makes it refuse the plugin.
remedy: Give the path from the plugin's root, starting with `./`.
applies_to: [plugin]

check: invalid_plugin_path

fires:
  files:
    .claude-plugin/plugin.json: '{"name": "notes", "commands": "./old"}'
quiet:
  files:
    .claude-plugin/plugin.json: '{"name": "notes", "skills": "./"}'
