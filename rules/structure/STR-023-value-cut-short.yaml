code: STR-023
name: value-cut-short
severity: WARNING
title: A value is silently cut short
why: >
  In an unquoted value, ` #` starts a comment, a first word with `&` is dropped as an anchor, and
  Claude Code stops at `---`, even inside quotes.
remedy: Put the whole value in quotes, and write a dash in another way than `---`.

check: value_cut_short

fires: {description: "Posts release notes to the #releases channel. Use after tagging."}
quiet: {description: "Writes release notes for C# projects. Use after tagging."}
