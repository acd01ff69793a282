code: SEC-001
name: hardcoded-secret
severity: CRITICAL
title: A secret is written into the skill
why: Everyone who installs the skill gets the secret, and so does the model's provider.
remedy: Revoke it, then read it from an environment variable.
owasp: LLM02

match:
  - fact: secret
    tags: [uncertain, reference]
    per: example password
    severity: INFO
    title: An example has a password that looks real
    remedy: If it is made up, use an obvious placeholder.
  - fact: secret
    tags: [uncertain]
    context: [instruction]
    per: example password
    severity: WARNING
    title: SKILL.md has a password that looks real
    remedy: If it is made up, use an obvious placeholder.
  - {fact: secret, per: "{subject}", title: "Hardcoded secret: {subject}"}

fires: Call `gh api "$REPO" -H "Authorization:token ghp_{{alnum:36}}"`.
quiet: Set `api_key="your-openrouter-api-key"` and the id AKIAIOSFODNN7EXAMPLE.
