"""Rules, the engine that applies them, rulings and score."""
