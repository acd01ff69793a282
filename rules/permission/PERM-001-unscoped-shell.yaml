code: PERM-001
name: unscoped-shell
severity: WARNING
title: The shell is granted without limit
why: "`allowed-tools` restricts nothing. It grants, so every command runs without a prompt."
remedy: Grant only the commands that are needed, as in `Bash(git log:*)`.
owasp: LLM06

check: unscoped_shell

fires: {frontmatter: "allowed-tools: Bash, Read"}
quiet: {frontmatter: "allowed-tools: Read, Bash(git log:*)"}
