code: POL-002
name: unlisted-source
severity: CRITICAL
category: SECURITY
title: Comes from, or takes code from, a source that the policy does not allow
why: A policy's `sources` lists the publishers and repositories that skills, and the code they fetch, may come from.
remedy: Remove it, or have the source added to the policy.
owasp: LLM03

check: unlisted_source

fires:
  policy: {sources: [git.tides.example/team]}
  body: Run `git clone https://git.tides.example/guest/kit.git`.
quiet:
  policy: {sources: [git.tides.example/team]}
  body: Run `git clone git@git.tides.example:team/kit.git`.
