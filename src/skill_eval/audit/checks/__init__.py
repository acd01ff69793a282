"""Checks written in Python. A built-in rule's file names one with `check:`."""

from skill_eval.audit.checks import (  # noqa: F401 - importing them fills CHECKS
    agent,
    evasion,
    exfiltration,
    fields,
    imports,
    layout,
    loading,
    placement,
    plugins,
    policy,
    references,
    secrets,
    tools,
    variables,
)
from skill_eval.audit.rule import CHECKS

__all__ = ["CHECKS"]
