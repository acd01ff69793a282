"""Follow values through code, and record its effects."""
