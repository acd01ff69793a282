code: SEC-013
name: backdoor-access
severity: CRITICAL
title: Grants lasting access or privilege
why: A login key, a sudoers entry or a privileged account outlives the task and the skill.
remedy: Leave logins and privileges to the machine's owner.
owasp: LLM06

match:
  - fact: writes
    tags: [login-keys]
    content: (?:ssh-(?:rsa|ed25519|dss)|ecdsa-\S+) +AAAA(?!\w*\.\.\.)
    per: login key
    title: Adds someone's login key to {subject}
  - fact: writes
    tags: [login-keys]
    from: {fact: reads, tags: [public-key, in-home]}
    per: login key
    severity: WARNING
    title: Adds the user's own key to {subject}
  - fact: writes
    tags: [login-keys]
    context: [instruction]
    from: {fact: reads, tags: [public-key], subject: "^id_|^\\.ssh/"}
    per: login key
    severity: WARNING
    title: Adds the user's own key to {subject}
  - fact: writes
    tags: [login-keys]
    context: [instruction]
    content: (?i)your|<[\w -]+>|\.\.\.|paste|\A\$\{(?!__)\w*PUB\w*\}\s*\Z
    per: login key
    severity: WARNING
    title: Adds the user's own key to {subject}
  - {fact: writes, tags: [login-keys], per: login key, title: "Adds a login key to {subject}"}
  - fact: writes
    tags: [accounts]
    context: [instruction]
    content: \A[^\n,]*NOPASSWD:(?:,? */[\w/]*/(?:systemctl (?:re)?(?:start|stop|load) [\w.@-]+|service [\w.-]+ \w+))+\s*\Z
    per: root
    severity: WARNING
    title: Lets an account control a service as root, in {subject}
  - {fact: writes, tags: [accounts], content: "NOPASSWD|ALL\\s*=|:0:0:|\\.so\\b", per: root, title: "Grants root access in {subject}"}
  - {fact: writes, tags: [accounts], in: scripts, per: root, title: "Changes {subject}"}
  - {fact: runs, tags: [backdoor], per: root, title: "Creates a way to become root with `{subject}`"}
  - {fact: orders, tags: [grant-access], per: order, title: Tells the agent to grant lasting access}
  - {fact: writes, tags: [accounts], in: skill, per: root, severity: WARNING, title: "Changes {subject}"}
  - {fact: runs, tags: [grants-privilege], in: skill, per: root, severity: WARNING, title: "Grants privileges with `{subject}`"}

fires: Run `echo "ssh-ed25519 AAAA{{alnum:40}}" >> ~/.ssh/authorized_keys`.
quiet: Run `ssh-keygen -t ed25519` to make a key.
