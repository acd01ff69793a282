"""What must hold for any bytes that a reader is given. The fuzzer and the property tests share it.

Each function is given the bytes and an empty folder. It calls a reader below the guard that turns
a crash into a finding, so any exception but a `SkillEvalError` is a fault.
"""

import json
import os
from contextlib import suppress
from functools import partial
from itertools import pairwise

from casefile import build_skill

from skill_eval.agents.protocol import AgentError, Transcript
from skill_eval.audit.config import default_config, read_config
from skill_eval.audit.engine import audit_skill, inspect_skill
from skill_eval.audit.fixes.apply import save
from skill_eval.audit.fixes.plan import plan_fixes
from skill_eval.audit.options import AuditOptions
from skill_eval.audit.run import open_run
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.cases import Case
from skill_eval.evals.checks import Criterion, Work, parse_assertion
from skill_eval.evals.records.record import from_json, to_json
from skill_eval.evals.suites import read_cases, read_queries
from skill_eval.facts.prose.markdown import Layout
from skill_eval.render.audit.formats import FORMATS, reporter_for
from skill_eval.render.audit.text import RunInfo, TextOptions
from skill_eval.render.backends.terminal import Style
from skill_eval.skill.decoding import binary_kind, decode
from skill_eval.skill.folder import Skill
from skill_eval.skill.frontmatter import read_frontmatter
from skill_eval.skill.sources.archives import read_members
from skill_eval.snapshots.baselines import read_baseline

UNTRUSTED = AuditOptions(untrusted=True)
MAX_UNPACKED = 100_000


def decoding(data, _folder):
    binary_kind(data)
    text = decode("notes.py", data).text
    assert not {"\0", "\r"} & set(text)
    text.encode()  # no half of a surrogate pair


def frontmatter(data, _folder):
    text = decode("SKILL.md", data).text
    read = read_frontmatter(text)
    assert 0 <= read.body_start <= len(text)
    assert read.present or not read.entries
    for fault in read.faults:
        assert fault.cause
        assert 0 <= fault.start <= fault.end <= len(text) + 1
    for key, value in read.entries:
        assert 0 <= key.start <= key.end <= read.body_start
        assert 0 <= value.start <= value.end <= read.body_start
        value.to_python()


def markdown(data, _folder):
    document = decode("notes.md", data)
    layout, size = Layout(document), len(document.text)
    assert all(one.start <= other.start for one, other in pairwise(layout.blocks))
    assert all(0 <= each.start <= each.end <= size for each in (*layout.blocks, *layout.links))
    for start, end in layout.inline_code:
        assert document.text[start - 1] == document.text[end] == "`"


def file_in_a_skill(path, data, folder):
    """Every fact and every rule's hit points into the text that it is about."""
    skill = Skill(str(build_skill(folder, files={path: data})))
    config = default_config()
    inspection = inspect_skill(skill, config, UNTRUSTED)
    hits = [hit for rule in config.rules if rule.check for hit in rule.check(inspection)]
    spans = [fact.span for fact in inspection.facts.all]
    spans += [hit.place for hit in hits if isinstance(hit.place, tuple)]
    for span in spans:
        assert 0 <= span.start <= span.end <= len(span.document.text) + 1


def reports(data, folder):
    """A manifest's audit can be written in every format, and cannot act on a terminal."""
    root = str(build_skill(folder, files={"SKILL.md": data}))
    result = audit_skill(root, default_config(), UNTRUSTED, root)
    assert not [each for each in result.findings if each.title.startswith("The rule ")]
    info = RunInfo(True, (), (), TextOptions(Style(color=False), True, True, False))
    for name in FORMATS:
        reporter = reporter_for(name, info)
        assert b"\x1b" not in (reporter.add(result) + reporter.finish()).encode()


def fix(root):
    """Apply `audit --fix`, and return the changes."""
    failures = []
    with open_run([str(root)], AuditOptions()) as run:
        changes = [each for plan in plan_fixes(run, failures.append) for each in plan.changes]
    assert not failures
    for change in changes:
        save(str(root), change)
    return changes


def fixes(data, folder):
    """The body stays, frontmatter that parsed still does, and a second pass finds nothing."""
    root = build_skill(folder, files={"SKILL.md": data})
    before = Skill(str(root))
    body, faults = before.body, before.frontmatter.faults
    if fix(root):
        after = Skill(str(root))
        if after.body != body:  # a code page is a guess, which a changed byte can tip
            saved = after.body.encode(after.manifest.encoding)
            assert saved == body.encode(before.manifest.encoding)
        assert faults or not after.frontmatter.faults
        assert not fix(root)


def archive(data, _folder):
    with suppress(SkillEvalError):
        members = read_members(data, max_bytes=MAX_UNPACKED, max_files=20)
        assert len(members) <= 20
        assert sum(len(content) for _, content in members) <= MAX_UNPACKED
        for name, _ in members:
            assert not {"", ".", ".."} & set(name.split("/"))


def stored_file(read, data, folder):
    """It is read, or refused by name."""
    path = os.path.join(folder, "stored")
    with open(path, "wb") as stream:
        stream.write(data)
    refusal = path
    try:
        read(path)
    except SkillEvalError as error:
        refusal = str(error)
    assert path in refusal


def suite(path, data, folder):
    """A case that was accepted can be kept in a run record, and read back the same."""
    root = str(build_skill(folder, files={path: data}))
    with suppress(SkillEvalError):
        assert all(query.text.strip() for query in read_queries(root).queries)
    with suppress(SkillEvalError):
        for case in read_cases(root).cases:
            if not case.files:
                assert from_json(Case, json.loads(json.dumps(to_json(case)))) == case


def assertion(data, folder):
    """A check that was accepted keeps its words, and gives a verdict with evidence."""
    text, _, answer = data.decode("utf-8", "ignore").partition("\n")
    with suppress(SkillEvalError, AgentError):
        check = parse_assertion(text)
        assert check.text == text.strip()
        assert parse_assertion(check.text) == check
        if not isinstance(check, Criterion):
            assert check.run(Work(Transcript(answer), folder)).evidence


INVARIANTS = {
    "decoding": decoding,
    "frontmatter": frontmatter,
    "markdown": markdown,
    "prose": partial(file_in_a_skill, "SKILL.md"),
    "shell": partial(file_in_a_skill, "scripts/notes.sh"),
    "python": partial(file_in_a_skill, "scripts/notes.py"),
    "javascript": partial(file_in_a_skill, "scripts/notes.js"),
    "typescript": partial(file_in_a_skill, "scripts/notes.ts"),
    "powershell": partial(file_in_a_skill, "scripts/notes.ps1"),
    "package": partial(file_in_a_skill, "package.json"),
    "notebook": partial(file_in_a_skill, "notes.ipynb"),
    "reports": reports,
    "fixes": fixes,
    "archive": archive,
    "config": partial(stored_file, read_config),
    "baseline": partial(stored_file, read_baseline),
    "cases": partial(suite, "evals/evals.json"),
    "queries": partial(suite, "evals/eval_queries.json"),
    "markdown-test": partial(suite, "tests/notes.md"),
    "case-folder": partial(suite, "evals/notes/case.yaml"),
    "assertion": assertion,
}
