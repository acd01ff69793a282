"""A policy: the hosts, sources, packages and tools that skills may use, and the fields they need.

The rules that hold a skill to one are in `checks/policy/`.
"""

POLICY_RULES = frozenset(f"POL-00{number}" for number in range(1, 7))
POLICY_KEYS = ("hosts", "sources", "packages", "tools", "required_fields")
