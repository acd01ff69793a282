"""The table of Python checks."""

from skill_eval.audit.rule import Check

CHECKS: dict[str, Check] = {}


def check(function: Check) -> Check:
    CHECKS[function.__name__] = function
    return function
