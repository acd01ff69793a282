"""Results as text and as machine formats."""
