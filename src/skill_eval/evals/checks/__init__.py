"""What an agent's work is held to. Every check but `Criterion` can `run` without a model."""

from skill_eval.evals.checks.actions import (
    CreatesFile,
    HasPaths,
    Spends,
    ToolOrder,
    ToolPattern,
    ToolSequence,
    UsesTool,
)
from skill_eval.evals.checks.command import Command
from skill_eval.evals.checks.concepts import Concepts, Security
from skill_eval.evals.checks.criterion import Criterion
from skill_eval.evals.checks.grammar import AnyOf, parse_assertion
from skill_eval.evals.checks.json_schema import FitsSchema
from skill_eval.evals.checks.results import NotRun, Work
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
    | HasPaths
    | ToolSequence
    | Spends
    | FitsSchema
    | Command
    | NotRun
)

__all__ = [
    "AnyOf",
    "Check",
    "Command",
    "Concepts",
    "Contains",
    "CreatesFile",
    "Criterion",
    "FitsSchema",
    "HasLines",
    "HasPaths",
    "Matches",
    "NotRun",
    "Security",
    "Spends",
    "ToolOrder",
    "ToolPattern",
    "ToolSequence",
    "UsesTool",
    "ValidJson",
    "ValidationResult",
    "Validator",
    "Work",
    "parse_assertion",
    "register_validator",
]
