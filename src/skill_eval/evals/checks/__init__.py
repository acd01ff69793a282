"""What an agent's work is held to. Every check but `Criterion` can `run` without a model."""

from skill_eval.evals.checks.actions import CreatesFile, ToolOrder, ToolPattern, UsesTool
from skill_eval.evals.checks.concepts import Concepts, Security
from skill_eval.evals.checks.criterion import Criterion
from skill_eval.evals.checks.grammar import AnyOf, parse_assertion
from skill_eval.evals.checks.results import Work
from skill_eval.evals.checks.text import Contains, HasLines, Matches, ValidJson
from skill_eval.evals.checks.validators import ValidationResult, Validator, register_validator

Check = (
    Contains
    | Matches
    | ValidJson
    | HasLines
    | CreatesFile
    | UsesTool
    | ToolOrder
    | AnyOf
    | Concepts
    | Security
    | Validator
    | Criterion
)

__all__ = [
    "AnyOf",
    "Check",
    "Concepts",
    "Contains",
    "CreatesFile",
    "Criterion",
    "HasLines",
    "Matches",
    "Security",
    "ToolOrder",
    "ToolPattern",
    "UsesTool",
    "ValidJson",
    "ValidationResult",
    "Validator",
    "Work",
    "parse_assertion",
    "register_validator",
]
