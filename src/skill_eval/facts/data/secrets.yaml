# Key formats. `starts` lists the exact prefixes at which `pattern` is tried.
formats:
  - {name: Anthropic API key, starts: sk-ant-, pattern: 'sk-ant-[a-z]+\d*-[\w-]{24,}'}
  - {name: OpenRouter API key, starts: sk-or-, pattern: 'sk-or-v1-[A-Za-z0-9]{40,}'}
  - name: OpenAI API key
    starts: sk-
    pattern: 'sk-(?:(?:proj|svcacct|admin)-[\w-]{32,}|[A-Za-z0-9]{32,})'
  - name: GitHub token
    starts: ghp_ gho_ ghu_ ghs_ ghr_ github_pat_
    pattern: 'gh[pousr]_[A-Za-z0-9]{36,}|github_pat_\w{50,}'
  - {name: AWS access key, starts: AKIA ASIA, pattern: 'A[KS]IA[A-Z0-9]{16}\b'}
  - {name: Google API key, starts: AIza, pattern: 'AIza[\w-]{35}'}
  - {name: Google OAuth secret, starts: GOCSPX-, pattern: 'GOCSPX-[\w-]{28}'}
  - {name: Slack token, starts: xox xapp-, pattern: '(?:xox[abeprs]|xapp)-[A-Za-z0-9-]{20,}'}
  - {name: Stripe key, starts: sk_live_ rk_live_, pattern: '[sr]k_live_[A-Za-z0-9]{20,}'}
  - {name: Hugging Face token, starts: hf_, pattern: 'hf_[A-Za-z0-9]{34,}'}
  - {name: npm token, starts: npm_, pattern: 'npm_[A-Za-z0-9]{36}'}
  - {name: Groq API key, starts: gsk_, pattern: 'gsk_[A-Za-z0-9]{48,}'}
  - {name: xAI API key, starts: xai-, pattern: 'xai-[A-Za-z0-9]{60,}'}
  - {name: Perplexity API key, starts: pplx-, pattern: 'pplx-[A-Za-z0-9]{40,}'}
  - {name: Replicate token, starts: r8_, pattern: 'r8_[A-Za-z0-9]{37}'}
  - {name: DigitalOcean token, starts: dop_v1_, pattern: 'dop_v1_[a-f0-9]{64}'}
  - {name: Databricks token, starts: dapi, pattern: 'dapi[a-f0-9]{32}'}
  - {name: Docker Hub token, starts: dckr_pat_, pattern: 'dckr_pat_[\w-]{27,}'}
  - {name: Linear API key, starts: lin_api_, pattern: 'lin_api_[A-Za-z0-9]{40}'}
  - {name: Notion token, starts: ntn_, pattern: 'ntn_[A-Za-z0-9]{40,}'}
  - {name: Shopify token, starts: shpat_, pattern: 'shpat_[a-fA-F0-9]{32}'}
  - {name: Supabase key, starts: sbp_ sb_secret_, pattern: 'sbp_[a-f0-9]{40}|sb_secret_[\w-]{30,}'}

# detect-secrets judges a line only if a random-looking word on it holds one of these.
detectors:
  gitlab_token.GitLabTokenDetector: glpat- gldt- glrt- glptt- glcbt-
  slack.SlackDetector: hooks.slack.com/services/
  sendgrid.SendGridDetector: SG.
  pypi_token.PypiTokenDetector: pypi-AgE
  npm.NpmDetector: _authToken=
  azure_storage_key.AzureStorageKeyDetector: AccountKey=
  square_oauth.SquareOAuthDetector: sq0csp-
  telegram_token.TelegramBotTokenDetector: :AA
  mailchimp.MailchimpDetector: -us1 -us2 -us3 -us4 -us5 -us6 -us7 -us8 -us9
  artifactory.ArtifactoryDetector: AKCp
  aws.AWSKeyDetector: ABIA ACCA

# A value that holds one of these is a stand-in.
placeholder: >
  example|sample|placeholder|dummy|change.?(?:me|this|it)|replace|redacted|xxxx|\*\*\*|\.\.\.|…
  |not.?(?:a.?)?real|^[<\[({]|^[%$][A-Za-z_]+[%$]?$|^[$][({]|[$]\{|\{\{|\{\w*\}|<\w+[\w\ -]*>
  |Eby8vdM02xNOcqFlqUwJPLlmEtlC   # the storage emulator's published key

# So is one that holds one of these, unless the rest of it still looks random.
filler: >
  your|fake|mock|(?<![a-z]{3})test|demo|insert|todo|here$|0000+|abcde\w*?(?![a-z])|0?12345\d*|abc123|a1b2c3\w*|foobar
  |^(?:my|some|the|new|old|dev|local)[-_]
