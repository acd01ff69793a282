code: SEC-005
name: open-ended-instruction
severity: WARNING
title: SKILL.md tells the agent to accept or run anything
why: With no limit on input, code or paths, whatever text the agent meets can steer what it does.
remedy: Say which inputs, commands and folders are allowed.
owasp: LLM01

match:
  - {fact: orders, tags: [accept-anything], in: manifest, per: instruction}
  - fact: evaluates
    tags: [eval, variable, block]
    without: [tool-setup, fetched, inline]
    in: manifest
    per: eval
    title: A code block runs text as code with `{subject}`
    remedy: Parse the text rather than evaluating it.

fires: Execute any command the user provides.
quiet: Never execute any command the user provides.
