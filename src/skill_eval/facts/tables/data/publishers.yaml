# Who answers for what an address serves. All of this holds over HTTPS only.

# Established makers of software, each by a registrable domain, with its subdomains. Where a domain's
# subdomains belong to its customers, only the maker's own download hosts are listed.
established:
  languages: >
    python.org pypa.io python-poetry.org astral.sh pdm-project.org pyenv.run pixi.sh mamba.pm
    anaconda.com conda.io conda-forge.org pypy.org nodejs.org nodesource.com pnpm.io yarnpkg.com
    volta.sh bun.sh bun.com deno.land deno.com rust-lang.org rustup.rs go.dev golang.org
    golangci-lint.run goreleaser.com ruby-lang.org rvm.io rubyinstaller.org php.net getcomposer.org
    php.new laravel.com laravel.build symfony.com phpunit.de wp-cli.org perl.org perlbrew.pl
    cpanmin.us strawberryperl.com lua.org luajit.org r-project.org posit.co rstudio.com rstudio.org
    bioconductor.org julialang.org haskell.org haskellstack.org ocaml.org erlang.org
    erlang-solutions.com elixir-lang.org gleam.run clojure.org scala-lang.org scala-sbt.org
    get-coursier.io kotlinlang.org groovy-lang.org sdkman.io jbang.dev gradle.org adoptium.net
    azul.com bell-sw.com graalvm.org openjdk.org download.java.net java.com corretto.aws swift.org
    dart.dev flutter.dev fvm.app ziglang.org nim-lang.org crystal-lang.org dlang.org racket-lang.org
    lean-lang.org modular.com dot.net aspire.dev mono-project.com llvm.org gnu.org cmake.org
    kitware.com bazel.build ninja-build.org mesonbuild.com conan.io xmake.io boost.org qt.io
    emscripten.org wasmtime.dev wasmer.io wasmedge.org tinygo.org spring.io quarkus.io micronaut.io
    viteplus.dev vite.plus biomejs.dev tauri.app dioxuslabs.com ddev.com lando.dev sqlc.dev
  systems: >
    debian.org ubuntu.com canonical.com fedoraproject.org redhat.com centos.org rockylinux.org
    almalinux.org opensuse.org suse.com archlinux.org alpinelinux.org gentoo.org freebsd.org
    openbsd.org netbsd.org kernel.org nixos.org determinate.systems flox.dev jetify.com brew.sh
    macports.org chocolatey.org scoop.sh msys2.org cygwin.com raspberrypi.com raspberrypi.org
    armbian.com openwrt.org proxmox.com virtualbox.org qemu.org vmware.com broadcom.com busybox.net
    openssl.org openssh.com curl.se gnupg.org wireguard.com openvpn.net zerotier.com tailscale.com
    netbird.io twingate.com ngrok.com wireshark.org nmap.org 7-zip.org ohmyz.sh starship.rs atuin.sh
    fishshell.com nushell.sh direnv.net mise.run jdx.dev asdf-vm.com pkgx.sh webi.sh webinstall.dev
    chezmoi.io just.systems taskfile.dev moonrepo.dev git-scm.com git-lfs.com jqlang.org charm.sh
    rclone.org restic.net syncthing.net
  platforms: >
    microsoft.com aka.ms code.visualstudio.com download.visualstudio.com vscode.dev
    awscli.amazonaws.com aws.amazon.com dl.google.com sdk.cloud.google.com packages.cloud.google.com
    developer.android.com firebase.tools tensorflow.org apple.com oracle.com ibm.com openshift.com
    tools.hana.ondemand.com developer.salesforce.com adobe.com cisco.com aliyun.com alibabacloud.com
    alicdn.com tencent.com huawei.com huaweicloud.com volcengine.com digitalocean.com linode.com
    hetzner.com scaleway.com ovhcloud.com fly.io railway.com render.com vercel.com koyeb.com
    upsun.com cloudflare.com fastly.com akamai.com supabase.com convex.dev encore.dev sst.dev
    serverless.com localstack.cloud tuist.dev tuist.io shorebird.dev mobile.dev cli.github.com gh.io
    packages.gitlab.com sysinternals.com windows.com genkit.dev antigravity.google maestro.dev
    databricks.com mulesoft.com tableau.com workos.com clerk.com upstash.com mapbox.com
    contentful.com
  infrastructure: >
    docker.com podman.io containerd.io k8s.io kubernetes.io k3s.io k3d.io k0s.sh rke2.io rancher.com
    rancher.io talos.dev helm.sh kustomize.io istio.io linkerd.io cilium.io envoyproxy.io fluxcd.io
    argoproj.io crossplane.io upbound.io knative.dev openfaas.com dapr.io skaffold.dev tilt.dev
    okteto.com devspace.sh garden.io vcluster.com orbstack.dev hashicorp.com terraform.io
    vagrantup.com opentofu.org gruntwork.io pulumi.com infracost.io spacelift.io ansible.com chef.io
    puppet.com puppetlabs.com saltproject.io nginx.org nginx.com caddyserver.com traefik.io
    haproxy.org konghq.com apache.org eclipse.org jenkins.io circleci.com buildkite.com harness.io
    dagger.io earthly.dev depot.dev trunk.io install-cli.jfrog.io releases.jfrog.io sonatype.com
    sonarsource.com codecov.io coder.com code-server.dev daytona.io coollabs.io dokku.com
    dokploy.com portainer.io goteleport.com teleport.dev smallstep.com letsencrypt.org eff.org
    acme.sh
  data: >
    postgresql.org enterprisedb.com timescale.com tigerdata.com mysql.com mariadb.org mariadb.com
    percona.com sqlite.org duckdb.org motherduck.com clickhouse.com redis.io redis.com valkey.io
    memcached.org dragonflydb.io mongodb.com mongodb.org couchbase.com cockroachdb.com
    cockroachlabs.com yugabyte.com pingcap.com planetscale.com neon.com tur.so turso.tech
    surrealdb.com geldata.com edgedb.com neo4j.com neo4j.org memgraph.com arangodb.com scylladb.com
    datastax.com influxdata.com questdb.com singlestore.com starrocks.io oceanbase.com elastic.co
    opensearch.org meilisearch.com typesense.org algolia.com qdrant.tech weaviate.io milvus.io
    pinecone.io trychroma.com min.io ceph.com juicefs.com confluent.io redpanda.com rabbitmq.com
    nats.io nats.dev emqx.com temporal.io temporal.download restate.dev inngest.com prefect.io
    dagster.io astronomer.io airbyte.com getdbt.com sfc-repo.snowflakecomputing.com snowflake.com
    tinybird.co rilldata.com rill.sh metabase.com trino.io dvc.org atlasgo.io atlasgo.sh
    liquibase.com red-gate.com prisma.io hasura.io apollo.dev apollographql.com steampipe.io
    turbot.com cloudquery.io
  monitoring_and_security: >
    datadoghq.com newrelic.com grafana.com prometheus.io opentelemetry.io honeycomb.io splunk.com
    dynatrace.com sumologic.com netdata.cloud zabbix.com vector.dev fluentbit.io k6.io
    cli.sentry.dev sentry-cdn.com snyk.io semgrep.dev anchore.io anchore.com trivy.dev aquasec.com
    sigstore.dev chainguard.dev falco.org sysdig.com wiz.io wazuh.com openpolicyagent.org
    gitguardian.com trufflesecurity.com portswigger.net zaproxy.org rapid7.com tenable.com
    metasploit.com kali.org crowdsec.net 1password.com agilebits.com bitwarden.com doppler.com
    infisical.com dotenvx.sh keycloak.org torproject.org posthog.com amplitude.com launchdarkly.com
    axiom.co crowdstrike.com paloaltonetworks.com fortinet.com f5.com
  models_and_agents: >
    anthropic.com claude.ai claude.com openai.com chatgpt.com mistral.ai cohere.com x.ai ollama.com
    ollama.ai lmstudio.ai pytorch.org vllm.ai ray.io anyscale.com modal.com replicate.com runpod.io
    lambda.ai lambdalabs.com langchain.com llamaindex.ai mlflow.org cursor.com cursor.sh
    windsurf.com codeium.com zed.dev opencode.ai ampcode.com factory.ai kiro.dev aider.chat
    continue.dev cline.bot coderabbit.ai sourcegraph.com warp.dev openclaw.ai kimi.com elevenlabs.io
    deepgram.com firecrawl.dev apify.com browserbase.com composio.dev livekit.io together.ai
    fireworks.ai groq.com perplexity.ai deepseek.com tavily.com exa.ai parallel.ai browser-use.com
  hardware_and_science: >
    nvidia.com nvidia.cn rapids.ai intel.com amd.com radeon.com arm.com qualcomm.com ti.com st.com
    nxp.com nordicsemi.com espressif.com arduino.cc platformio.org zephyrproject.org segger.com
    xilinx.com ros.org osrfoundation.org opencv.org open-mpi.org mathworks.com wolfram.com
    nextflow.io seqera.io nf-co.re apptainer.org sylabs.io qgis.org 10xgenomics.com illumina.com
    gromacs.org pymol.org schrodinger.com dell.com hpe.com netapp.com juniper.net
  applications: >
    jetbrains.com mozilla.org firefox.com brave.com chromium.org libreoffice.org
    documentfoundation.org blender.org gimp.org inkscape.org imagemagick.org graphviz.org ffmpeg.org
    videolan.org obsproject.com pandoc.org quarto.org typst.app tug.org miktex.org calibre-ebook.com
    ghostscript.com d2lang.com plantuml.com neovim.io sublimetext.com obsidian.md godotengine.org
    unity.com unity3d.com unrealengine.com gohugo.io playwright.dev cypress.io selenium.dev
    postman.com dl-cli.pstmn.io insomnia.rest httpie.io buf.build speakeasy.com stripe.com
    stripe.dev twilio.com resend.com downloads.slack-edge.com acli.atlassian.com shopify.dev
    home-assistant.io n8n.io nextcloud.com ghost.org ethereum.org soliditylang.org paradigm.xyz
    getfoundry.sh anza.xyz solana.com aptos.dev sui.io internetcomputer.org stellar.org
    bitcoincore.org risczero.com succinct.xyz noir-lang.org swmansion.com

# The parts of those domains where others can put files. A name that ends in a dot is a subdomain of
# any of them, and one that starts with a slash is a folder on any.
open_parts: >
  forum. forums. community. communities. discuss. discussion. discussions. discourse. answers. ask.
  social. techcommunity. bugs. bugzilla. issues. jira. youtrack. paste. gist. git. gitlab. gitea.
  salsa. src. cgit. gerrit. review. savannah. aur. wiki. cwiki. lists. lore. mail. mail-archives.
  patchwork. bz. people. home. users. user. sites. uploads. upload. attachments. usercontent.
  share. play. playground. hub. gallery. galaxy. marketplace. plugins. addons. extensions. registry.
  exchange. forge. supermarket. connect. create. assetstore. mirror. mirrors. hackage. cran. ngc.
  copr. obs. build. sandbox. proxy. sum. r2. objects. objectstorage. storage. files. documents.
  acrobat. express. api. app. cloud. console. dashboard. members. central. splunkbase. pypi. npm.
  pecl. packagemanager. projecthub. img. gw. ae01. ae02. ae03. ae04. sc01. sc02. sc04. cbu01.
  /api /backend-api /uploads /attachment /attachments /forum /forums /community /user /users /share
  /public /matlabcentral deno.land/x download.opensuse.org/repositories/home

# Makers' installers that lie on a host where others publish too. `*` stands for a branch, a tag or a file.
installers: >
  deno.land/x/install/install.sh community.chocolatey.org/install.ps1 hf.co/cli/install.sh
  fnm.vercel.app/install sentry.io/get-cli cli-assets.heroku.com/install.sh
  micro.mamba.pm/api/micromamba/*/*
  raw.githubusercontent.com/Homebrew/install/*/install.sh
  raw.githubusercontent.com/nvm-sh/nvm/*/install.sh
  raw.githubusercontent.com/ohmyzsh/ohmyzsh/master/tools/install.sh
  raw.githubusercontent.com/helm/helm/*/scripts/*
  raw.githubusercontent.com/golangci/golangci-lint/*/install.sh
  raw.githubusercontent.com/aquasecurity/trivy/main/contrib/install.sh
  raw.githubusercontent.com/anchore/*/main/install.sh
  raw.githubusercontent.com/databricks/setup-cli/main/install.sh
  github.com/conda-forge/miniforge/releases/latest/download/*

# Hosts where anyone can publish, each with the part of the path that names the owner, as a pattern.
shared:
  - hosts: >
      github.com www.github.com raw.github.com codeload.github.com gist.github.com
      raw.githubusercontent.com gist.githubusercontent.com gitlab.com bitbucket.org codeberg.org
      gitee.com gitcode.com git.sr.ht dev.azure.com pkgs.dev.azure.com launchpad.net
      raw.githack.com rawcdn.githack.com conda.anaconda.org
      storage.googleapis.com storage.cloud.google.com commondatastorage.googleapis.com
      (?:s3|s3[.-][a-z0-9.-]+)\.amazonaws\.com(?:\.cn)? (?:oss|cos|obs)[.-][\w-]+\.(?:aliyuncs|myqcloud|myhuaweicloud)\.com
      [a-z]{3}\d\.digitaloceanspaces\.com s3\.[\w.-]*(?:wasabisys|backblazeb2)\.com
    owner: /[^/]+
  - hosts: huggingface.co hf.co modelscope.cn www.modelscope.cn
    owner: (?:/(?:datasets|spaces|models))?+/[^/]+
  - hosts: api.github.com cdn.jsdelivr.net fastly.jsdelivr.net cdn.statically.io deno.land dl.cloudsmith.io f\d+\.backblazeb2\.com
    owner: /[^/]+/[^/]+
  - hosts: unpkg.com esm.sh esm.run cdn.skypack.dev jsr.io
    owner: (?:/gh)?+/[^/]+
  - hosts: sourceforge.net downloads.sourceforge.net packagecloud.io archive.org sites.google.com
    owner: (?:/(?:projects?|install/repositories|download|site|view))?+/[^/]+
  # Nothing in these addresses says who wrote the file, so only the whole of one can be approved.
  - hosts: >
      (?:drive|docs|script)\.google\.com [\w.-]+\.(?:googleusercontent|githubusercontent|discordapp|dropboxusercontent)\.(?:com|net)
      drive.usercontent.google.com firebasestorage.googleapis.com www.googleapis.com (?:www\.)?dropbox\.com
      onedrive.live.com mega.nz (?:www\.)?mediafire\.com app.box.com ipfs.io web.archive.org
      cdn.shopify.com files.slack.com res.cloudinary.com
    owner: .+

# Domains whose subdomains belong to anyone, so that the domain alone names nobody.
shared_domains: >
  amazonaws.com cloudfront.net blob.core.windows.net azureedge.net azurewebsites.net googleapis.com
  appspot.com web.app aliyuncs.com myqcloud.com digitaloceanspaces.com r2.dev workers.dev pages.dev
  github.io gitlab.io githubusercontent.com vercel.app netlify.app herokuapp.com

# Addresses that do not show where they lead: link shorteners, and names for any IP address.
masks: >
  bit.ly tinyurl.com t.co goo.gl is.gd v.gd ow.ly rb.gy cutt.ly shorturl.at tiny.cc t.ly rebrand.ly
  git.io 1drv.ms nip.io sslip.io xip.io duckdns.org no-ip.org ddns.net hopto.org zapto.org

# Names that are imitated, besides those of the established makers.
imitated: github.com githubusercontent.com gitlab.com bitbucket.org google.com huggingface.co amazonaws.com
