code: STR-047
name: nested-too-deep
severity: WARNING
title: The skill is nested deeper than its client looks
why: Claude Code and Gemini CLI look one level below a folder of skills, and say nothing of what they miss.
remedy: Move the skill up, or name its folder under `skills` in its plugin's manifest.

check: nested_too_deep

fires: {folder: .claude/skills/writing/notes}
quiet: {folder: .codex/skills/writing/notes}
