"""An audit, and what it is made of, in every format."""
