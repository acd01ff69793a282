code: STR-031
name: unsupported-key
severity: INFO
title: The target does not read this field
why: With `--target`, a field that only other clients read has no effect.
remedy: Remove the field, or move it under `metadata`.

check: unsupported_key

fires: {frontmatter: "user-invocable: false", target: claude-ai}
quiet: {frontmatter: "user-invocable: false", target: claude-code}
