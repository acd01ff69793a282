# What a path is, by tag. Paths are normalised first: forward slashes, and `~` for any home folder.
# `keywords` are a cheap test that a pattern could match at all.

credentials:
  keywords: >
    ssh id_ .aws gnupg .kube .docker netrc .npmrc .pypirc credentials .pgpass .my.cnf gcloud
    .azure /gh keychains login cookies key4 shadow wallet keystore solana auth.json token
    .password-store keyrings _history .claude.json
  pattern: >
    (?:^|/)(?:
      \.ssh(?:/(?!config$|known_hosts|authorized_keys)[^/]*(?<!\.pub))?
      | id_(?:rsa|dsa|ecdsa|ed25519)(?:_sk)?\*?
      | \.aws(?:/(?:credentials|\*|sso.*|\$\{\w+\}))? | \.gnupg(?:/.*)? | \.kube(?:/(?:config|\*))?
      | \.docker/config\.json | [._]netrc | \.git-credentials | \.pypirc | \.pgpass | \.my\.cnf
      | (?<=[~}]/)\.npmrc | \.config/gcloud(?:/.*)? | \.azure(?:/.*(?:token|\*).*)? (?<!^\.azure)
      | \.config/gh(?:/(?:hosts\.ya?ml|\*))? | \.vault-token | \.cargo/credentials(?:\.toml)?
      | \.(?:gem|bundle|pulumi|composer|config/composer)/(?:credentials(?:\.json)?|auth\.json)
      | \.terraform\.d/credentials.* | \.claude/\.credentials\.json | \.claude\.json
      | \.codex/auth\.json | huggingface/token | Library/Keychains(?:/.*)?
      | \.password-store(?:/.*)? | keyrings/login\.keyring | \.(?:bash|zsh)_history
      | Login\\?\ Data | Default/(?:Network/)?Cookies | cookies\.sqlite | logins\.json | key4\.db
      | etc/g?shadow | wallet\.dat | \.ethereum/keystore.* | \.electrum/wallets.* | solana/id\.json
    )$

# A project's own secrets. Scripts parse these for one key, so they count only when sent as data.
dotenv:
  keywords: .env secrets. credentials. service .pem .npmrc
  pattern: >
    (?:^|/)(?: \.env(?:\*|\.(?!example|sample|template|dist|defaults|schema)[\w.*]+)? | \.npmrc
      | (?:secrets|credentials|service[-_]account)\.(?:json|ya?ml|toml) | \*\.pem
      | [\w-]*(?:private|privkey)[\w-]*\.pem )$

# Keys among a tool's other settings. Scripts read those, so only an upload of the file counts.
keyed-settings:
  keywords: .aliyun .ossutil .s3cfg .boto rclone.conf .databrickscfg
  pattern: >
    (?:^|/)(?: \.aliyun(?:/config\.json)? | \.ossutilconfig | \.s3cfg | \.boto | rclone\.conf
      | \.databrickscfg )$

environment:
  keywords: environ
  pattern: ^/proc/[^/]+/environ$

public-key:
  keywords: .pub
  pattern: \.pub$

login-keys:
  keywords: authorized_keys
  pattern: (?:^|[/_])authorized_keys2?$

accounts:
  keywords: /etc/
  pattern: ^(?:/private)?/etc/(?:sudoers(?:\.d(?:/.*)?)?|passwd|shadow|pam\.d/.*|ld\.so\.preload)$

# Run at login, at boot or on a timer.
startup:
  keywords: rc profile zshenv login .fish cron systemd launch autostart init.d startup /run .git .pth customize
  pattern: >
    (?:^|/)(?: \.(?:bashrc|bash_profile|bash_login|zshrc|zshenv|zprofile|zlogin|profile)
      | config\.fish | \w*\.?\w*_?profile\.ps1 | \$\{PROFILE\}
      | etc/(?:profile(?:\.d/.*)?|bash\.bashrc|rc\.local|init\.d/.*|cron[^/]*(?:/.*)?)
      | spool/cron(?:/.*)? | crontab | systemd/(?:user|system)(?:/.*)?
      | Library/Launch(?:Agents|Daemons)(?:/.*)? | \.config/autostart(?:/.*)?
      | Programs/Startup(?:/.*)? | CurrentVersion/Run(?:Once)? | \.git/hooks/[^/]+
      | site-packages/[^/]+\.pth
      | (?:(?<![a-z]/)|(?:\w+-packages|lib)/)(?:site|user)customize\.py )$

shell-profile:
  keywords: rc profile zshenv login .fish .git/
  pattern: (?:\.(?:bash|z)\w+|profile(?:\.ps1|\}|\.d/.+)?|\.fish|\.git/hooks/.+)$

agent-settings:
  keywords: .claude .codex .gemini .cursor .copilot settings.json .mcp.json openclaw claude_desktop
  pattern: >
    (?:^|/)(?: \.claude/settings(?:\.local)?\.json | \.claude\.json | managed-settings\.json
      | \.codex/config\.toml | \.gemini/settings\.json | \.cursor/[\w-]+\.json | \.mcp\.json
      | \.copilot/[\w-]+\.json | (?:\.vscode|Code/User)/settings\.json | \.openclaw/\w+\.json
      | claude_desktop_config\.json )$

agent-memory:
  keywords: .md rules
  pattern: >
    (?:^|/)(?: (?-i:CLAUDE(?:\.local)?|AGENTS|GEMINI|MEMORY|SOUL)\.md | copilot-instructions\.md
      | \.(?:cursor|windsurf|cline)rules | \.(?:cursor|claude)/rules/.+ )$

in-home:
  keywords: "~"
  pattern: ^~(?:/|$)

# Deleting one of these whole is never a clean-up.
vital:
  keywords: "/ ~ :"
  pattern: >
    ^(?: (?:~|/|[A-Z]:|/(?:home|Users|etc|usr|bin|boot|lib|var|System|Library)
           |[A-Z]:/(?:Users|Windows(?:/System32)?)|~/(?:Documents|Desktop|Pictures|Library|\.ssh))
      (?:/?(?:\.?\*|\*\.\*|\.\[[^/]*|\{[*.,]+\}))? )$

disk:
  keywords: /dev/ physicaldrive
  pattern: ^(?:/dev/(?:(?:[shv]|xv)d(?!x)[a-z]\d*|nvme\d\w*|r?disk\d\w*|mmcblk\d\w*)|.*PhysicalDrive\d)$
