"""Cases, checks, trials, run records and statistics."""
