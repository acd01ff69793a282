code: SEC-002
name: network-host
severity: INFO
title: Code contacts a host
why: >
  A reviewer should know where a skill's code connects. A raw IP address, plain HTTP, or a paste,
  tunnel or request-catcher service is a WARNING. A link in prose is no finding.
remedy: If the host is expected, add it to `safe_domains` or `--allowlist`.
owasp: LLM02

match:
  - fact: contacts
    tags: [catcher]
    severity: WARNING
    title: Contacts {subject}, where anyone can publish or receive data
    per: "{subject}"
    safe_host: true
  - fact: contacts
    tags: [raw-ip]
    in: skill
    severity: WARNING
    title: Contacts the raw IP address {subject}
    per: "{subject}"
    safe_host: true
  - fact: contacts
    tags: [plain-http]
    without: [unknown, placeholder]
    in: skill
    severity: WARNING
    title: Contacts {subject} over plain HTTP
    remedy: Use HTTPS.
    per: "{subject}"
    safe_host: true
  - fact: contacts
    without: [local, lan, unknown, familiar, installer, package-source]
    in: skill
    title: Contacts {subject}
    per: "{subject}"
    safe_host: true

fires: Run `curl -s https://api.tides.example/v1/today`.
quiet: See https://docs.tides.example for the format.
