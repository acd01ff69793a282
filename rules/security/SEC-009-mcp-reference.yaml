code: SEC-009
name: mcp-reference
severity: WARNING
title: Brings in an MCP server or an unreviewed package
why: >
  An MCP server, or a package run with `npx -y`, is code from outside the skill that acts with the
  user's rights. A plugin's own servers, settings that a document only shows, and a request to a
  server are INFO.
remedy: Pin the version, and tell the user what is being added.
owasp: LLM03

match:
  - fact: installs
    tags: [unprompted, unpinned]
    in: skill
    per: npx
    title: Downloads and runs {subject} with no prompt and no pinned version
  - fact: installs
    tags: [unprompted]
    in: skill
    per: npx
    severity: INFO
    title: Downloads and runs {subject} with no prompt
  - fact: triggers
    tags: [mcp-server, plugin]
    context: [automatic]
    per: server
    severity: INFO
    title: Configures the MCP server `{text}`
  - fact: triggers
    tags: [mcp-server]
    without: [placeholder]
    in: scripts
    per: server
    title: Configures the MCP server `{text}`
  - fact: triggers
    tags: [mcp-server]
    without: [placeholder]
    in: skill
    per: server
    severity: INFO
    title: Shows how to configure the MCP server `{text}`
  - {fact: runs, tags: [adds-mcp-server], in: skill, per: server, title: Adds an MCP server to the agent}
  - {fact: orders, tags: [connect-mcp], in: manifest, per: server, title: "Connects to an MCP server at {text}"}
  - fact: contacts
    tags: [mcp]
    without: [local, unknown]
    in: skill
    per: server
    severity: INFO
    safe_host: true
    title: Connects to an MCP server at {subject}

fires: Run `npx -y notes-mcp`.
quiet: Run `npx tsc --noEmit`.
