"""Repairs for the findings that have one right answer. `plan` finds them; `apply` writes them."""
