"""Recognise what this tool writes, by its place and its first bytes."""

import codecs
import re

HEAD_BYTES = 2048
MARKER = "<!-- skill-eval report -->"
RESULT_FILES = {"functional": "benchmark.json", "trigger": "trigger_report.json"}  # in evals/
# A report of no skills, or the file that a shell has opened for a report still to come.
BLANK_REPORTS = (b"", b"[]\n", b"[]\r\n")

# These patterns are compiled on first use, which most audits never reach.
_OWN_FOLDER = r"(?:^|/)\.skill-eval/"
_OWN_PLACE = (
    r"evals/(?:(?:baselines|lifecycle)/.*\.json"
    r"|trigger_report(?:\.[a-z\d_+-]+){2,}\.json"  # of one agent and model among several
    r"|(?:history|benchmark|trigger_report|report)(?:\.skill-eval)*\.(?:json|html))"
)
_TEMPORARY = r"(?s)(.*/)?\.([^/]+)\.(\d{1,10})\.tmp"
REPORT_SUFFIX = r"\.(?:jsonl?|sarif|html?|xml|md|patch|diff|txt|log|out)$"

# JSON has no room for a comment, so its marker is its version and the keys that follow.
_VERSIONED = rb'[\[\s]*\{\s*"format_version": \d+,\s*'
_NAMED = rb'"skill_name": (?:null|"(?:[^"\\]|\\.)*"),\s*'
_COMMENT = rb"(?:<[!?][^>]*>\s*)?" + MARKER.encode()
_MARKERS = {  # by what wrote the file
    "a benchmark": rb'%s\s+# Benchmark|%s"skillId"' % (_COMMENT, _VERSIONED),
    "a dataset benchmark": rb'%s\s+(?:# Dataset benchmark|<svg)|%s%s"task"'
    % (_COMMENT, _VERSIONED, _NAMED),
    "skill-eval": rb'%s|%s(?:%s"(?:skill_path|task|verdict)"|"skill(?:_a_name|Id)"|"old": \{)'
    rb'|(?s:\{.{0,400}?"driver": \{\s*"name": "skill-eval")'
    rb"|[\d-]{10} [\d:,]{12} skill-eval \S+ on Python " % (_COMMENT, _VERSIONED, _NAMED),
}
# Text that a shell saved, or a release that had no marker for it, has only its layout to go by.
_NOTE = (
    rb"(?:No skill changed|(?:Skill|Plugin) removed|(?:Config|Rule) changed) since \S"
    rb"|Config changed: \S|Changed, but excluded by the config: |Not compared, as git "
    rb"|Skills in .+/ are (?:audited only if you name them|not audited): "
    rb"|The rest of the plugin .+ was not audited|The marketplace in .+ from elsewhere, not "
)
_TALLY = rb"[\d,]+ (?:skills?(?: and [\d,]+ plugins?)?|plugins?)"
_SIDES = rb".+ \xe2\x86\x92 .+\n\n"  # of `diff`
_LAYOUTS = (
    _NOTE,
    rb"::(?:error|warning|notice) (?:file=.*,)?title=(?:skill-eval|[\w.-]+ [a-z\d._-]+)::",
    rb"skill-eval: (?:%s|(?:[\d,]+ of )?%s (?:passed|failed)|no skills to audit"
    rb"|Fetched .+ at commit |Unpacked \S|Shard \d+/|Suppressed [A-Z]+ |.+, newly suppressed by )"
    % (_NOTE, _TALLY),
    rb"(?:(?:PASSED|FAILED) \d+/[A-F]|EXCLUDED -/-) .+ \(.+\)",
    rb"Score  Grade  \w+  |Across the collection \(not scored\)",
    rb"[\d,]+ skills: (?:none regressed|[\d,]+ (?:unchanged|saved|regressed|changed))",
    rb"%s(?:%s: |Config changed: )" % (_SIDES, _TALLY),
    rb"(?:%s)?.+  .+\n\n(?:(?:Suppressed )?(?:CRITICAL|WARNING|INFO)\[|Score: \d+/100 \(Grade: "
    rb"|What (?:changed|it can do)\n|(?:New|Removed) (?:skill|plugin): "
    rb"|New since the baseline|No longer found|Accepted by the baseline: "
    rb"|(?:Changed since|Unchanged since|Saved|No) version |Saved +Fingerprint)" % _SIDES,
    rb".+\n\xe2\x94\S+ .+  (?:~[\d,]+ tokens|plugin), \d",  # these two are `list`
    rb'\[\s*\{\s*"name": .*,\s*"description": .*,\s*"folder": .*,\s*"tokens": ',
)
# In our own places: a history with its keys in any order, a report of the upstream tool's, or `{}`.
_STORED = (
    rb'(?s).*"(?:regression_result|file_hashes|finding_codes|evaluations)":'
    rb'|\{\s*%s"skill_path"|\{\}\s*\Z' % _NAMED
)


def is_marked(head: bytes, maker: str = "skill-eval") -> bool:
    """Whether a file's first bytes say that this tool wrote it."""
    return bool(re.match(_MARKERS[maker], _as_written(head)))


def is_report(head: bytes) -> bool:
    return is_marked(head) or bool(re.match(b"|".join(_LAYOUTS), _as_written(head)))


def is_own_output(path: str, head: bytes | None = None) -> bool:
    """Judge by the path inside the skill and the first bytes, or only say if the place is ours.

    A skill could imitate either, so a file that its instructions reach is audited all the same.
    """
    if re.search(_OWN_FOLDER, path):
        return True
    path = destination_of(path) or path
    is_own_place = bool(re.fullmatch(_OWN_PLACE, path))
    if head is None:
        return is_own_place
    if not re.search(REPORT_SUFFIX, path) or path.lower().rpartition("/")[2] == "skill.md":
        return False
    is_stored = is_own_place and bool(re.match(_STORED, _as_written(head)))
    return head in BLANK_REPORTS or is_stored or is_report(head)


def destination_of(path: str) -> str | None:
    """For a temporary file, as a kill leaves, the file that it was to replace.

    Any skill can give a file such a name, so the name alone hides nothing from an audit.
    """
    found = re.fullmatch(_TEMPORARY, path) if path.endswith(".tmp") else None
    return (found[1] or "") + found[2] if found else None


def _as_written(head: bytes) -> bytes:
    """Undo what PowerShell does to output that it saves."""
    if head.startswith(codecs.BOM_UTF16_LE):
        head = head.decode("utf-16", "replace").encode()
    return head.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
