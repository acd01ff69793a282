"""What is installed, what was approved, and how the two differ."""
