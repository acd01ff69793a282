code: STR-004
name: missing-frontmatter
severity: CRITICAL
title: The frontmatter is absent or unclosed
why: >
  Clients take a skill's name and description from YAML between two `---` lines. With
  `--target claude-code`, which needs no field, absent frontmatter is a WARNING.
remedy: Start the file with `---`, then `name:` and `description:` lines, then `---`.

check: missing_frontmatter

fires:
  raw: "# Release notes\n"
quiet: "Above the rule.\n\n---\n\nBelow it.\n"
