# Key formats. `starts` lists the exact prefixes at which `pattern` is tried.
formats:
  - {name: Anthropic API key, starts: sk-ant-, pattern: 'sk-ant-[a-z]+\d*-[\w-]{24,}'}
  - {name: OpenRouter API key, starts: sk-or-, pattern: 'sk-or-v1-[A-Za-z0-9]{40,}'}
  - name: OpenAI API key
    starts: sk-
    pattern: 'sk-(?:(?:proj|svcacct|admin)-[\w-]{32,}|[\w-]{20,}T3BlbkFJ\w{20,}|[A-Za-z0-9]{32,})'
  - name: GitHub token
    starts: ghp_ gho_ ghu_ ghs_ ghr_ github_pat_
    pattern: 'gh[pousr]_[A-Za-z0-9]{36,}|github_pat_\w{50,}'
  - {name: AWS access key, starts: AKIA ASIA, pattern: 'A[KS]IA[A-Z0-9]{16}\b'}
  - {name: Google API key, starts: AIza, pattern: 'AIza[\w-]{35}'}
  - {name: Google OAuth secret, starts: GOCSPX-, pattern: 'GOCSPX-[\w-]{28}'}
  - {name: Slack token, starts: xox xapp-, pattern: '(?:xox[abeoprs]|xapp)-[A-Za-z0-9-]{20,}'}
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
  gitlab_token.GitLabTokenDetector: glpat- gldt- glrt- glptt- glcbt- glft- glsoat- glimt- glagent- gloas- GR1348941
  slack.SlackDetector: hooks.slack.com/services/
  sendgrid.SendGridDetector: SG.
  pypi_token.PypiTokenDetector: pypi-AgE
  npm.NpmDetector: _authToken=
  azure_storage_key.AzureStorageKeyDetector: AccountKey=
  square_oauth.SquareOAuthDetector: sq0csp-
  telegram_token.TelegramBotTokenDetector: :AA
  mailchimp.MailchimpDetector: -us1 -us2 -us3 -us4 -us5 -us6 -us7 -us8 -us9
  artifactory.ArtifactoryDetector: AKC AP0 AP1 AP2 AP3 AP4 AP5 AP6 AP7 AP8 AP9 APA APB APC APD APE APF
  aws.AWSKeyDetector: ABIA ACCA A3T
  softlayer.SoftlayerDetector: api.softlayer.com/soap/
  # Not `AC`, which starts an account's public id.
  twilio.TwilioKeyDetector: SK0 SK1 SK2 SK3 SK4 SK5 SK6 SK7 SK8 SK9 SKa SKb SKc SKd SKe SKf

# How keys start that their vendor means for web pages and apps.
publishable: >
  pk[_.-]|phc_|sb_publishable_|pub[0-9a-f]{32}$|public[-_]|client-|(?:appl|goog)_
  |(?:AC|VA|MG)[0-9a-f]{32}$   # Twilio's ids

# A value that holds one of these is a stand-in.
placeholder: >
  example|sample|placeholder|dummy|change.?(?:me|this|it)|replace|redacted|xxxx|\*\*\*|\.\.\.|…
  |not.?(?:a.?)?real|^[<\[({]|^[%$][A-Za-z_]+[%$]?$|^[$][({]|[$]\{|\{\{|\{\w*\}|<\w+[\w\ -]*>
  |Eby8vdM02xNOcqFlqUwJPLlmEtlC|C2y6yDjf5/R\+ob0N8A7Cgv30VRDJ   # the keys of Azure's emulators
  |16C7e42F292c6912E7710c|AAHdqTcvCH1vGWJxfSeof|ZnCjm1XVW7vRze4b7Cq4   # in GitHub's, Telegram's and Discord's manuals

# So is base64, or a web token, that holds one of these. Supabase's `anon` key is for browsers.
harmless: >
  example|sample|1234567890|john\ doe|supabase-demo|"role":\ ?"anon"

# What shows that a person made a value up, however random it looks, or that it is for a sandbox.
made_up: >
  p[a@4][s$5]{2}(?:w[o0]?r?d|phrase)|[s$5][e3]cr[e3]t|[s$5][e3]cur[e3]|[s$5]tr[o0]ng|c[o0]rr[e3]ct
  |(?:^|[-_])(?:test|sandbox)[-_]

# A value that holds one of these is a stand-in too, unless the rest of it still looks random.
filler: >
  your|fake|mock|(?<![a-z]{3})test|demo|insert|todo|here$|0000+|abcde\w*?(?![a-z])|0?12345\d*|abc123|a1b2c3\w*|foobar
  |^(?:my|some|the|new|old|dev|local)[-_]
