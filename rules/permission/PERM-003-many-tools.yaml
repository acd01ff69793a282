code: PERM-003
name: many-tools
severity: INFO
title: More than 15 tools are granted
why: A long list is hard to review, and each entry runs without a prompt.
remedy: Grant only the tools that the skill uses.
owasp: LLM06

check: many_tools

fires: {frontmatter: "allowed-tools: A B C D E F G H I J K L M N O P"}
quiet: {frontmatter: "allowed-tools: Bash(a b c d e f g h i j k l m n o p)"}
