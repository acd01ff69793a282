code: STR-044
name: empty-body
severity: INFO
title: The skill has no instructions
why: Loading it gives the agent nothing beyond the description that it has already seen.
remedy: Write the steps below the frontmatter.

check: empty_body

fires:
  raw: "---\nname: notes\ndescription: Writes release notes. Use after tagging.\n---\n"
quiet: Write the notes.
