"""The public API for installed packages that add rules, agents or validators."""

from typing import TYPE_CHECKING, Any

from skill_eval.agents.protocol import (
    Agent,
    AgentError,
    AgentSettings,
    CostLimitError,
    Model,
    StagedSkill,
    Task,
    ToolCall,
    Transcript,
    Usage,
)
from skill_eval.audit.python_rules import Problem, PythonRule, SkillView

if TYPE_CHECKING:
    from skill_eval.evals.checks import ValidationResult, register_validator

__all__ = [
    "Agent",
    "AgentError",
    "AgentSettings",
    "CostLimitError",
    "Model",
    "Problem",
    "PythonRule",
    "SkillView",
    "StagedSkill",
    "Task",
    "ToolCall",
    "Transcript",
    "Usage",
    "ValidationResult",
    "register_validator",
]


def __getattr__(name: str) -> Any:
    """The checks load on first use, since an audit imports this module for any Python rule."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from skill_eval.evals import checks

    return getattr(checks, name)
