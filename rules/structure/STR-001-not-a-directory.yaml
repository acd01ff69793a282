code: STR-001
name: not-a-directory
severity: CRITICAL
title: The path is not a skill
why: An audit needs a skill folder, a file inside one, or a folder to search.
remedy: Check the path.
