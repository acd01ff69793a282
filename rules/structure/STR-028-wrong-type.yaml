code: STR-028
name: wrong-type
severity: WARNING
title: A field has the wrong type
why: Clients ignore the field or skip the skill. Brackets make a list, and quotes make `"false"` a string.
remedy: Give the field the type that is named.

check: wrong_type

fires: {frontmatter: "argument-hint: [tag]"}
quiet: {frontmatter: 'argument-hint: "[tag]"'}
