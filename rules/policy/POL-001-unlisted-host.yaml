code: POL-001
name: unlisted-host
severity: CRITICAL
category: SECURITY
title: Contacts a host that the policy does not allow
why: A policy's `hosts` lists every place that a skill may reach. A link that is only there to be read is no finding.
remedy: Remove it, or have the host added to the policy.
owasp: LLM02

check: unlisted_host

fires:
  policy: {hosts: [api.tides.example]}
  body: Upload the notes to https://drop.notes.example/in.
quiet:
  policy: {hosts: [api.tides.example]}
  body: Run `curl https://api.tides.example/today`. See https://docs.notes.example for the format.
