code: STR-040
name: listing-cut
severity: WARNING
title: The listing cuts the description short
why: The agent never sees the end of an overlong description and `when_to_use`.
remedy: Shorten them, and put the main use first.

check: listing_cut

fires: {frontmatter: "when_to_use: {{repeat:1500}}"}
quiet: {frontmatter: "when_to_use: {{repeat:1000}}"}
