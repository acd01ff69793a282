code: STR-029
name: misspelt-key
severity: WARNING
title: A key is misspelt
why: Clients ignore a key that they do not know, so the setting has no effect.
remedy: Correct the key.

check: misspelt_key

fires: {frontmatter: "user-invokable: false"}
quiet: {frontmatter: "version: 1.2.0"}
