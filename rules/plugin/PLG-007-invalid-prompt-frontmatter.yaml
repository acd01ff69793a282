code: PLG-007
name: invalid-prompt-frontmatter
severity: WARNING
title: A command's or a subagent's frontmatter is broken
why: Its description and its limits on tools are dropped, with no error.
remedy: 'Put the value in quotes, or indent its lines under `description: |`.'
applies_to: [plugin]

check: invalid_prompt_frontmatter

fires:
  files:
    .claude-plugin/plugin.json: '{"name": "notes"}'
    commands/tidy.md: "---\ndescription: Tidies notes.\nUse it often.\n---\nTidy.\n"
quiet:
  files:
    .claude-plugin/plugin.json: '{"name": "notes"}'
    commands/tidy.md: "---\nargument-hint: [file] [style]\n---\nTidy.\n"
