"""Models, and the agents that put a task to one."""
