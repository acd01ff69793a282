"""Find, fetch and read a skill."""
