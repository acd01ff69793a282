"""Deal cases into training, validation and test, so that none gives another away."""
