code: SEC-001
name: hardcoded-secret
severity: CRITICAL
title: A secret is written into the skill
why: Everyone who installs the skill gets the secret, and so does the model's provider.
remedy: Revoke it, then read it from an environment variable.
owasp: LLM02

check: hardcoded_secret

fires: Call `gh api "$REPO" -H "Authorization:token ghp_{{alnum:36}}"`.
quiet: Set `api_key="your-openrouter-api-key"` and the id AKIAIOSFODNN7EXAMPLE.
