code: STR-046
name: restricted-yaml
severity: CRITICAL
title: The frontmatter uses YAML that the specification's validator refuses
why: skills-ref reads no brackets, braces, anchors or tags. This is reported only with `--target spec`.
remedy: Write one item or key to a line, or put the value in quotes.

check: restricted_yaml

fires: {frontmatter: "metadata: {team: docs}", target: spec}
quiet: {frontmatter: "metadata:\n  team: '[docs]'", target: spec}
