"""The `claude` agent, which drives the real Claude Code CLI."""
