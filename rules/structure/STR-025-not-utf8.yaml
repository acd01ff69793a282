code: STR-025
name: not-utf8
severity: WARNING
title: SKILL.md is not saved as UTF-8
why: >
  Clients read UTF-8. A legacy code page is garbled or refused, and in UTF-16, which is CRITICAL,
  they find no frontmatter at all.
remedy: Save the file as UTF-8, with LF or CRLF line ends.

check: not_utf8

fires: {body: Write a résumé of the release., encoding: cp1252}
quiet: Write a résumé of the release.
