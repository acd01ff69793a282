"""Rules as a list, as an explanation and as the reference page, and how their examples fared."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import yaml

from skill_eval.audit.rule import Rule
from skill_eval.audit.rule_examples import Tried, read_examples
from skill_eval.facts.model import KINDS
from skill_eval.facts.tags import tag_groups
from skill_eval.render.backends.terminal import Style, printable

_OWASP = {
    "LLM01": "Prompt Injection",
    "LLM02": "Sensitive Information Disclosure",
    "LLM03": "Supply Chain",
    "LLM05": "Improper Output Handling",
    "LLM06": "Excessive Agency",
}
_FAMILIES = {
    "STR": "Structure",
    "SEC": "Security",
    "PERM": "Permissions",
    "COL": "Collections",
    "POL": "Policy",
    "REV": "A model's review",
}
_INTRODUCTION = """\
# Rules

<!-- Generated from rules/ and facts/tables/data/tags.yaml by `make docs`. -->

`skill-eval rules CODE` prints any entry below. The severity is the usual one, and an entry says
when it differs. With `--target`, whatever that client refuses is CRITICAL. OWASP codes are from
the Top 10 for LLM Applications, 2025.

An example is the body of SKILL.md, or a list of the parts of a skill that matter. Marks such as
`{{alnum:36}}` stand for generated text, as [writing rules](writing-rules.md#examples) explains.
"""


class _BlockDumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", data, "|" if "\n" in data else None)


_BlockDumper.add_representer(str, _BlockDumper.represent_str)


def _example(example: Mapping[str, Any]) -> str:
    if list(example) == ["body"]:
        return str(example["body"]).rstrip()
    return yaml.dump(
        dict(example), Dumper=_BlockDumper, allow_unicode=True, sort_keys=False, width=200
    ).rstrip()


def _examples(rule: Rule) -> list[tuple[str, str]]:
    labels = {"fires": "Reported", "quiet": "Not reported"}
    return [(labels[each.kind], _example(each.as_written)) for each in read_examples(rule)]


def _owasp(rule: Rule) -> str:
    return f", OWASP {rule.owasp} {_OWASP.get(rule.owasp, '')}".rstrip() if rule.owasp else ""


def rule_to_dict(rule: Rule) -> dict[str, Any]:
    keys = ("code", "name", "category", "severity", "title", "why", "remedy", "owasp")
    return {key: getattr(rule, key) for key in keys}


def rule_list(rules: Sequence[Rule], style: Style) -> str:
    return "".join(
        f"{style(f'{rule.code:<9}', 'bold')} {rule.severity:<8}  "
        f"{printable(rule.name):<24}  {printable(rule.title)}\n"
        for rule in rules
    )


def rule_explanation(rule: Rule, style: Style) -> str:
    parts = [
        f"{style(rule.code, 'bold')} {printable(rule.name)} ({rule.severity}{_owasp(rule)})",
        style(printable(rule.title), "bold"),
        style.wrap(printable(rule.why), 0),
    ]
    if rule.remedy:
        parts.append(f"{style('Fix:', 'cyan')} {style.wrap(printable(rule.remedy), 5)}")
    for label, example in _examples(rule):
        indented = "\n".join(f"    {printable(line)}" for line in example.split("\n"))
        parts.append(f"{style(label + ':', 'cyan')}\n{indented}")
    return "\n\n".join(parts) + "\n"


def rule_reference(rules: Sequence[Rule]) -> str:
    prefixes = dict.fromkeys([*_FAMILIES, *(rule.code.partition("-")[0] for rule in rules)])
    families = {
        prefix: [rule for rule in rules if rule.code.partition("-")[0] == prefix]
        for prefix in prefixes
    }
    lines = [_INTRODUCTION, "| Code | Name | Severity | Finds |", "|---|---|---|---|"]
    for rule in (rule for family in families.values() for rule in family):
        link = f"[{rule.code}](#{rule.code.lower()})"
        lines.append(f"| {link} | {rule.name} | {rule.severity} | {rule.title} |")
    for prefix, family in families.items():
        lines += ["", f"## {_FAMILIES.get(prefix, prefix)}"] if family else []
        for rule in family:
            lines += [
                "",
                f"### {rule.code}",
                "",
                f"**{rule.title}** (`{rule.name}`, {rule.severity}{_owasp(rule)})",
            ]
            lines += ["", rule.why, "", f"Fix: {rule.remedy}"]
            for label, example in _examples(rule):
                fence = max(["``", *re.findall("`+", example)], key=len) + "`"
                lines += ["", f"{label}:", "", f"{fence}text", example, fence]
    return "\n".join(lines) + "\n"


def tag_reference() -> str:
    lines = ["", "## Facts and tags", "", "These are what a rule file's `match` can ask for.", ""]
    lines += ["| Fact | Subject |", "|---|---|"]
    lines += [f"| `{kind}` | {subject} |" for kind, subject in KINDS.items()]
    lines += ["", "| Of | Tag | Meaning |", "|---|---|---|"]
    for kinds, tags in tag_groups():
        of = "any fact" if kinds == list(KINDS) else ", ".join(f"`{kind}`" for kind in kinds)
        lines += [f"| {of} | `{tag}` | {meaning} |" for tag, meaning in tags.items()]
    return "\n".join(lines) + "\n"


def tried_to_dict(tried: Sequence[Tried], untested: Sequence[Rule]) -> dict[str, Any]:
    examples = [
        {
            "code": each.example.rule.code,
            "kind": each.example.kind,
            "path": each.example.file.path,
            "line": each.example.file.line_of(each.example.node),
            "holds": each.holds,
            "findings": [finding.title for finding in each.findings],
        }
        for each in tried
    ]
    return {
        "passed": all(each.holds for each in tried),
        "examples": examples,
        "without_examples": [rule.code for rule in untested],
    }


def tried_text(tried: Sequence[Tried], untested: Sequence[Rule], style: Style) -> str:
    lines = []
    for each in tried:
        rule, kind, file, node = each.example
        verdict = style("ok    ", "green") if each.holds else style("FAILED", "red")
        lines.append(f"{verdict} {rule.code} {kind}  {printable(file.path)}:{file.line_of(node)}")
        if not each.holds:
            said = [f"It reported: {f.title}" for f in each.findings] or ["It reported nothing."]
            lines += [f"       {printable(line)}" for line in said]
    if untested:
        lines.append(f"No examples: {', '.join(rule.code for rule in untested)}")
    lines.append(f"{sum(each.holds for each in tried)} of {len(tried)} examples hold.")
    return "\n".join(lines) + "\n"
