code: STR-030
name: duplicate-key
severity: WARNING
title: A key is set twice
why: Some clients keep only the last value, and others refuse the whole file.
remedy: Keep one of the two.

check: duplicate_key

fires: {frontmatter: "description: A second description that replaces the first."}
quiet: {frontmatter: "metadata: {description: Nested, so it is another key.}"}
