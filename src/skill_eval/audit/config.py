"""`.skilleval.yaml`: finding it, and reading it strictly."""

import os
import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from skill_eval.audit.catalog import read_code, read_rule_folder, standard_rules, with_rules
from skill_eval.audit.downloads import why_no_approval
from skill_eval.audit.matching import Match, TextClause, Wording, read_pattern
from skill_eval.audit.policy.files import CONFIG_NAMES, CONFIG_VERSION, TOP_KEYS, policies_in
from skill_eval.audit.results.findings import Severity
from skill_eval.audit.rule import Rule
from skill_eval.audit.yaml_file import YamlFile
from skill_eval.base.globs import matches_config_glob
from skill_eval.base.local_paths import relative_path
from skill_eval.base.wording import suggestion
from skill_eval.base.yamlio import Node
from skill_eval.skill.clients import clients

if TYPE_CHECKING:
    from skill_eval.audit.policy.model import Policy

AUDIT_KEYS = (
    "ignore",
    "severity_overrides",
    "safe_domains",
    "approved_downloads",
    "min_score",
    "custom_rules",
    "exclude",
    "rule_dirs",
    "target",
)
CUSTOM_RULE_KEYS = ("code", "pattern", "severity", "message", "file_pattern")
_MAX_LEVELS = 20


class Config(NamedTuple):
    rules: tuple[Rule, ...]
    path: str | None = None
    ignore: tuple[str, ...] = ()
    severity_overrides: Mapping[str, Severity] = {}
    safe_domains: tuple[str, ...] = ()
    approved_downloads: tuple[str, ...] = ()
    min_score: int = 0
    exclude: tuple[str, ...] = ()
    target: str | None = None
    policies: tuple["Policy", ...] = ()  # its own. In a job, all that are in force

    def excludes(self, path: str, below: str | None = None) -> bool:
        """Whether a path or a folder above it is excluded. Folders down to `below` do not count."""
        if not self.exclude or not self.path:
            return False
        base = os.path.dirname(self.path)
        parts = relative_path(path, base).split(os.sep)
        is_inside = below is not None and relative_path(below, base) != "."
        first = len(relative_path(below, base).split(os.sep)) if below and is_inside else 0
        return any(
            matches_config_glob(glob, "/".join(parts[: index + 1]))
            for index in range(first, len(parts))
            if parts[index] not in (".", "..")
            for glob in self.exclude
        )


def default_config() -> Config:
    return Config(standard_rules())


def config_in(folder: str) -> str | None:
    return next(filter(os.path.lexists, (os.path.join(folder, n) for n in CONFIG_NAMES)), None)


def find_config(folder: str, look_in: Callable[[str], str | None] = config_in) -> str | None:
    """The nearest config file, from a folder upward."""
    for _ in range(_MAX_LEVELS):
        if path := look_in(folder):
            return path
        folder, name = os.path.split(folder)
        if not name:
            break
    return None


def unknown_rule(selector: str, rules: tuple[Rule, ...]) -> str | None:
    """An error message, if a selector names no rule."""
    if any(rule.is_named(selector) for rule in rules):
        return None
    names = [word for rule in rules for word in (rule.code, rule.name)]
    padded = re.sub(r"-?(\d{1,3})$", lambda digits: f"-{digits[1]:0>3}", selector)
    advice = suggestion(padded, names) or " See `skill-eval rules`."
    return f"no rule is called `{selector}`.{advice}"


def read_config(path: str) -> Config:
    file = YamlFile(os.path.abspath(path))
    file.check_version(CONFIG_VERSION)
    for key, _ in file.root.pairs():
        if key.text in AUDIT_KEYS:
            file.fail(key, f"unknown key `{key.text}` at the top level. Indent it under `audit:`.")
    policies = policies_in(file)
    section = file.mapping(file.root, "the config", TOP_KEYS).get("audit")
    keys = file.mapping(section, "`audit`", AUDIT_KEYS) if section else {}

    rules = _read_rules(file, keys)
    overrides = keys.get("severity_overrides")
    severities = file.mapping(overrides, "`severity_overrides`", None) if overrides else {}
    selectors = [*file.items(keys.get("ignore"), "`ignore`")]
    for node in [*selectors, *(key for key, _ in (overrides.pairs() if overrides else ()))]:
        if message := unknown_rule(file.string(node, "a rule's code"), rules):
            file.fail(node, message)
    for node in file.items(keys.get("approved_downloads"), "`approved_downloads`"):
        if message := why_no_approval(file.string(node, "an approved download")):
            file.fail(node, message)
    minimum = keys.get("min_score")
    return Config(
        rules=rules,
        path=file.path,
        ignore=tuple(node.text for node in selectors),
        severity_overrides={
            code: file.severity(node, "a severity") for code, node in severities.items()
        },
        safe_domains=file.strings(keys.get("safe_domains"), "`safe_domains`"),
        approved_downloads=file.strings(keys.get("approved_downloads"), "`approved_downloads`"),
        min_score=file.integer(minimum, "`min_score`", 0, 100) if minimum else 0,
        exclude=file.strings(keys.get("exclude"), "`exclude`"),
        target=file.choice(keys.get("target"), "`target`", clients()) or None,
        policies=policies,
    )


def _read_rules(file: YamlFile, keys: dict[str, Node]) -> tuple[Rule, ...]:
    rules = standard_rules()
    for node in file.items(keys.get("rule_dirs"), "`rule_dirs`"):
        folder = os.path.join(os.path.dirname(file.path), file.string(node, "a rule folder"))
        if not os.path.isdir(folder):
            file.fail(node, f"`{node.text}` is not a folder. Give its path from this file.")
        rules = with_rules(rules, read_rule_folder(folder), folder)
    taken = {rule.code.upper() for rule in rules}
    for node in file.items(keys.get("custom_rules"), "`custom_rules`"):
        rule = _read_custom_rule(file, node)
        if rule.code.upper() in taken:
            file.fail(node, f"the code {rule.code} is taken. Use one such as TEAM-001.")
        rules = (*rules, rule)
    return rules


def _read_custom_rule(file: YamlFile, node: Node) -> Rule:
    keys = file.mapping(node, "a custom rule", CUSTOM_RULE_KEYS, required=("code", "pattern"))
    code, pattern = read_code(file, keys["code"]), read_pattern(file, keys["pattern"], "`pattern`")
    files = (file.string(keys.get("file_pattern"), "`file_pattern`", "*"),)
    severity = keys.get("severity")
    return Rule(
        code=code,
        name=code.lower(),
        category="QUALITY",
        severity=file.severity(severity, "`severity`") if severity else Severity.WARNING,
        title=file.string(keys.get("message"), "`message`") or f"Text matches `{pattern.source}`",
        why=f"A custom rule in {os.path.basename(file.path)} forbids `{pattern.source}`.",
        remedy="",
        check=Match([TextClause(pattern, (), files, None, Wording())]),
    )
