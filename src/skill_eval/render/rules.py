"""Rules as a list, as an explanation, and as the reference page."""

from collections.abc import Mapping, Sequence
from typing import Any

import yaml

from skill_eval.audit.catalog import read_examples
from skill_eval.audit.rule import Rule
from skill_eval.render.terminal import Style, printable

_OWASP = {
    "LLM01": "Prompt Injection",
    "LLM02": "Sensitive Information Disclosure",
    "LLM03": "Supply Chain",
    "LLM05": "Improper Output Handling",
    "LLM06": "Excessive Agency",
}
_FAMILIES = {"STR": "Structure", "SEC": "Security", "PERM": "Permissions", "COL": "Collections"}
_INTRODUCTION = """\
# Rules

<!-- Generated from rules/ by `make docs`. -->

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
    return [(labels[key], _example(example)) for key, example in read_examples(rule).items()]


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
                fence = "````" if "```" in example else "```"
                lines += ["", f"{label}:", "", f"{fence}text", example, fence]
    return "\n".join(lines) + "\n"
