"""Codex, Gemini CLI and OpenCode, each of which reaches its model through a relay of ours."""
