"""Upload a skill, audit it and optimise it."""
