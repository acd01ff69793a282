code: POL-005
name: missing-required-field
severity: CRITICAL
category: STRUCTURE
title: The frontmatter lacks a field that the policy requires
why: A policy's `required_fields` lists the keys that every skill must fill in.
remedy: Add the field, with a value.

check: missing_required_field

fires:
  policy: {required_fields: [metadata.owner]}
  frontmatter: "metadata: {team: docs}"
quiet:
  policy: {required_fields: [metadata.owner]}
  frontmatter: "metadata: {owner: docs}"
