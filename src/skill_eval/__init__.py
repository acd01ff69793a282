"""A linter, security scanner and CI gate for Agent Skills. These names are the public API."""

# Loading the `audit` package first lets the function of the same name take its place for good.
import skill_eval.audit.results  # noqa: F401
from skill_eval.api import audit, audit_all
from skill_eval.audit.results import AuditResult, Capability, Coverage, Finding, Location, Severity
from skill_eval.errors import ConfigError, SkillEvalError, SourceError

__version__ = "0.1.0"

__all__ = [
    "AuditResult",
    "Capability",
    "ConfigError",
    "Coverage",
    "Finding",
    "Location",
    "Severity",
    "SkillEvalError",
    "SourceError",
    "__version__",
    "audit",
    "audit_all",
]
