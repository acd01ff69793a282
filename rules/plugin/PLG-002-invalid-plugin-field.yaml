code: PLG-002
name: invalid-plugin-field
severity: CRITICAL
title: A key is missing, or has a value that the client refuses
why: A client checks manifests, hooks and servers against a schema. It is a WARNING where the rest of the plugin still loads.
remedy: Add the key, or correct its value.
applies_to: [plugin]

check: invalid_plugin_field

fires:
  files:
    .claude-plugin/plugin.json: '{"name": "notes", "version": 1}'
quiet:
  files:
    .claude-plugin/plugin.json: '{"name": "notes", "version": "1", "team": 7}'
