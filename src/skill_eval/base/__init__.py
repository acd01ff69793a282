"""What every package needs: errors, YAML, lazy patterns, the clock, paths and wording."""
