"""What an update newly does: `diff` and `audit --since`."""
