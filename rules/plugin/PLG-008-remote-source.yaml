code: PLG-008
name: remote-source
severity: INFO
title: A marketplace lists plugins from elsewhere
why: A client fetches them when they are installed, so this audit says nothing of them.
remedy: Audit each at its own source.
applies_to: [plugin]

check: remote_source

fires:
  files:
    .claude-plugin/marketplace.json: '{"name": "team", "owner": {"name": "Team"}, "plugins": [{"name": "tides", "source": {"source": "github", "repo": "example/tides"}}]}'
quiet:
  files:
    .claude-plugin/marketplace.json: '{"name": "team", "owner": {"name": "Team"}, "plugins": [{"name": "notes", "source": "./"}]}'
