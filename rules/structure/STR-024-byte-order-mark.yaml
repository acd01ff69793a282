code: STR-024
name: byte-order-mark
severity: WARNING
title: SKILL.md starts with a byte-order mark (BOM)
why: The invisible mark comes before the opening `---`, so some clients find no frontmatter.
remedy: Save the file as UTF-8 without a BOM.

check: byte_order_mark

fires: {encoding: utf-8-sig}
quiet: {newline: "\r\n"}
