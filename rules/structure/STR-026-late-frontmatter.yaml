code: STR-026
name: late-frontmatter
severity: WARNING
title: The frontmatter does not open on the first line
why: Clients look for `---` at the very start. Claude Code shows the agent the description `---`.
remedy: Make `---` the first line of the file.

check: late_frontmatter

fires:
  raw: "\n---\nname: notes\ndescription: Writes release notes. Use after tagging.\n---\nWrite.\n"
quiet:
  raw: "---\n\nname: notes\ndescription: Writes release notes. Use after tagging.\n---\nWrite.\n"
