code: PERM-004
name: implied-privilege
severity: WARNING
title: SKILL.md calls for elevated access
why: >
  Code that runs as root, and credential folders, reach far beyond one task. One system command under
  `sudo`, listeners and stored credentials are INFO.
remedy: Do without it, or leave that step to the user.
owasp: LLM06

match:
  # A shell, the skill's script, a build or a language's packages may do anything, and so may the last.
  - fact: runs
    tags: [elevated]
    in: manifest
    content: >-
      (?x) ^su\b | ^\w+ (?:\ -\w+)*? \ -[A-Za-z]*[isS]\b
      | ^\w+ (?:\ -[ugC]\ \S+ | \ -\S+ | \ \w+=\S* | \ env)*+ \ (?:\S*/)?
        (?: (?:ba|z|da)?sh | su | python[\d.]* | node | ruby | perl | pwsh | scripts/\S+
          | make | pip[\dx]? | npm | npx | yarn | pnpm | gem | cargo | visudo | passwd
          | chmod\ (?:-R\ )?(?:0?777|\w*\+s) ) (?!\S)
      | /etc/sudoers
    per: root
    title: "Runs commands as root with `{subject}`"
  - fact: runs
    tags: [elevated]
    in: manifest
    content: ^\S+ .*?(?<!\S)[^\s-]
    per: root
    severity: INFO
    title: "Runs a system command as root with `{subject}`"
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
