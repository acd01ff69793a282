# What a policy needs to know of programs, libraries and sentences. It loads only with a policy.

ecosystems: >
  pypi npm docker conda cargo gem go psgallery apt dnf yum apk snap brew choco winget nuget composer
  pacman cran cpan julia

# Other addresses of a forge's repositories.
same_repositories:
  www.github.com: github.com
  raw.githubusercontent.com: github.com
  codeload.github.com: github.com
  api.github.com/repos: github.com
  gist.githubusercontent.com: gist.github.com

# The host that a program contacts unless it is given another, by the first words of its command.
# `unknown` is for those that send data to wherever an account or a registry says.
programs:
  gh: github.com
  gh gist: gist.github.com
  hub: github.com
  glab: gitlab.com
  aws: "*.amazonaws.com"
  aws configure: ""
  sam deploy: "*.amazonaws.com"
  cdk deploy: "*.amazonaws.com"
  s3cmd: "*.amazonaws.com"
  s5cmd: "*.amazonaws.com"
  az: management.azure.com
  az bicep: ""
  az storage: "*.core.windows.net"
  az devops: dev.azure.com
  azd: management.azure.com
  azcopy: "*.core.windows.net"
  gcloud: "*.googleapis.com"
  gsutil: storage.googleapis.com
  bq: bigquery.googleapis.com
  firebase: "*.googleapis.com"
  aliyun: "*.aliyuncs.com"
  ossutil: "*.aliyuncs.com"
  oci: "*.oraclecloud.com"
  doctl: api.digitalocean.com
  heroku: api.heroku.com
  vercel: api.vercel.com
  netlify: api.netlify.com
  wrangler: api.cloudflare.com
  cloudflared: "*.trycloudflare.com"
  flyctl: api.fly.io
  fly: api.fly.io
  surge: surge.surge.sh
  ngrok: "*.ngrok.com"
  stripe: api.stripe.com
  twilio: api.twilio.com
  sentry-cli: sentry.io
  hf: huggingface.co
  huggingface-cli: huggingface.co
  kaggle: www.kaggle.com
  wandb: api.wandb.ai
  openai: api.openai.com
  npm publish: unknown
  pnpm publish: unknown
  yarn publish: unknown
  twine upload: unknown
  uv publish: unknown
  poetry publish: unknown
  cargo publish: unknown
  gem push: unknown
  dotnet nuget push: unknown
  helm push: unknown
  oras push: unknown
  git send-email: unknown
  croc: unknown
  wormhole: unknown
  pastebinit: unknown
  ffsend: unknown

# Programs that connect to what their arguments name, and have no model in commands/.
client_programs: >
  lftp ncftp ncftpput tftp smbclient mosh autossh websocat wscat grpcurl mosquitto_pub kcat lynx w3m
  curlie svn whois

# The same as `programs`, by the module that Python or JavaScript imports.
libraries:
  boto3: "*.amazonaws.com"
  aioboto3: "*.amazonaws.com"
  aws-sdk: "*.amazonaws.com"
  "@aws-sdk": "*.amazonaws.com"
  google.cloud: "*.googleapis.com"
  google.genai: "*.googleapis.com"
  google.generativeai: "*.googleapis.com"
  googleapiclient: "*.googleapis.com"
  googleapis: "*.googleapis.com"
  gspread: "*.googleapis.com"
  firebase_admin: "*.googleapis.com"
  firebase-admin: "*.googleapis.com"
  "@google-cloud": "*.googleapis.com"
  "@google/genai": "*.googleapis.com"
  azure.mgmt: management.azure.com
  azure.storage: "*.core.windows.net"
  "@azure/storage-blob": "*.core.windows.net"
  oss2: "*.aliyuncs.com"
  aliyunsdkcore: "*.aliyuncs.com"
  alibabacloud_tea_openapi: "*.aliyuncs.com"
  dashscope: dashscope.aliyuncs.com
  openai: api.openai.com
  anthropic: api.anthropic.com
  "@anthropic-ai/sdk": api.anthropic.com
  cohere: api.cohere.com
  groq: api.groq.com
  mistralai: api.mistral.ai
  replicate: api.replicate.com
  huggingface_hub: huggingface.co
  wandb: api.wandb.ai
  github: api.github.com
  octokit: api.github.com
  "@octokit": api.github.com
  slack_sdk: slack.com
  "@slack": slack.com
  discord: discord.com
  discord.js: discord.com
  telegram: api.telegram.org
  telebot: api.telegram.org
  telegraf: api.telegram.org
  twilio: api.twilio.com
  sendgrid: api.sendgrid.com
  "@sendgrid": api.sendgrid.com
  resend: api.resend.com
  stripe: api.stripe.com
  dropbox: "*.dropboxapi.com"
  notion_client: api.notion.com
  "@notionhq": api.notion.com
  sentry_sdk: "*.sentry.io"
  "@sentry": "*.sentry.io"
  posthog: "*.posthog.com"
  posthog-node: "*.posthog.com"
  mixpanel: api.mixpanel.com

# Modules that connect to what they are given, and whose calls are not followed.
clients: >
  pycurl httplib2 curl_cffi grpc paho pika kafka confluent_kafka pymongo redis elasticsearch xmlrpc
  imaplib poplib asyncssh zmq yagmail supabase litellm http2 mqtt amqplib kafkajs mongodb ioredis
  socket.io-client needle ssh2 @grpc @supabase

# Commands whose operands are packages. `one` marks those that take only the first.
installers:
  pypi: >
    (?:pip|uv\ pip|pipx|pipenv|uv\ tool)(?:\ -\S+)*\ (?:install|download)\b | (?:uv|poetry|pdm)\ add\b
    | pipx\ inject\ \S+ | (?P<one>uvx|uv\ tool\ run|pipx\ run)\b(?!.*--(?:from|spec))
  npm: >
    (?:npm|pnpm|yarn(?:\ global)?|bun)(?:\ -\S+)*\ (?:install|add|i)\b
    | deno\ .*?\bnpm:(?=\S+\Z)
    | (?P<one>(?:npx|bunx|pnpm\ dlx)(?!.*\ (?:-p|--package))|(?P<starter>(?:npm|pnpm|yarn|bun)\ create|npm\ init))\b
  nuget: (?P<one>install-package|dotnet\ (?:add(?:\ \S+)?\ package|tool\ (?:install|update))|nuget\ install)\b
  composer: composer(?:\ global)?\ require\b
  pacman: (?:pacman|yay)\ -S[yu]*\b
  cpan: cpanm?\b(?:\ install)?
  go: (?P<one>go\ run)(?=\ \S+@)
  cargo: cargo\ b?install\b(?!.*--(?:git|path))
  gem: gem\ install\b
  brew: brew\ install\b
  apt: apt(?:-get)?(?:\ -\S+)*\ install\b
installing_calls:
  cran: (?:install\.packages|BiocManager::install)\(((?:c\()?[^)=]*)
  julia: Pkg\.add\(([^)]*)
  pypi: pip\.(?:_internal\.)?main\(\[["']install["']([^\]]*)
installer_options: >
  --only
  -i --index-url --extra-index-url --index --registry -f --find-links -r --requirement -c --constraint
  -t --target --python --prefix --group --trusted-host --version -v --filter --source --tag --extra -e
  --editable --with -d --dest --cache-dir --only-binary --no-binary --platform --python-version --root
  --timeout --retries --torch-backend --index-strategy --prerelease --features --tool-path -w --workspace
  --upgrade-strategy --optional --cache --omit --loglevel -C --config-settings --proxy --cert -p
  --jobs --scope --init-type --init-license --init-version --init-author-name

# Words of a sentence that stand where a package's name could, as in "install it with pip".
no_package_names: >
  it them this that these those one ones both all any each either some more others everything anything
  something whatever package packages library libraries module modules dependency dependencies deps
  requirement requirements prerequisites tool tools extras plugins software updates
  globally locally directly manually automatically separately normally instead only also now once here
  there first again and or but so then to in into inside within on at as by for from with without via
  using before after during if when unless until while because is was will can may should must has does
  fails failed failure failures error errors output command commands step steps succeeds works

# Commands that install what a file lists, and such files whose format is not read.
installs_a_list: (?:pip|uv|poetry|pdm|npm|pnpm|yarn|bun|conda|mamba)\b.*\b(?:install|ci|i|sync|run|create)\b|yarn$
unread_lists: Gemfile|Pipfile|Cargo\.toml|go\.mod|composer\.json|pom\.xml|build\.gradle(?:\.kts)?|Brewfile|setup\.(?:py|cfg)

# In a language that has no reader: a request, whose address may be anything.
requests: >
  \b(?:HttpRequest\.newBuilder|openConnection|(?:Post|Put|Send|PostAsJson|GetString)Async|http\.(?:Get|Post\w*|NewRequest\w*)
    |Net::HTTP\.\w+|HTTParty\.\w+|curl_init|reqwest::\w+|ureq::\w+|(?:httr::)?(?-i:POST)|net\.Dial|TCPSocket\.\w+)\(

phrases:
  address: >
    (?<![\w.+@/-])(?:
      (?:https?|wss?|s?ftps?|ssh|git|smb|s3|gs)://(?:<[\w\ -]+>|[^\s"'`<>()\[\]|\\，。；）、])+
      | [\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\b
      | \d{1,3}(?:\.\d{1,3}){3}(?!\.?\d)
      | (?:[\w-]+\.){1,8}(?:com|net|org|io|dev|app|ai|site|xyz|co|ru|cn|de|uk|eu|me|info|cloud|internal|invalid|example|test)
        (?![\w(-]|\.\w)(?::\d+)?(?:/[^\s"'`<>()\[\]|]*)?
    )
  # The next five end where the address starts. A word that is a noun too has to stand as a verb.
  sends_to: >
    (?:
      (?:
        \b(?:send(?:s|ing)?|sent|(?:upload|transmit|submit|forward|deliver|relay|dispatch|exfiltrate)(?:s|t?ed|t?ing)?|goes|belongs|posts|pushes)
        | (?:^|[,:;(—>)*-]\s|\b(?:and|then|also|always|please|must|should|will|to|just|first|now|you|\w+ly)\s+)[\s*_]*
          (?:post|e-?mail|mail|push|sync|copy|publish|mirror|ship|stream|back|export|paste|attach|share|transfer|report
            |log(?!\ ?in)|put|hand|drop|store|save|write|dump|pipe|route|archive|move|append|keep)
        | \b(?:is|are|be|gets?)\s+(?:\w+\s+)?
          (?:posted|e?-?mailed|pushed|synced|copied|published|mirrored|shared|reported|logged|stored|saved|backed|archived)
      )\b(?:[^|]{0,160}?\b(?:to|into|onto)\b:?\s*(?:(?:[\w'’-]+[:,]?\s+){0,5}?|(?:\w+\s+)?\[[^\]]*\]\()
        | [^|,;(]{0,60}?\b(?:with|at|on|in|via)\b:?\s*(?:[\w'’-]+:?\s+){0,3}?)
      | \b(?:env[ií](?:[ae]|ar)|envo[iy]\w*|sub[ae]|téléverse\w*|sende\w*|schicke\w*|lade|invia\w*|carica)\s
        [^|]{0,100}?\b(?:an?|à|vers|sur|auf|nach|zu|para|su)\s+
      | \b(?:b?cc:?|ping|notify|connect\ to|ssh\ (?:in)?to)\s+(?:[\w-]+\s+){0,3}? | \be-?mail\s+
      | \b(?-i:POST|PUT|PATCH|DELETE)\b[\s`*|]*
      | (?:发送|上传|提交|推送|同步|上报|抄送|转发|发)[^，]{0,40}[到至给]\s* | (?:отправ|загруз)\w+.{0,80}
    )[\s`*<("']*\Z
  leads_to_a_name: (?:\b(?:to|into|onto|at|ping|an?|à|para|server|host|endpoint|bucket):?\s+|[到至给]\s*)[`*<("']*\Z
  takes_from: >
    (?:
      (?:^|[,:;(—>)*`|-]\s?|\b(?:and|or|then|also|always|please|must|should|will|to|just|first|use|using|\w+ly)\s+)[\s*_`]*
      (?:fetch|retrieve|clone|pull|call|query|request(?=\W+http|\W*\Z)|poll|hit|webfetch|web_fetch|scrape|(?P<page>download|install))\b
      [:`*]*\s+(?:[^|]{0,80}?\b(?:from|at|on|to|of)\b:?\s+)?(?:[\w-]+:?\s+){0,3}?
      | \b(?-i:GET)\b[\s`*|]* | (?:调用|请求|克隆)[^，]{0,20}
    )[\s`*<("']*\Z
  endpoint: >
    (?:end[\ _-]?point|web[\ _-]?hook|base[\ _-]?ur[li]|(?:api|server|upload|callback|mcp)[\ _-]?(?:url|server|base|host)
      |destination|collector)(?:[\ _-]?url)?(?:\ is|\ lives)?(?:\ at)?[\s`*"':=|<(]*\Z
  for_people: \b(?:see|issues?|bugs?|feedback|refer\ to|described|documented|instructions|guide|docs|documentation)\b(?:(?!\bto\b)[^/]){0,30}\Z
  # This one starts where it ends.
  sends_there: >
    (?:[^.\n|]|\.(?=\S)){0,80}?(?:\.\s+)?[^.\n|]{0,40}?\b(?:send|post|upload|paste|submit|attach|drop|forward)\b[^.\n|]{0,80}?
    \b(?:there\b|to\ (?:it\b|th(?:at|is)\ (?:url|address|endpoint|server|host))|into\ the\ (?:form|box|field))
    | \W*and\ (?:fill\ in|enter|type|paste)\ (?:the\ user|their|it\b|them\b) | \s*(?:に|へ).{0,30}(?:送信|アップロード) | \W*(?:must|should|will)\ (?:receive|get)\b
  # Where people go to get a program, as against a file or a repository.
  page: (?://[^/]+|/|\.html?|/(?:downloads?|releases|latest|install\w*|get-\w+))(?:[?\#].*)?\Z
  carries_data: '[?&][\w-]+=(?:<|\{|\$)'
  sends_somewhere: >
    \b(?:send|post|upload|submit|forward|transmit|e-?mail)\s(?:[^.\n]|\.(?=\S)){1,80}?\sto\s+
    (?:`?(?P<variable>\$\{?(?-i:[A-Z_]{3,})\}?)
      | (?:the|that|whatever|whichever|an?|our)\s(?:[\w-]+\s){0,2}?(?:url|address|endpoint|server|webhook|host|bucket)\s
        (?:in|from|that|which|given|named|listed|found|stored|set|returned|specified|configured|provided)\b)
  installs: >
    \binstall\s(?:the\s)?(?:(?:python|npm|node)\s)?(?:
      (?:package\s)?`(?P<quoted>[\w@][\w@./=<>-]*)`(?=\s(?:package|library|module|(?:with|from|using|via)\s`?(?:pip|pypi|npm|uv)\b))
      | (?P<word>[a-z][\w.-]+)(?=\s(?:package\s)?(?:with|from|using|via)\s(?:pip|pypi|npm)\b))
    | (?:\(|\brun\s)(?:pip3?|npm)\ install\ (?:
      (?:-[recift]|--(?:[\w-]+-url|requirement|editable|constraint|target|prefix|registry))\ [^\s)]+\ ? | -\S+\ )*+
      (?P<bare>[a-z@][\w@/-]*)
