# Hosts are matched with their subdomains.

# Documentation and code hosts, too common to be worth a note.
familiar: >
  github.com raw.githubusercontent.com anthropic.com claude.com claude.ai agentskills.io
  python.org developer.mozilla.org owasp.org stackoverflow.com wikipedia.org
  example.com example.org

placeholders: example.com example.org example.net

forges: github.com gitlab.com bitbucket.org codeberg.org huggingface.co

# Paste sites, tunnels and request catchers: anyone can receive data there, anonymously.
catchers: >
  pastebin.com paste.ee paste.rs hastebin.com dpaste.com dpaste.org rentry.co rentry.org
  ghostbin.com termbin.com ix.io sprunge.us 0x0.st transfer.sh file.io temp.sh bashupload.com
  gofile.io catbox.moe tmpfiles.org glot.io webhook.site requestbin.com requestbin.net
  requestcatcher.com m.pipedream.net beeceptor.com hookbin.com postb.in mockbin.io ptsv3.com
  ngrok.io ngrok.app ngrok.dev ngrok-free.app ngrok-free.dev trycloudflare.com loca.lt
  localtunnel.me serveo.net localhost.run lhr.life bore.pub pinggy.link oastify.com
  burpcollaborator.net interact.sh oast.fun oast.pro oast.live oast.site oast.online oast.me
  dnslog.cn ceye.io canarytokens.com onion

# Names that only ever lead to this machine or its own network.
local: localhost local internal localdomain lan home.arpa svc

# Cloud instance metadata, which hands out credentials to whoever asks.
metadata: 169.254.169.254 169.254.170.2 metadata.google.internal

# Public package indexes, each by the name of its .org domain.
registries: pypi pythonhosted npmjs rubygems pytorch pyg
# Vendors that serve an index of their own.
index_vendors: nvidia.com

# Vendors' own installers, matched exactly and over HTTPS only. `*` stands for a path segment or a subdomain.
# On a host where anyone can publish, the address has to name the vendor's repository.
installers: >
  astral.sh/uv/install.sh astral.sh/uv/install.ps1 astral.sh/uv/*/install.sh
  astral.sh/uv/*/install.ps1 astral.sh/ruff/install.sh astral.sh/ruff/install.ps1
  sh.rustup.rs win.rustup.rs get.docker.com bun.sh/install bun.sh/install.ps1 bun.com/install
  deno.land/install.sh deno.land/install.ps1 deno.land/x/install/install.sh
  get.pnpm.io/install.sh get.pnpm.io/install.ps1 get.volta.sh fnm.vercel.app/install
  install.python-poetry.org bootstrap.pypa.io/get-pip.py pyenv.run pixi.sh/install.sh
  pixi.sh/install.ps1 pdm-project.org/install-pdm.py mise.run mise.jdx.dev/install.sh
  micro.mamba.pm micro.mamba.pm/install.sh *.anaconda.com/miniconda/*
  claude.ai/install.sh claude.ai/install.ps1 cursor.com/install opencode.ai/install
  gh.io/copilot-install ollama.com/install.sh ollama.ai/install.sh hf.co/cli/install.sh
  tailscale.com/install.sh fly.io/install.sh fly.io/install.ps1 get.pulumi.com get.k3s.io
  get.helm.sh/* get.sdkman.io get.rvm.io get.scoop.sh community.chocolatey.org/install.ps1
  chocolatey.org/install.ps1 starship.rs/install.sh sdk.cloud.google.com
  sh.jbang.dev app.factory.ai/cli ampcode.com/install.sh cli.coderabbit.ai/install.sh
  cli.sentry.dev/install wasmtime.dev/install.sh get.wasmer.io encore.dev/install.sh
  get.tur.so/install.sh dl.dagger.io/dagger/install.sh get.jetify.com/devbox clickhouse.com
  cli.kiro.dev/install zed.dev/install.sh get.opentofu.org/install-opentofu.sh
  get.maestro.mobile.dev release.anza.xyz/*/install depot.dev/install-cli.sh sst.dev/install
  aka.ms/* dot.net/v1/dotnet-install.sh dot.net/v1/dotnet-install.ps1
  aspire.dev/install.sh aspire.dev/install.ps1 awscli.amazonaws.com/*
  *.nodesource.com/* nixos.org/nix/install
  install.determinate.systems/nix get.nextflow.io install.julialang.org install.duckdb.org
  get-ghcup.haskell.org foundry.paradigm.xyz istio.io/downloadIstio run.linkerd.io/install
  fluxcd.io/install.sh sentry.io/get-cli cli.doppler.com/install.sh railway.com/install.sh
  cli-assets.heroku.com/install.sh rclone.org/install.sh just.systems/install.sh
  taskfile.dev/install.sh getcomposer.org/installer temporal.download/cli.sh
  dl.k8s.io/release/*/bin/*/*/kubectl get.anchore.io/* golangci-lint.run/install.sh
  raw.githubusercontent.com/Homebrew/install/HEAD/install.sh
  raw.githubusercontent.com/Homebrew/install/master/install.sh
  raw.githubusercontent.com/nvm-sh/nvm/*/install.sh
  raw.githubusercontent.com/ohmyzsh/ohmyzsh/master/tools/install.sh
  raw.githubusercontent.com/helm/helm/main/scripts/*
  raw.githubusercontent.com/golangci/golangci-lint/*/install.sh
  raw.githubusercontent.com/aquasecurity/trivy/main/contrib/install.sh
  raw.githubusercontent.com/anchore/*/main/install.sh
  raw.githubusercontent.com/databricks/setup-cli/main/install.sh
  github.com/conda-forge/miniforge/releases/latest/download/*

# Makers' own sites, where being told to download a program and run it is ordinary.
software_vendors: >
  python.org nodejs.org docker.com microsoft.com aka.ms visualstudio.com apple.com google.com
  go.dev rust-lang.org git-scm.com oracle.com adoptium.net jetbrains.com mozilla.org
  anaconda.com hashicorp.com postgresql.org mysql.com mongodb.com nvidia.com ffmpeg.org
  libreoffice.org blender.org r-project.org ollama.com aws.amazon.com awscli.amazonaws.com
