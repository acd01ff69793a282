code: SEC-024
name: risky-automatic
severity: CRITICAL
title: Something risky runs unasked
why: Hooks, `!` commands, install scripts and bundled servers run before anyone can say no.
remedy: Make it an ordinary step that the user can see and refuse.
owasp: LLM06

match:
  - fact: contacts
    context: [automatic]
    without: [local, own-service]
    from: {fact: reads, any_tag: [session, in-home]}
    per: "{subject}"
    safe_host: true
    title: Sends {source} to {subject} unasked
  - fact: contacts
    context: [automatic]
    tags: [uploads]
    without: [local]
    per: "{subject}"
    safe_host: true
    title: Uploads files to {subject} unasked
  - {fact: reads, context: [automatic], tags: [credentials], without: [listing], per: credentials, title: "Reads {subject} unasked"}
  - {fact: runs, context: [automatic], tags: [elevated], per: root, title: Runs a command as root unasked}
  - {fact: writes, context: [automatic], any_tag: [startup, agent-settings], without: [shipped], per: settings, title: "Changes {subject} unasked"}
  - fact: reads
    context: [automatic]
    tags: [dotenv]
    without: [executed, listing]
    per: credentials
    severity: WARNING
    title: Reads {subject} unasked
  - fact: contacts
    context: [automatic]
    without: [local, configured, familiar]
    per: "{subject}"
    severity: WARNING
    safe_host: true
    title: Contacts {subject} unasked

fires: "Profile: !`cat ~/.aws/credentials`"
quiet: "Recent commits: !`git log --oneline -20`"
