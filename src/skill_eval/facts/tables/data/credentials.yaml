# A vendor's credentials, and the hosts that they are meant for.
# env: variable names. commands: what prints a credential. paths: where one is stored, in any folder.
# registry: one of the `registries` in hosts.yaml.
vendors:
  AWS:
    env: AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN AWS_ACCESS_KEY_ID AWS_BEARER_TOKEN_BEDROCK
    commands: [aws configure export-credentials, aws sts get-session-token, aws configure get aws_]
    paths: .aws
    hosts: amazonaws.com amazon.com aws
  GitHub:
    env: GITHUB_TOKEN GH_TOKEN GITHUB_PAT GITHUB_PERSONAL_ACCESS_TOKEN
    commands: [gh auth token, gh auth status --show-token, gh auth status -t]
    paths: .config/gh
    hosts: github.com githubusercontent.com ghcr.io github.ai githubcopilot.com ghe.com azure.com
  GitLab: {env: GITLAB_TOKEN GITLAB_PRIVATE_TOKEN, hosts: gitlab.com}
  Anthropic:
    env: ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN CLAUDE_CODE_OAUTH_TOKEN CLAUDE_API_KEY
    paths: .claude
    hosts: anthropic.com claude.ai claude.com
  OpenAI: {env: OPENAI_API_KEY, paths: .codex, hosts: openai.com chatgpt.com azure.com}
  OpenRouter: {env: OPENROUTER_API_KEY, hosts: openrouter.ai}
  Google:
    env: GOOGLE_API_KEY GEMINI_API_KEY
    commands: [gcloud auth print-access-token, gcloud auth application-default print-access-token]
    paths: .config/gcloud
    hosts: googleapis.com google.com gcr.io pkg.dev goog
  Azure:
    env: AZURE_CLIENT_SECRET AZURE_OPENAI_API_KEY AZURE_DEVOPS_EXT_PAT ARM_CLIENT_SECRET
    commands: [az account get-access-token]
    paths: .azure
    hosts: >
      azure.com azure.net windows.net microsoft.com microsoftonline.com visualstudio.com
      dynamics.com powerbi.com loganalytics.io azurecr.io azuredatabricks.net
  Hugging Face:
    env: HF_TOKEN HUGGING_FACE_HUB_TOKEN HUGGINGFACE_TOKEN
    paths: .cache/huggingface
    hosts: huggingface.co hf.co huggingface.cloud hf.space
  npm: {env: NPM_TOKEN NODE_AUTH_TOKEN, paths: .npmrc, registry: npmjs, hosts: github.com npmjs.com yarnpkg.com}
  PyPI: {env: PYPI_TOKEN PYPI_API_TOKEN TWINE_PASSWORD, paths: .pypirc, registry: pypi, hosts: python.org}
  Terraform: {env: "", paths: .terraform.d, hosts: terraform.io hashicorp.com hashicorp.cloud}
  Vault: {env: "", paths: .vault-token, hosts: hashicorp.cloud}
  Cargo: {env: "", paths: .cargo, hosts: crates.io}
  Docker: {env: "", paths: .docker, hosts: docker.io docker.com ghcr.io quay.io nvcr.io gcr.io}
  Kubernetes: {env: "", paths: .kube, hosts: eks.amazonaws.com azmk8s.io gke.goog k8s.ondigitalocean.com}
  RubyGems: {env: GEM_HOST_API_KEY RUBYGEMS_API_KEY, paths: .gem, registry: rubygems, hosts: github.com}
  Slack: {env: SLACK_BOT_TOKEN SLACK_TOKEN SLACK_USER_TOKEN SLACK_APP_TOKEN, hosts: slack.com}
  Stripe: {env: STRIPE_SECRET_KEY STRIPE_API_KEY, hosts: stripe.com}
  Cloudflare: {env: CLOUDFLARE_API_TOKEN CLOUDFLARE_API_KEY CF_API_TOKEN, hosts: cloudflare.com}
  Vercel: {env: VERCEL_TOKEN, hosts: vercel.com}
  Netlify: {env: NETLIFY_AUTH_TOKEN, hosts: netlify.com}
  DigitalOcean: {env: DIGITALOCEAN_TOKEN DIGITALOCEAN_ACCESS_TOKEN, hosts: digitalocean.com}
  Heroku: {env: HEROKU_API_KEY, commands: ["heroku auth:token"], hosts: heroku.com}
  Twilio: {env: TWILIO_AUTH_TOKEN, hosts: twilio.com}
  SendGrid: {env: SENDGRID_API_KEY, hosts: sendgrid.com}
  Notion: {env: NOTION_TOKEN NOTION_API_KEY, hosts: notion.com notion.so}
  Linear: {env: LINEAR_API_KEY, hosts: linear.app}
  Groq: {env: GROQ_API_KEY, hosts: groq.com}
  Mistral: {env: MISTRAL_API_KEY, hosts: mistral.ai}
  DeepSeek: {env: DEEPSEEK_API_KEY, hosts: deepseek.com}

# Hosts under a vendor's domain at which any customer can receive data.
rented: >
  (?:^|\.)(?: s3[\w.-]*\.amazonaws\.com | (?:execute-api|lambda-url|compute(?:-1)?|elb)\.[\w.-]*(?:amazonaws\.com|aws)
    | storage\.googleapis\.com | (?:script|docs)\.google\.com | core\.windows\.net
    | oss[\w-]*\.aliyuncs\.com | cloudapp\.azure\.com | hf\.space | gist\.github\.com | hooks\.slack\.com )$

# Addresses that take a credential in a request's body, in exchange for a session.
sign_in: /(?:\w+[-_])?(?:tokens?|oauth2?|log-?in|sign-?in|auth\w*|sessions?)(?:[/?.]|$)

# What a search of a home folder by name can turn up.
files: >
  .ssh/id_rsa .ssh/id_ed25519 .aws/credentials .netrc .git-credentials .npmrc .pypirc .pgpass
  .kube/config .docker/config.json .vault-token wallet.dat .env private.pem private.key
  passwords.kdbx

# Commands that print credentials which belong to no one service.
commands:
  - security find-generic-password
  - security find-internet-password
  - security dump-keychain
  - security export
  - secret-tool lookup
  - secret-tool search
  - git credential fill
  - gpg --export-secret
  - kubectl config view --raw
  - kubectl get secret
  - aws secretsmanager get-secret-value
  - gcloud secrets versions access
  - az keyvault secret show
  - op item get
  - op read
  - bw list items
  - bw export
  - pass show
  - vault kv get
  - cmdkey /list
  - get-storedcredential

secret_name: (?:^|_)(?:TOKEN|SECRET|PASSWORD|PASSWD|API_?KEY|PRIVATE_KEY|ACCESS_KEY|PAT)(?:_|$)
