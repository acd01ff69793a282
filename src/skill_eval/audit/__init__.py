"""Rules, the engine that applies them, policy and score."""
