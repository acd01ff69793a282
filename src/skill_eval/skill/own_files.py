"""Recognise the files that this tool writes, which are not part of a skill."""

import codecs
import re

HEAD_BYTES = 1024
RESULT_FILES = {"functional": "benchmark.json", "trigger": "trigger_report.json"}  # in evals/

_BY_PATH = re.compile(
    r"(?:^|/)\.skill-eval/|^evals/(?:(?:baselines|lifecycle)/.*\.(?:json|lock|tmp)$"
    r"|\.?(?:history|benchmark|trigger_report|report)\.(?:json|html)(?:\.[\w.]*(?:lock|tmp))?$)"
)
_REPORT_SUFFIX = re.compile(r"\.(?:jsonl?|sarif|html|xml|md|(txt|log|out))(?:\.\d+\.tmp)?$")
# A report of no skills, or the file that a shell has opened for a report still to come.
BLANK_REPORTS = (b"", b"[]\n", b"[]\r\n")
# These two are compiled on first use, which most audits never reach.
_DOCUMENT_START = (
    rb'(?s)[\[\s]*\{\s*"format_version": \d+,\s*"(?:skill(?:_name|_a_name|Id)"|old": \{\s*"source")'
    rb'|\{.{0,400}?"name": "skill-eval"'
    rb"|(?:<[!?][^>]*>\s*)?<!-- skill-eval report -->"
)
# Text has no room for a marker, so it is known by the ways in which it can open.
_TEXT_START = (
    rb"::(?:error|warning|notice) (?:file|title)=|skill-eval: "
    rb"|(?:PASSED|FAILED) \d+/[A-F] |Score  Grade  |Across the collection \("
    rb"|(?:No skill changed|Skill removed|Config changed) since "
    rb"|Changed, but excluded by the config: |Not compared, as git "
    rb"|(?:.+ \xe2\x86\x92 .+\n\n)?(?:[\d,]+ skills?: |Config changed: |.+  .+\n\n(?:"
    rb"(?:CRITICAL|WARNING|INFO)\[|Score: \d|Suppressed |What (?:changed|it can do)\n"
    rb"|(?:New|Removed) skill: |New since the baseline|No longer found"
    rb"|(?:Changed since|Unchanged since|Saved|No) version |Saved +Fingerprint))"
)


def is_own_output(path: str, head: bytes | None = None) -> bool:
    """Judge by the path inside the skill and, for a report saved under any name, its first bytes.

    A skill could imitate either, so a file that its instructions reach is audited all the same.
    """
    if _BY_PATH.search(path):
        return True
    suffix = _REPORT_SUFFIX.search(path)
    if head is None or not suffix or path.lower().rpartition("/")[2] == "skill.md":
        return False
    start = _TEXT_START if suffix[1] else _DOCUMENT_START
    return head in BLANK_REPORTS or bool(re.match(start, _as_written(head)))


def _as_written(head: bytes) -> bytes:
    """Undo what PowerShell does to output that it saves."""
    if head.startswith(codecs.BOM_UTF16_LE):
        head = head.decode("utf-16", "replace").encode()
    return head.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")


def may_be_report(path: str) -> bool:
    """Whether a file's first bytes could matter to `is_own_output`."""
    return bool(_REPORT_SUFFIX.search(path))
