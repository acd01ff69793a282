"""What the recorded runs in a folder show together."""
