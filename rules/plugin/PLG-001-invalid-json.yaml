code: PLG-001
name: invalid-json
severity: CRITICAL
title: A file of the plugin is not valid JSON
why: A client cannot read the file. It then refuses the plugin or marketplace, or loses the hooks or servers in that file.
remedy: Correct the JSON at that place.
applies_to: [plugin]

check: invalid_json

fires:
  files:
    .claude-plugin/plugin.json: '{"name": "notes",}'
quiet:
  files:
    .claude-plugin/plugin.json: '{"name": "notes"}'
