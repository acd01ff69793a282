code: STR-019
name: xml-in-description
severity: WARNING
title: The description contains an XML tag
why: Descriptions are placed in the system prompt, where a tag can be taken for structure.
remedy: Write it without angle brackets.

check: xml_in_description

fires: {description: Writes <b>release notes</b>. Use when a version is tagged.}
quiet: {description: Writes notes. Use when a release has < 50 and > 5 commits.}
