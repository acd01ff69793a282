"""Load rules from their files."""

import os
import re
import warnings
from contextlib import suppress
from functools import cache
from pathlib import Path

from skill_eval.audit.checks import CHECKS
from skill_eval.audit.matching import (
    FactClause,
    FactFilter,
    Match,
    Pattern,
    TextClause,
    Wording,
    read_match,
)
from skill_eval.audit.results.findings import CATEGORIES, SECURITY_CATEGORIES, Severity
from skill_eval.audit.rule import ENTRY_POINT_GROUP, Check, Rule
from skill_eval.audit.yaml_file import YamlFile
from skill_eval.base import prepared, tagged_json
from skill_eval.base.errors import ConfigError
from skill_eval.base.installation import distributions, rules_folder
from skill_eval.base.yamlio import Node
from skill_eval.skill.folder import KINDS

RULE_FORMAT_VERSION = 1

_REQUIRED = ("code", "name", "severity", "why", "remedy")
_OPTIONAL = ("version", "category", "title", "owasp", "applies_to", "match", "check")
_KEYS = (*_REQUIRED, *_OPTIONAL, "fires", "quiet")


@cache
def builtin_rules() -> tuple[Rule, ...]:
    folder = rules_folder()
    if (packed := prepared.read("rules")) is None:
        return read_rule_folder(folder, builtin=True)
    kinds = Rule, Severity, Match, FactClause, TextClause, FactFilter, Pattern, Wording
    rules = tagged_json.loads(
        packed, {**tagged_json.builders(*kinds), "function": CHECKS.__getitem__}
    )
    return tuple(rule._replace(path=os.path.join(folder, *rule.path)) for rule in rules)


def packed_rules() -> str:
    """For a wheel, whose folder is not known yet, with each path as the names below that."""
    top = Path(rules_folder())
    inner = [(rule, Path(str(rule.path)).relative_to(top).parts) for rule in builtin_rules()]
    return tagged_json.dumps([rule._replace(path=path) for rule, path in inner])  # type: ignore[arg-type]


@cache
def standard_rules() -> tuple[Rule, ...]:
    """The built-in rules, and those that installed packages add."""
    if not _has_plugins():
        return builtin_rules()
    from skill_eval.audit.python_rules import installed_rules

    return with_rules(builtin_rules(), installed_rules(), "an installed plug-in")


def _has_plugins() -> bool:
    """Look for the group by hand first: importing importlib.metadata would slow every start."""
    for folder in distributions():
        with suppress(OSError), open(os.path.join(folder, "entry_points.txt"), "rb") as file:
            if ENTRY_POINT_GROUP.encode() in file.read():
                return True
    return False


def with_rules(rules: tuple[Rule, ...], more: tuple[Rule, ...], origin: str) -> tuple[Rule, ...]:
    codes = {rule.code.upper() for rule in rules}
    for rule in more:
        if rule.code.upper() in codes:
            raise ConfigError(f"{origin}: the code {rule.code} is taken. Give the rule another.")
    return (*rules, *more)


def read_rule_folder(folder: str, builtin: bool = False) -> tuple[Rule, ...]:
    rules: tuple[Rule, ...] = ()
    for parent, folders, names in sorted(os.walk(folder, onerror=_refuse_folder)):
        for link in filter(os.path.islink, (os.path.join(parent, name) for name in folders)):
            warnings.warn(
                f"{link} is a link, and is not read. Add it to `rule_dirs`.", stacklevel=1
            )
        for name in sorted(name for name in names if name.lower().endswith((".yaml", ".yml"))):
            path = os.path.join(parent, name)
            # The examples end a built-in file, and are a third of what there is to parse.
            rule = _read_rule(YamlFile(path, until="\nfires:" if builtin else None), builtin)
            rules = (*rules, rule) if builtin else with_rules(rules, (rule,), path)
    if not rules:
        warnings.warn(f"{folder} holds no rule: no file in it ends in .yaml or .yml.", stacklevel=1)
    return tuple(sorted(rules, key=lambda rule: rule.code))


def _refuse_folder(error: OSError) -> None:
    raise ConfigError(f"{error.filename}: cannot be read: {error.strerror}")


def read_code(file: YamlFile, node: Node) -> str:
    code = file.string(node, "`code`")
    if not re.fullmatch(r"[A-Za-z][\w.-]{0,40}", code):
        file.fail(node, f"`{code}` cannot be a rule's code. Use one such as TEAM-001.")
    return code


def _read_rule(file: YamlFile, builtin: bool) -> Rule:
    file.check_version(RULE_FORMAT_VERSION)
    keys = file.mapping(file.root, "a rule", _KEYS, _REQUIRED)
    name, why, remedy, title, owasp = (
        file.string(keys.get(key), f"`{key}`").strip()
        for key in ("name", "why", "remedy", "title", "owasp")
    )
    check: Check | None
    if "match" in keys:
        check = read_match(file, keys["match"], builtin)
    elif builtin:
        check = CHECKS.get(file.choice(keys.get("check"), "`check`", CHECKS))
    else:
        advice = "Add `match`. A rule in Python is installed as a plug-in, not named in a file."
        file.fail(keys.get("check", file.root), f"this rule has nothing to match. {advice}")
    folder = os.path.basename(os.path.dirname(file.path)).upper()
    category = folder if folder in CATEGORIES else "STRUCTURE" if builtin else "QUALITY"
    category = file.choice(keys.get("category"), "`category`", CATEGORIES) or category
    listed = file.items(keys.get("applies_to"), "`applies_to`")
    usual = KINDS if category in SECURITY_CATEGORIES else ("skill",)
    return Rule(
        code=read_code(file, keys["code"]),
        name=name,
        category=category,
        severity=file.severity(keys["severity"], "`severity`"),
        title=title or name.replace("-", " ").capitalize(),
        why=why,
        remedy=remedy,
        check=check,
        owasp=owasp or None,
        path=file.path,
        applies_to=tuple(file.choice(item, "`applies_to`", KINDS) for item in listed) or usual,
    )
