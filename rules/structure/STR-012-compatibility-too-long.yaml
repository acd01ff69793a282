code: STR-012
name: compatibility-too-long
severity: WARNING
title: "`compatibility` is over 500 characters"
why: Clients that enforce the limit skip the skill.
remedy: List the requirements only, and move the rest to the body.

check: compatibility_too_long

fires: {frontmatter: "compatibility: {{repeat:501}}"}
quiet: {frontmatter: "compatibility: Needs git."}
