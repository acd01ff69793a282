# What each client asks of a plugin's files. `Shape` in formats.py explains the keys of a shape.
# Patterns match a whole value. Where a key or a value is a row of words, each word counts.

# What a client does about a fault. It is a WARNING unless a severity is given.
effects:
  plugin: {severity: CRITICAL, text: does not load the plugin}
  marketplace: {severity: CRITICAL, text: does not add the marketplace}
  entry: {severity: CRITICAL, text: does not install this plugin}
  source: {text: cannot install this plugin from here}
  name: {text: adds a marketplace of this name only from Anthropic}
  file: {text: ignores the whole file}
  part: {text: loads the plugin without this part}
  hook: {text: never runs this hook}
  server: {text: does not start this server}
  subagent: {text: does not offer this subagent}
  one: {text: offers only one of them}
  fields: {text: drops all of its frontmatter}
  field: {text: ignores this value}
  validator: {text: 'loads the plugin, but `claude plugin validate` fails'}
  usual: {severity: INFO, text: loads nothing from there}
  unfetched: {severity: INFO, text: finds it only in a full clone}
  documented: {text: 'asks for this in its reference, and may refuse the file'}

shapes:
  text: {kind: string, tests: [{match: .+, must: not be empty}]}
  strings: {items: string}
  # Templates name these whether or not the plugin has such a part.
  usual-folder: {path: any, when: '\./(skills|commands|agents|rules)/?', absent: usual}
  string-map: {values: string}
  positive: {kind: number, tests: [{refuse: '-.*|[0.]+', must: be above 0}]}
  count: {kind: number, tests: [{match: '[1-9]\d*(\.0+)?', must: be a whole number above 0}]}
  url:
    kind: string
    tests:
      - match: &url '(?i)\s*((https?|wss?|ftp):/*[^\s/?#<>]+([/?#].*)?|(?!(https?|wss?|ftp):)[a-z][a-z\d+.-]*:.*)\s*'
        must: be a whole URL, such as `https://example.com`

clients:
  claude-code:
    source: >
      `claude plugin validate` and the loader of Claude Code 2.1.358, and
      code.claude.com/docs/en/plugins/manifest-reference and marketplace-reference
    checked: 2026-12
    events: &claude_events >-
      PreToolUse PermissionRequest PreSkillShellCommand PostToolUse PostToolUseFailure
      PostToolBatch Notification UserPromptSubmit UserPromptExpansion SessionStart SessionEnd Stop
      StopFailure SubagentStart SubagentStop PreCompact PostCompact PreModelSwitch PostModelSwitch
      PermissionDenied Setup TeammateIdle TaskCreated TaskCompleted Elicitation ElicitationResult
      ConfigChange WorktreeCreate WorktreeRemove InstructionsLoaded CwdChanged FileChanged
      DirectoryAdded MessageDisplay
    plugin_files:
      hooks/hooks.json: hooks-file
      .mcp.json: mcp-file
      .lsp.json: lsp-file
      monitors/monitors.json: monitors-file
      commands: command
      agents: subagent
    project_files:
      .claude/settings.json: settings
      .claude/settings.local.json: settings
      .mcp.json: project-mcp-file
      .claude/commands: command
      .claude/agents: project-subagent
    shapes:
      plugin:
        effect: plugin
        takes_bom: true
        required: name
        keys:
          <<:
            - &beside_hooks
              ? *claude_events
              : any
              PreToolUse PermissionRequest PreSkillShellCommand:
                kind: any
                tests: [{match: 'null|\[\s*\]', must: be inside `hooks`, effect: plugin}]
            - &declared
              $schema displayName version description repository license: string
              author: person
              homepage: url
              keywords: strings
              defaultEnabled: boolean
              settings: mapping
              dependencies: {items: [dependency, dependency-mapping]}
              userConfig:
                values: option
                names:
                  kind: string
                  tests: [{match: '[A-Za-z_]\w*', must: 'be letters, digits and `_`, and not start with a digit'}]
              channels:
                items:
                  closed: true
                  required: server
                  keys: {server: text, displayName: string, userConfig: {values: option}}
              skills: [skills-path, {items: skills-path}]
              commands: [commands-path, {items: commands-path}, {values: inline-command}]
              agents: [subagent-path, {items: subagent-path}]
              outputStyles themes workflows: &paths [path, {items: path}]
              mcpServers: [bundle-url, bundle-path, mcp-path, servers, {items: [bundle-url, bundle-path, mcp-path, servers]}]
              lspServers: [lsp-path, language-servers, {items: [lsp-path, language-servers]}]
              monitors: &monitors [monitors-path, monitors]
              types: {path: file, tests: [&dotted {match: '\./.*', must: start with `./`}, {match: '.*\.d\.ts', must: end in `.d.ts`}]}
              experimental:
                - values: no-hooks
                  keys:
                    themes: *paths
                    monitors: *monitors
                    outputStyles: [{kind: string, tests: [*dotted]}, {items: {kind: string, tests: [*dotted]}}]
                    evals: [string, strings]
                    syntaxHighlighting:
                      closed: true
                      required: hljsLanguages
                      keys: {hljsLanguages: {items: {required: id, keys: {id: string}}}}
                - any
          name:
            kind: string
            tests:
              - {match: .+, must: not be empty}
              - refuse: '.*[ \x00-\x1f\x7f-\x9f\u200e\u200f\u202a-\u202e\u2066-\u2069].*'
                must: have no spaces or control characters, as in `my-plugin`
              - &not_reserved
                refuse: >-
                  (?ix) (claude|anthropics?|cc[\W_]+plugin)[\W_].+ | claude(code|mods)? | anthropics?
                  | (.*[\W_])?(official[\W_]+(claude|anthropic)|(claude|anthropic)[\W_]+official)([\W_].*)?
                must: not pass for one of Anthropic's own
                effect: validator
          hooks: [hooks-path, events, {items: [hooks-path, events]}]
          metadata: any
        values: no-hooks
        effects:
          $schema displayName description author homepage repository license keywords: field

      marketplace:
        effect: marketplace
        takes_bom: true
        required: name owner plugins
        also: renames
        keys:
          $schema version description: string
          name:
            kind: string
            tests:
              - &identifier
                match: '[A-Za-z0-9][A-Za-z0-9._-]*'
                must: be letters, digits, `.`, `_` and `-`, and start with a letter or digit
              - {refuse: '.*\.\..*', must: not hold `..`}
              - refuse: '(?i)inline|builtin|skills-dir|synced|claude-plugin-test'
                must: not be one that Claude Code keeps for itself
              - refuse: >-
                  (?ix) .*(official[\W_]*(claude|anthropic)|(claude|anthropic)[\W_]*official).*
                  | (claude|anthropic)[\W_]*(marketplace|plugins).*
                unless: &official
                  name: &official_names >-
                    (?ix) claude-code-(marketplace|plugins) | claude-plugins-(official|community)
                    | anthropic-(marketplace|plugins|agent-skills|plugin-directory) | agent-skills
                    | life-sciences | (knowledge-work|financial-services|first-party|claude-tag)-plugins
                    | claude-for-(legal|financial-services) | claude-(community|plugin-directory) | healthcare
                must: not pass for one of Anthropic's own
              - refuse: *official_names
                unless: {owner.name: '(?i).*anthropic.*', owner.email: '.*@anthropic\.com'}
                must: not be one that is reserved for Anthropic
                effect: name
              - {refuse: 'claudeai-.*', must: not start with `claudeai-`, effect: name}
          owner: person
          metadata: {keys: {pluginRoot version description: string}}
          forceRemoveDeletedPlugins: boolean
          allowCrossMarketplaceDependenciesOn: strings
          renames: {effect: field, values: [string, 'null']}
          plugins: {items: entry, unique: validator}
      entry:
        effect: entry
        lists_plugin: from-root
        required: name source
        also: one_manifest
        keys:
          <<: *declared
          name: {kind: string, tests: [*identifier, {<<: *not_reserved, unless: *official}]}
          source: [local-source, remote-source]
          category headersHelper: string
          tags: strings
          strict: boolean
          headers: string-map
          relevance:
            - required: signals
              keys:
                topic: string
                signals:
                  keys: {cli hosts filesRead cwd: strings, manifestDeps: list}
                  tests: [{refuse: '\{\s*\}', must: not be empty, effect: validator}]
            - any
          hooks:
            - {has_events: true, values: matchers}
            - {kind: string, tests: [*dotted, &json {match: '.*\.json', must: end in `.json`}, &inline {refuse: .*, must: 'be written out in an entry, not named by a path', effect: part}]}
            - {kind: list, tests: [*inline]}
      local-source:
        path: as-written
        tests:
          - {match: '\.|\./.*|\w[\w.-]*', must: 'start with `./`, or be an object that names a remote source'}
          - match: '\..*'
            unless: {metadata.pluginRoot: '(?![/\\]|.*\.\.).+'}
            must: start with `./`, unless `metadata.pluginRoot` is a folder in the marketplace
          - &no_dots {refuse: '(.*[/\\])?\.\.([/\\].*)?', must: not hold `..`}
          - {refuse: '.*\\.*', must: use forward slashes, effect: source}
      remote-source:
        by: source
        cases:
          github: {required: repo, keys: {repo ref: string, sha: commit}}
          url: {required: url, keys: {url ref: string, sha: commit}}
          git-subdir:
            required: url path
            keys:
              url ref: string
              sha: commit
              path: {kind: string, tests: [{match: .+, must: not be empty}, *no_dots]}
          npm:
            required: package
            keys:
              package: {kind: string, tests: [{refuse: '|.*\.\..*', must: be a package's name}]}
              version: string
              registry: {kind: string, tests: [{match: '(?i)https?://\S+', must: be an HTTP or HTTPS URL}]}
          archive:
            required: url
            keys:
              url:
                kind: string
                tests:
                  - match: '(?i)https://(?!(localhost|127(\.\d+){3}|169\.254(\.\d+){2}|\[::1\])([:/]|$))\S+'
                    must: be an HTTPS URL of another machine
              sha256: {kind: string, tests: [{match: '[0-9a-fA-F]{64}', must: be 64 hexadecimal digits}]}
          command:
            required: command
            keys:
              command:
                kind: string
                tests: [{match: '(?!.* {4})[ -~]{1,500}', must: 'be 1 to 500 printable ASCII characters, with no run of four spaces'}]
              timeout: {kind: number, tests: [{match: '[1-9]\d?|[1-5]\d\d|600', must: be from 1 to 600}]}
              mode: {choices: copy link}
      commit: {kind: string, tests: [{match: '[0-9a-f]{40}', must: 'be a whole commit id, of 40 lower-case digits'}]}

      person: {required: name, keys: {name: text, email url: string}}
      dependency:
        kind: string
        tests: [{match: '[A-Za-z0-9][\w.-]*(@[A-Za-z0-9][\w.-]*)?(@\^[^@]*)?', must: be `plugin` or `plugin@marketplace`}]
      dependency-mapping: {required: name, keys: {name marketplace: {kind: string, tests: [*identifier]}}}
      option:
        closed: true
        required: type title description
        also: choices_fit
        keys:
          type: {choices: string number boolean directory file}
          title description: string
          required multiple sensitive: boolean
          min max: number
          default: [string, number, boolean, strings]
          options: {items: text}

      path: {path: any, tests: [*dotted, &plain {<<: *no_dots, effect: validator}]}
      skills-path: {path: folder, tests: [{match: '\.|\./.*', must: start with `./`}, *plain]}
      commands-path: {path: any, holds: command, tests: [*dotted, *plain]}
      subagent-path: {path: any, holds: subagent, tests: [*dotted, {match: '.*\.md', must: 'name a `.md` file, not a folder'}, *plain]}
      hooks-path: {path: file, holds: hooks-file, tests: &json_path [*dotted, *json, *plain]}
      mcp-path: {path: file, holds: mcp-file, tests: *json_path}
      lsp-path: {path: file, holds: lsp-file, tests: *json_path}
      monitors-path: {path: file, holds: monitors-file, tests: *json_path}
      bundle-url: {kind: string, when: 'https?://.*\.(mcpb|dxt)'}
      bundle-path: {path: file, when: '.*\.(mcpb|dxt)', tests: [*dotted, *plain]}
      inline-command:
        required: source|content
        exclusive: source content
        keys: {source: commands-path, content: text, description argumentHint model: string, allowedTools: strings}

      # A hook that guards a tool stops the plugin if it cannot be read, so that it cannot fail open.
      hooks-file: [unguarded-file, guarded-file]
      unguarded-file: &unguarded
        effect: file
        when: '(?!.*"(PreToolUse|PermissionRequest|PreSkillShellCommand)"\s*:\s*\[\s*[^\]\s]).*'
        required: hooks|modules
        keys:
          description: string
          modules: {items: string, also: modules_exist}
          hooks:
            - &events
              has_events: true
              values: matchers
              effect: plugin
              effects: {PreToolUse PermissionRequest PreSkillShellCommand: '', '*': hook}
              strays: [{items: [{values: no-hooks}, any]}, no-hooks]
            - {kind: 'null', tests: [{refuse: .*, must: be an object}]}
          <<: *beside_hooks
        values: no-hooks-in-file
      guarded-file: {<<: *unguarded, when: .*, effect: plugin}
      no-hooks: {kind: any, also: no_stray_hooks}
      no-hooks-in-file: {kind: any, also: no_stray_hooks, effect: plugin}
      events: {<<: *events, effect: ''}
      matchers:
        - items: {required: hooks, keys: {matcher: string, hooks: {items: hook}}}
        - {kind: 'null', tests: [{refuse: .*, must: be a list, effect: hook}]}
      hook:
        by: type
        keys: {if statusMessage: string, timeout: positive, once: boolean}
        cases:
          command:
            required: command
            keys:
              command: string
              args: strings
              shell: {choices: bash powershell}
              onFailure: &on_failure {choices: continue block}
              async asyncRewake: boolean
              rewakeMessage: text
          prompt: {required: prompt, keys: {prompt model: string, continueOnBlock: boolean}}
          agent: {required: prompt, keys: {prompt model: string}}
          http: {required: url, keys: {url: url, headers: string-map, allowedEnvVars: strings, onFailure: *on_failure}}
          mcp_tool: {required: server tool, keys: {server tool: string, input: mapping}}
      settings:
        effect: file
        takes_bom: true
        keys:
          hooks: events
          model: string
          env enabledPlugins: mapping
          permissions: {keys: {allow deny ask: list}}

      mcp-file:
        - {has: mcpServers, effect: file, keys: {mcpServers: &listed_servers [{values: server, effect: server}, {items: server, effect: server}]}}
        - {values: server, effect: file, effects: {'*': server}}
        - {items: server, effect: file}
      project-mcp-file: {effect: file, takes_bom: true, required: mcpServers, keys: {mcpServers: *listed_servers}}
      servers: {values: server}
      server:
        by: type
        default: stdio
        also: options_declared
        keys: {timeout: count, alwaysLoad: boolean}
        cases:
          stdio:
            required: command
            advice: Add `command`, or for a server with a `url` set `type` to `http`.
            keys: {command: text, args: strings, env: string-map}
          http sse streamable-http:
            required: url
            keys:
              <<: &remote
                url: {kind: string, tests: [{match: *url, unless_value: '|.*\$\{.*', must: be a whole URL, effect: server}]}
                headers: string-map
                headersHelper: string
              tools: {items: mapping}
              oauth:
                keys:
                  clientId scopes: string
                  callbackPort: count
                  authServerMetadataUrl: {kind: string, tests: [{match: 'https://.+', must: be an HTTPS URL}]}
          ws: {required: url, keys: *remote}
          sdk sse-ide ws-ide claudeai-proxy:
            keys: {type: {kind: string, tests: [{refuse: .*, must: 'be `stdio`, `http`, `sse` or `ws`', effect: server}]}}

      lsp-file: {effect: file, takes_bom: true, values: language-server, effects: {'*': server}}
      language-servers: {values: language-server}
      language-server:
        closed: true
        required: command extensionToLanguage
        keys:
          command: {kind: string, tests: [{match: '/.*|[^ ]+', must: 'be one word, with its arguments in `args`'}]}
          args: {items: text}
          extensionToLanguage:
            values: text
            names: {kind: string, tests: [{match: '\..+', must: start with a dot}]}
            tests: [{refuse: '\{\s*\}', must: not be empty}]
          transport: {choices: stdio socket}
          env: string-map
          initializationOptions settings: any
          workspaceFolder: string
          startupTimeout shutdownTimeout requestTimeout: count
          maxRestarts: {kind: number, tests: [{match: '\d+', must: be a whole number}]}
          restartOnCrash diagnostics: boolean
      monitors: &monitor_list
        unique: ''
        items:
          closed: true
          required: name command description
          keys:
            name command description: text
            when: {kind: string, tests: [{match: 'always|on-skill-invoke:.+', must: be `always` or `on-skill-invoke:NAME`}]}
      monitors-file: {<<: *monitor_list, effect: file}

      subagent:
        is_frontmatter: true
        is_named: true
        effect: field
        keys: &prompt_fields
          name: [string, 'null']
          description: [string, number, boolean, 'null']
          allowed-tools: [string, strings, 'null']
      project-subagent:
        is_frontmatter: true
        is_named: true
        effect: subagent
        required: name description
        effects: {allowed-tools: field}
        keys:
          <<: *prompt_fields
          name: {kind: string, tests: [{refuse: '.*:.*', must: not hold a colon}]}
      command:
        is_frontmatter: true
        effect: field
        keys:
          <<: *prompt_fields
          shell: [{kind: string, tests: [{match: '(?i)\s*(bash|powershell)\s*', must: be `bash` or `powershell`}]}, 'null']

  codex:
    source: openai/codex, codex-rs/core-plugins/src/manifest.rs and marketplace.rs, and codex-rs/hooks/src/lib.rs
    checked: 2026-12
    falls_back_on: claude-code
    events: >-
      PreToolUse PermissionRequest PostToolUse PreCompact PostCompact SessionStart SessionEnd
      UserPromptSubmit SubagentStart SubagentStop Stop Interrupt
    plugin_files: {hooks/hooks.json: hooks-file, .mcp.json: json-file}
    replaces_usual_files: true
    shapes:
      plugin:
        effect: plugin
        keys:
          name: string
          version description: [string, 'null']
          apps: [path, 'null']
          keywords: strings
          interface: [mapping, 'null']
          skills: [usual-folder, path, {items: [usual-folder, path]}, 'null']
          mcpServers: [{path: file, holds: json-file, tests: [*dotted, *no_dots]}, mapping, 'null']
          hooks: [hooks-path, hooks-file, {items: [hooks-path, hooks-file]}, 'null']
        effects: {skills mcpServers hooks apps: part}
      path: {path: any, tests: [*dotted, *no_dots]}
      hooks-path: {path: file, holds: hooks-file, tests: [*dotted, *no_dots]}
      hooks-file: &events_file {effect: file, keys: {hooks: {has_events: true, effect: hook, values: any}}}
      json-file: {kind: mapping, effect: file}
      marketplace:
        effect: marketplace
        required: name plugins
        keys:
          name: string
          plugins:
            unique: source
            items:
              lists_plugin: from-root
              required: name source
              effects: {source: source}
              keys:
                name: string
                source:
                  - &codex_source {path: as-written, tests: [{match: '\.|\./.*', must: start with `./`}, *no_dots]}
                  - {when: '.*"source"\s*:\s*"local".*', required: path, keys: {path: *codex_source}}
                  - mapping

  cursor:
    source: cursor/plugins, schemas/plugin.schema.json and marketplace.schema.json
    checked: 2026-12
    events: '[a-z]\w*' # its list is not published with the schemas, so its own are not checked
    plugin_files: {hooks/hooks.json: json-file}
    replaces_usual_files: true
    shapes:
      plugin:
        effect: documented
        unreadable: plugin
        takes_bom: true
        required: name
        keys:
          name displayName description version: string
          keywords tags: strings
          skills commands agents rules: [glob, {items: glob}]
          hooks: [json-path, mapping]
          mcpServers: [json-path, mapping, {items: [json-path, mapping]}]
      glob: [{kind: string, when: '.*[*?{\[].*'}, usual-folder, {path: any}]
      json-path: &json_file_path {path: file, holds: json-file}
      json-file: &documented_file {kind: mapping, effect: documented, unreadable: file, takes_bom: true}
      marketplace:
        effect: documented
        unreadable: marketplace
        takes_bom: true
        required: name plugins
        keys:
          name: text
          plugins: &documented_entries
            unique: ''
            items:
              lists_plugin: from-either
              required: name source
              keys: {name: text, source: [text, mapping]}

  copilot:
    source: docs.github.com/en/copilot/reference/copilot-cli-reference/cli-plugin-reference
    checked: 2026-12
    falls_back_on: claude-code
    events: '[a-z]\w*' # its list grows from month to month, so its own are not checked
    plugin_files: {hooks/hooks.json: json-file, hooks.json: json-file, .mcp.json: json-file}
    replaces_usual_files: true
    shapes:
      plugin:
        effect: documented
        unreadable: plugin
        takes_bom: true
        required: name
        keys:
          name description version: string
          keywords tags: strings
          skills commands agents: [usual-folder, {path: any}, {items: [usual-folder, {path: any}]}]
          hooks mcpServers lspServers: [*json_file_path, mapping]
      json-file: *documented_file
      marketplace:
        effect: documented
        unreadable: marketplace
        takes_bom: true
        required: name owner plugins
        keys: {name: text, owner: {required: name}, plugins: *documented_entries}

  gemini:
    source: google-gemini/gemini-cli, packages/cli/src/config/extension-manager.ts and packages/core/src/hooks/types.ts
    checked: 2026-12
    events: >-
      BeforeTool AfterTool BeforeAgent AfterAgent BeforeModel AfterModel BeforeToolSelection
      SessionStart SessionEnd PreCompress Notification
    plugin_files: {hooks/hooks.json: hooks-file}
    shapes:
      plugin:
        effect: plugin
        required: name version
        keys:
          name: {kind: string, tests: [{match: '[A-Za-z0-9-]+', must: 'be letters, digits and `-`'}]}
          version: text
          contextFileName: [{path: file}, {items: {path: file}}, any]
      hooks-file: *events_file
