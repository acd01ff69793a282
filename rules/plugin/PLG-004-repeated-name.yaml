code: PLG-004
name: repeated-name
severity: WARNING
title: Two plugins, subagents or monitors have one name
why: A client finds each by its name, so only one of them can be used.
remedy: Rename or remove one of them.
applies_to: [plugin]

check: repeated_name

fires:
  files:
    .claude-plugin/marketplace.json: '{"name": "team", "owner": {"name": "Team"}, "plugins": [{"name": "notes", "source": "./"}, {"name": "notes", "source": "./"}]}'
quiet:
  files:
    .claude-plugin/marketplace.json: '{"name": "team", "owner": {"name": "Team"}, "plugins": [{"name": "notes", "source": "./"}]}'
