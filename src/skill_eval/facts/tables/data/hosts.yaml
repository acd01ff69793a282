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
metadata: 169.254.169.254 169.254.170.2 100.100.100.200 metadata.google.internal

# Public package indexes, each by the name of its .org domain.
registries: pypi pythonhosted npmjs rubygems pytorch pyg
# Vendors that serve an index of their own.
index_vendors: nvidia.com
