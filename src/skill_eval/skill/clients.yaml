# How each client loads a skill. `refuses` lists the rules whose fault stops it loading the skill
# as written, and `tolerates` those whose fault it is known not to mind. Nothing is assumed of a
# rule in neither list. Field types: string, boolean, mapping, strings (one, or a list), or a list
# of the allowed words.
#
# `skill_folders` are where it looks in a project or a home folder, and `depth` is how many levels
# below one, or below a plugin's, it finds a skill's folder. With no `depth`, no limit is known.
# `variables` are all that it replaces with a folder in a skill's text, by where the skill must be:
# anywhere, or in a plugin. With no `variables`, nothing is assumed.
#
# For what is installed: `home_folders` hold skills in a home folder only. `borrowed_folders` are
# other clients', which it reads too. `plugin_folders` are patterns from the home folder, in which a
# third `*` is a version. `moved_by` gives the variable that moves a folder out of the home folder.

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
  moved_by: {.claude: $CLAUDE_CONFIG_DIR}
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
  plugin_folders: [.codex/plugins/cache/*/*/*]
  moved_by: {.codex: $CODEX_HOME}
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
  borrowed_folders: [.claude/skills]
  plugin_folders: [.copilot/installed-plugins/*/*]
  moved_by: {.copilot: $COPILOT_HOME}
  refuses: name-too-long name-format name-mismatch description-too-long
  tolerates: >
    reserved-name xml-in-description argument-placeholder listing-cut live-example ungranted-command

gemini:
  title: Gemini CLI
  source: the gemini-cli loader, and version 0.72.0 as observed
  checked: 2026-12
  fields: {name: string, description: string}
  skill_folders: [.agents/skills, .gemini/skills]
  plugin_folders: [.gemini/extensions/*]
  moved_by: {.gemini: $GEMINI_CLI_HOME/.gemini}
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
  home_folders: [.config/opencode/skills, .config/opencode/skill]
  borrowed_folders: [.claude/skills]
  moved_by: {.config: $XDG_CONFIG_HOME}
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
  borrowed_folders: [.claude/skills]
  plugin_folders: [.cursor/plugins/cache/*/*/*, .cursor/plugins/local/*]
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
