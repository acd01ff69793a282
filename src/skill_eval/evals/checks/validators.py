"""Checks written in Python. A test file can name one, but never say where to import it from."""

import copy
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, Literal, TypeVar

from skill_eval.agents.protocol import AgentError
from skill_eval.base.arguments import check_arguments
from skill_eval.base.errors import SkillEvalError
from skill_eval.base.wording import suggestion
from skill_eval.evals.checks.results import BaseCheck, CheckResult, Work

ENTRY_POINTS = "skill_eval.validators"

Function = TypeVar("Function", bound=Callable[..., object])

_registered: dict[str, Callable[..., object]] = {}


@dataclass(frozen=True)
class ValidationResult:
    """What a validator returns. A mapping or another object with these names will do too."""

    passed: bool
    assertions_passed: int = 0
    assertions_total: int = 0
    error_message: str | None = None


def register_validator(name: str) -> Callable[[Function], Function]:
    """Let test files name a function, which is called with `workspace, output_file, **config`."""
    check_arguments(register_validator, {"name": name})

    def register(function: Function) -> Function:
        _registered[name] = function
        return function

    return register


@dataclass(frozen=True, kw_only=True)
class Validator(BaseCheck):
    name: str
    output_file: str = ""  # relative to the workspace
    config: dict[str, Any] = field(default_factory=dict)
    kind: Literal["validator"] = "validator"

    def verify(self) -> None:
        """Raise SkillEvalError if the validator is not installed, or cannot take this config."""
        try:
            signature = inspect.signature(_find(self.name))
            signature.bind(workspace=Path(), output_file=self.output_file, **self.config)
        except TypeError as error:
            advice = "It is given `workspace`, `output_file` and each key of `validator_config`."
            message = f"the validator `{self.name}` cannot be called: {error}. {advice}"
            raise SkillEvalError(message) from None

    def run(self, work: Work) -> CheckResult:
        try:
            output = (work.workspace / self.output_file).resolve()
            if not output.is_relative_to(work.workspace.resolve()):
                raise SkillEvalError(f"{self.output_file} is outside the workspace")
            config = copy.deepcopy(self.config)  # trials share this check
            found = _read_result(
                _find(self.name)(workspace=work.workspace, output_file=self.output_file, **config)
            )
        except (Exception, SystemExit) as error:
            cause = error if isinstance(error, SkillEvalError) else repr(error)
            raise AgentError("check", f"the validator `{self.name}` broke: {cause}") from error
        total = found.assertions_total
        count = f"{found.assertions_passed} of {total} assertions passed" if total else ""
        evidence = ": ".join(filter(None, [count, found.error_message]))
        return self.result(
            found.passed,
            evidence or f"The validator {'passed' if found.passed else 'failed'} it",
            assertions_passed=found.assertions_passed,
            assertions_total=total,
        )


def _read_result(returned: object) -> ValidationResult:
    def get(key: str) -> Any:
        return returned.get(key) if isinstance(returned, Mapping) else getattr(returned, key, None)

    if get("passed") not in (True, False):
        raise SkillEvalError("its result has no `passed` of True or False")
    return ValidationResult(
        bool(get("passed")),
        int(get("assertions_passed") or 0),
        int(get("assertions_total") or 0),
        str(get("error_message") or ""),
    )


def _find(name: str) -> Callable[..., object]:
    if name in _registered:
        return _registered[name]
    installed = entry_points(group=ENTRY_POINTS)
    if name not in installed.names:
        known = sorted({*_registered, *installed.names})
        hint = suggestion(name, known) if known else ""
        advice = f"Install a package that lists it under the entry point `{ENTRY_POINTS}`."
        raise SkillEvalError(f"there is no validator named `{name}`.{hint} {advice}")
    try:
        loaded = installed[name].load()
    except Exception as error:
        message = f"the plug-in `{installed[name].value}` failed to load: {error}."
        raise SkillEvalError(message) from error
    return _registered.setdefault(name, loaded)  # a module registers its own as it is imported
