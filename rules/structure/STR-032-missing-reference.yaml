code: STR-032
name: missing-reference
severity: WARNING
title: A referenced file is missing
why: The agent is sent to a file that the skill does not ship. Outputs and the project's own files are not counted.
remedy: Add the file, or correct the path.

check: missing_reference

fires: Run `python scripts/collect.py`.
quiet: Save the result as `assets/notes.md`, and read the project's `scripts/release.sh`.
