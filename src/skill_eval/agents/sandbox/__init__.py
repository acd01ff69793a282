"""Run commands apart from the user, and leave no process behind."""
