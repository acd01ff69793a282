"""The `api` agent, which calls a provider and runs its own tools."""
