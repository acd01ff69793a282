"""Recognise the files that this tool writes, which are not part of a skill."""

import re

HEAD_BYTES = 1024

_BY_PATH = re.compile(
    r"(?:^|/)\.skill-eval/|^evals/(?:(?:baselines|lifecycle)/.*\.(?:json|lock|tmp)$"
    r"|\.?(?:history|benchmark|trigger_report|report)\.(?:json|html)(?:\.[\w.]*(?:lock|tmp))?$)"
)
_REPORT_SUFFIX = re.compile(r"\.(?:jsonl?|sarif|html|xml|md)$")
_REPORT_START = re.compile(
    rb'\A[\[\s]*\{\s*"format_version": \d+,\s*"skill_name"'
    rb'|\A\{.{0,400}?"name": "skill-eval"'
    rb"|\A(?:<[!?][^>]*>\s*)?<!-- skill-eval report -->",
    re.DOTALL,
)


def is_own_output(path: str, head: bytes = b"") -> bool:
    """Judge by the path inside the skill and, for a report saved under any name, its first bytes.

    A skill could imitate either, so a file that its instructions reach is audited all the same.
    """
    if _BY_PATH.search(path):
        return True
    is_report = _REPORT_SUFFIX.search(path) and path.lower() != "skill.md"
    return bool(is_report and _REPORT_START.match(head))
