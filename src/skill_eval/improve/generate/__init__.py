"""`generate`: write a skill from a task, a trace or a tool."""
