"""A linter, security scanner and CI gate for Agent Skills. These names are the public API."""

from typing import TYPE_CHECKING

# Loading the `audit` package first lets the function of the same name take its place for good.
import skill_eval.audit.results.result  # noqa: F401
from skill_eval.api import audit, audit_all, review_skills
from skill_eval.audit.results.findings import Capability, Finding, Location, Severity
from skill_eval.audit.results.result import AuditResult, Coverage
from skill_eval.base.errors import ConfigError, SkillEvalError, SourceError

if TYPE_CHECKING:
    from skill_eval.async_api import (
        Evaluation,
        Improvement,
        evaluate_skill,
        generate_skill,
        generate_tests,
        optimize_skill,
        refine_skill,
    )

__version__ = "0.1.0"

__all__ = [
    "AuditResult",
    "Capability",
    "ConfigError",
    "Coverage",
    "Evaluation",
    "Finding",
    "Improvement",
    "Location",
    "Severity",
    "SkillEvalError",
    "SourceError",
    "__version__",
    "audit",
    "audit_all",
    "evaluate_skill",
    "generate_skill",
    "generate_tests",
    "optimize_skill",
    "refine_skill",
    "review_skills",
]

if not TYPE_CHECKING:  # to which it would make every misspelt name look real

    def __getattr__(name: str) -> object:
        """The names that are not loaded yet are those which call models."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from skill_eval import async_api

        return getattr(async_api, name)
