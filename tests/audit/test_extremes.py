"""Small forms of benchmarks/extremes.py, for their results. That script holds the times."""

import json
import sys

import pytest
from extremes import CASES, ODD_NAMES, PIPE, Scale, audit_capped, judge
from support.findings import codes, finding
from support.user import cases

from skill_eval import Severity, SkillEvalError, audit
from skill_eval.skill import limits

SMALL = Scale(line=3000, depth=1000, files=100, bomb=32 * limits.MEGABYTE)

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS, or any byte in a name")


def unread(result):
    return " ".join(result.coverage.unreadable.values())


@pytest.mark.parametrize("name", [n for n in CASES if n.startswith(("line", "nesting", "files"))])
def test_the_rest_of_the_skill_is_still_audited(name, tmp_path):
    result = audit(CASES[name](tmp_path, SMALL), untrusted=True)
    assert "scripts/z.sh" in [place.path for place in finding(result, "SEC-004").locations]
    assert set(result.coverage.unreadable.values()) <= {"it is nested too deeply to follow"}
    assert ("SEC-025" in codes(result, Severity.CRITICAL)) == bool(unread(result))


@pytest.mark.parametrize("name", ["zip in a skill", "tar in a skill", "many bombs"])
def test_a_bundled_bomb_is_critical(name, tmp_path):
    result = audit(CASES[f"bomb: {name}"](tmp_path, SMALL), untrusted=True)
    assert set(codes(result, Severity.CRITICAL)) == {"SEC-004", "SEC-025"}
    assert "it unpacks to more than 20 MB" in unread(result)
    assert unread(result).count("archives unpack to more than 40 MB") == 6 * (name == "many bombs")


def test_a_bomb_as_the_source_is_refused(tmp_path):
    bomb = CASES["bomb: tar as the source"](tmp_path, SMALL._replace(bomb=2**30))
    with pytest.raises(SkillEvalError, match="unpacks to more than 200 MB"):
        audit(bomb)


def test_code_too_long_to_parse_is_reported_and_its_start_is_read(audit_skill):
    script = PIPE + "# a b c d e f g h i\n" * (limits.MAX_CODE_TOKENS // 10)
    result = audit_skill(files={"scripts/a.sh": script})
    assert "400,000 words and signs" in finding(result, "SEC-025").title
    assert "SEC-004" in codes(result)


@linux
@pytest.mark.parametrize("name", ["a.ts", "a.tsx"])
def test_open_angle_brackets_fit_in_memory(make_skill, name):
    skill = make_skill(files={f"scripts/{name}": "a<b," * 15_000, "scripts/z.sh": PIPE})
    *output, _ = audit_capped(skill)
    assert judge(*output)[0]


@linux
def test_commands_take_odd_names(user):
    def run(*args, code=0):
        done = user.run(*args, agent="api" if args[0] == "functional" else None)
        assert (done.returncode, done.stderr) == (code, "")
        assert all(map(str.isprintable, done.stdout.split("\n")))
        return done.stdout

    old = user.skill(name="old")
    skill = user.skill(cases(1), folder="ti\udcffde\ns\x1b[2J")
    for command in ("init", "snapshot", "lifecycle"):
        run(command, skill)
    user.skill(folder=skill.name, files={f"scripts/{name}": "Notes.\n" for name in ODD_NAMES})
    assert "a<U+000A>b.sh" in run("list", "-v", skill)
    assert "<U+001B>[2Je.sh" in run("lifecycle", skill, code=1)
    changes = json.loads(run("lifecycle", skill, "--format", "json", code=1))
    assert sorted(changes["added"]) == sorted(f"scripts/{name}" for name in ODD_NAMES)
    run("lifecycle", skill, "--save")
    run("lifecycle", skill)
    run("functional", skill, "--dry-run")
    (skill / "scripts" / ODD_NAMES[0]).write_text(PIPE)
    for command in (("diff", old, skill), ("regression", skill)):
        assert "a<U+000A>b.sh" in run(*command, code=1)
