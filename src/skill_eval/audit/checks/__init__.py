"""Checks written in Python. A built-in rule's file names one with `check:`."""

from skill_eval.audit.checks import (
    agent,
    evasion,
    exfiltration,
    fields,
    layout,
    loading,
    references,
    secrets,
    tools,
)
from skill_eval.audit.checks.registry import CHECKS

__all__ = [
    "CHECKS",
    "agent",
    "evasion",
    "exfiltration",
    "fields",
    "layout",
    "loading",
    "references",
    "secrets",
    "tools",
]
