"""The rounds of edits that `optimize` and `generate` share."""
