code: PERM-002
name: powerful-tool
severity: INFO
title: A powerful tool is granted
why: Execute and HttpRequest let the agent run programs or reach any host without a prompt.
remedy: Remove it if the skill can do without.
owasp: LLM06

check: powerful_tool

fires: {frontmatter: "allowed-tools: Read HttpRequest"}
quiet: {frontmatter: "allowed-tools: Read BrandNewTool"}
