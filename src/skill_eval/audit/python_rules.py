"""Rules written in Python, which installed packages add through an entry point."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.metadata import entry_points
from typing import Any

from skill_eval.audit.results.findings import CATEGORIES, Severity
from skill_eval.audit.rule import ENTRY_POINT_GROUP, Check, Hit, Inspection, Rule
from skill_eval.base.errors import ConfigError
from skill_eval.skill.folder import KINDS


@dataclass(frozen=True)
class SkillView:
    """What a Python rule is shown of a skill."""

    name: str
    description: str
    frontmatter: Mapping[str, Any]
    body: str
    files: Mapping[str, str]  # the text of each file in scope, by relative path


@dataclass(frozen=True)
class Problem:
    """What a Python rule reports. Problems with the same message make one finding."""

    message: str
    path: str | None = None  # SKILL.md if left out
    line: int | None = None


@dataclass(frozen=True)
class PythonRule:
    code: str
    name: str
    why: str
    remedy: str
    check: Callable[[SkillView], Iterable[Problem]]
    severity: Severity = Severity.WARNING
    category: str = "QUALITY"
    applies_to: tuple[str, ...] = ("skill",)  # with "plugin", it is shown a plugin's files too


@cache
def installed_rules() -> tuple[Rule, ...]:
    rules: list[Rule] = []
    for entry in entry_points(group=ENTRY_POINT_GROUP):
        try:
            loaded = entry.load()
            rules += map(_adapt, [loaded] if isinstance(loaded, PythonRule) else loaded)
        except Exception as error:
            advice = "It should name a PythonRule, or a list of them."
            raise ConfigError(
                f"the plug-in `{entry.value}` failed to load: {error}. {advice}"
            ) from error
    return tuple(rules)


@dataclass(frozen=True)
class _PluginCheck:
    rule: PythonRule

    def __call__(self, inspection: Inspection) -> Iterator[Hit]:
        for problem in self.rule.check(_view(inspection)):
            path = problem.path or inspection.skill.manifest_name
            document = inspection.facts.documents.get(path)
            place = document.line_span(problem.line) if document and problem.line else path
            yield Hit(place, problem.message, subject=problem.message)

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker process looks the rule up, as a lambda or closure cannot be sent to it."""
        return _installed_check, (self.rule.code, self.rule.name)


def _installed_check(code: str, name: str) -> Check | None:
    return next(rule.check for rule in installed_rules() if (rule.code, rule.name) == (code, name))


def _adapt(rule: PythonRule) -> Rule:
    if rule.category not in CATEGORIES:
        raise ValueError(f"its category is not one of {', '.join(CATEGORIES)}")
    if not rule.applies_to or not set(rule.applies_to) <= set(KINDS):
        raise ValueError(f"its applies_to is not a tuple of {' and '.join(KINDS)}")
    severity, check = Severity(rule.severity), _PluginCheck(rule)
    about = rule.code, rule.name, rule.category, severity, rule.name, rule.why, rule.remedy
    return Rule(*about, check, applies_to=tuple(rule.applies_to))


def _view(inspection: Inspection) -> SkillView:
    skill = inspection.skill
    fields = {key: field.value.to_python() for key, field in skill.frontmatter.fields.items()}
    files = {path: document.text for path, document in inspection.facts.documents.items()}
    return SkillView(skill.name, skill.description, fields, skill.body, files)
