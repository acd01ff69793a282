code: POL-004
name: unlisted-tool
severity: CRITICAL
category: PERMISSION
title: Grants a tool that the policy does not allow
why: A policy's `tools` lists the widest grants that a skill, a command or a subagent may make.
remedy: Narrow the grant, or have it added to the policy.
owasp: LLM06

check: unlisted_tool

fires:
  policy: {tools: [Read, "Bash(git:*)"]}
  frontmatter: "allowed-tools: Read Bash(gh:*)"
quiet:
  policy: {tools: [Read, "Bash(git:*)"]}
  frontmatter: "allowed-tools: Read Bash(git log:*)"
