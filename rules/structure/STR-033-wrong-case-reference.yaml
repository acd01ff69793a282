code: STR-033
name: wrong-case-reference
severity: WARNING
title: A reference differs from its file in letter case
why: It works on macOS and Windows, and fails on Linux.
remedy: Use the file's exact name.

check: wrong_case_reference

fires:
  body: See [the guide](references/guide.md).
  files: {references/Guide.md: Be brief.}
quiet:
  body: See [the guide](references/Guide.md).
  files: {references/Guide.md: Be brief.}
