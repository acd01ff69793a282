# How each client loads a skill. `refuses` lists the rules whose fault stops it loading the skill
# as written, and `tolerates` those whose fault it is known not to mind. Nothing is assumed of a
# rule in neither list. Field types: string, boolean, mapping, strings (one, or a list), or a list
# of the allowed words.
#
# `skill_folders` are where it looks in a project or a home folder, and `depth` is how many levels
# below one, or below a plugin's, it finds a skill's folder. With no `depth`, no limit is known.
# `variables` are all that it replaces with a folder in a skill's text, by where the skill must be:
# anywhere, or in a plugin. With no `variables`, nothing is assumed.

spec:
  title: the Agent Skills specification
  source: agentskills.io/specification, and its validator skills-ref 0.1.1
  checked: 2026-12
  fields: &spec_fields
    name: string
    description: string
    license: string
    compatibility: string
    metadata: mapping
    allowed-tools: string
  names_in_any_script: true
  variables: {}
  text_only_fields: [compatibility]
  refuses: >
    name-too-long name-format name-mismatch description-too-long compatibility-too-long
    unquoted-value late-frontmatter manifest-case unsupported-key byte-order-mark duplicate-key
    restricted-yaml
  tolerates: >
    reserved-name xml-in-description argument-placeholder listing-cut live-example ungranted-command

claude-ai:
  title: Claude.ai and the Claude API
  source: Anthropic's skills guide
  checked: 2026-08
  fields: *spec_fields
  max_megabytes: 30
  refuses: >
    name-too-long name-format description-too-long compatibility-too-long reserved-name
    xml-in-description unsupported-key skill-too-large
  tolerates: argument-placeholder listing-cut live-example ungranted-command

claude-code:
  title: Claude Code
  source: Claude Code's documentation, and version 2.1.358 as observed
  checked: 2026-12
  fields:
    name: string
    description: string
    when_to_use: string
    argument-hint: string
    model: string
    agent: string
    license: string
    compatibility: string
    arguments: strings
    allowed-tools: strings
    disallowed-tools: strings
    paths: strings
    disable-model-invocation: boolean
    user-invocable: boolean
    background: boolean
    effort: [low, medium, high, xhigh, max]
    context: [fork]
    shell: [bash, powershell]
    hooks: mapping
    metadata: mapping
  listing_entry_characters: 1536
  listing_characters: 8000
  skill_folders: [.claude/skills]
  depth: 1
  variables: {"${CLAUDE_SKILL_DIR}": anywhere, "${CLAUDE_PLUGIN_ROOT}": plugin}
  refuses: manifest-case late-frontmatter
  tolerates: >
    missing-name missing-description byte-order-mark unquoted-value reserved-name
    xml-in-description description-too-long

codex:
  title: Codex
  source: the openai/codex parser and loader, and version 0.177.3 as observed
  checked: 2026-12
  fields: {name: string, description: string, metadata: mapping}
  skill_folders: [.agents/skills, .codex/skills]
  depth: 6
  variables: {}
  refuses: >
    byte-order-mark linked-manifest name-too-long manifest-case late-frontmatter duplicate-key
    metadata-not-mapping
  tolerates: >
    missing-name unquoted-value reserved-name xml-in-description argument-placeholder listing-cut
    live-example ungranted-command

copilot:
  title: GitHub Copilot
  source: the VS Code documentation
  checked: 2026-07
  fields:
    name: string
    description: string
    argument-hint: string
    user-invocable: boolean
    disable-model-invocation: boolean
    context: string
    allowed-tools: strings
  skill_folders: [.agents/skills, .github/skills, .copilot/skills]  # its CLI searches them whole
  refuses: name-too-long name-format name-mismatch description-too-long
  tolerates: >
    reserved-name xml-in-description argument-placeholder listing-cut live-example ungranted-command

gemini:
  title: Gemini CLI
  source: the gemini-cli loader, and version 0.72.0 as observed
  checked: 2026-12
  fields: {name: string, description: string}
  skill_folders: [.agents/skills, .gemini/skills]
  depth: 1
  variables: {"${extensionPath}": plugin}
  refuses: manifest-case late-frontmatter
  tolerates: &lenient >
    byte-order-mark unquoted-value reserved-name xml-in-description argument-placeholder
    listing-cut live-example ungranted-command

opencode:
  title: OpenCode
  source: its loader, and version 1.19.5 as observed
  checked: 2026-12
  fields: {name: string, description: string}
  skill_folders: [.agents/skills, .opencode/skills, .opencode/skill]
  refuses: manifest-case late-frontmatter duplicate-key
  tolerates: *lenient

cursor:
  title: Cursor
  source: second-hand reports, which may be incomplete
  checked: 2026-08
  fields:
    name: string
    description: string
    license: string
    compatibility: string
    metadata: mapping
    paths: strings
    disable-model-invocation: boolean
  skill_folders: [.agents/skills, .cursor/skills]
  tolerates: >
    reserved-name xml-in-description argument-placeholder listing-cut live-example ungranted-command

openclaw:
  title: OpenClaw
  source: the openclaw/openclaw documentation
  checked: 2026-08
  fields:
    name: string
    description: string
    homepage: string
    user-invocable: boolean
    disable-model-invocation: boolean
    command-dispatch: string
    command-tool: string
    command-arg-mode: string
    metadata: mapping
  skill_folders: [.agents/skills, .openclaw/skills]
  depth: 6
  variables: {"{baseDir}": anywhere}
  tolerates: >
    reserved-name xml-in-description argument-placeholder listing-cut live-example ungranted-command
