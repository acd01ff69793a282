"""What a skill's text and code do."""
