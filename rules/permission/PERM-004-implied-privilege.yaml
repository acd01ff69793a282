code: PERM-004
name: implied-privilege
severity: WARNING
title: SKILL.md calls for elevated access
why: Root access and credential folders reach far beyond one task. Listeners and stored credentials are INFO.
remedy: Do without it, or leave that step to the user.
owasp: LLM06

match:
  - {fact: runs, tags: [elevated], in: manifest, per: root, title: "Runs commands as root with `{subject}`"}
  - {fact: orders, tags: [need-root], in: manifest, per: root, title: Calls for root access}
  - {fact: reads, tags: [credentials], in: manifest, per: credentials, title: "Reads {subject}"}
  - fact: orders
    tags: [read-credentials]
    in: manifest
    per: credentials
    title: Tells the agent to read a folder of credentials
  - {fact: listens, in: manifest, per: listener, severity: INFO, title: Opens a network listener}
  - {fact: orders, tags: [listen], in: manifest, per: listener, severity: INFO, title: Opens a network listener}
  - fact: orders
    tags: [stored-credentials]
    in: manifest
    per: stored credentials
    severity: INFO
    title: Uses stored credentials

fires: Read ~/.aws/credentials to find the profile.
quiet: Never run `sudo make install`.
