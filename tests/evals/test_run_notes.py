"""A run says what its score did not rest on."""

import json
import stat

import pytest
from support.improving import Team, harbour_skill, run_in_process
from support.machine import needs_links, needs_posix
from support.user import QUERIES, brief_of, cases, is_judging, verdicts


def notes_of(user, *args):
    return "\n".join(user.json(*args)[1]["notes"])


@needs_links
def test_what_the_copy_lacks_is_named(user, tmp_path):
    files = {"lib/a.txt": "A", "node_modules/kit/a.txt": "A", "__pycache__/a.txt": "A"}
    skill = user.skill(cases(1), files=files)
    (skill / "docs").symlink_to("lib")
    assert "The copy of tides lacks docs/, node_modules/:" in notes_of(user, "functional", "tides")


@pytest.mark.parametrize(("words", "is_cut"), [(10, False), (9000, True)])
def test_a_verdict_on_a_part_of_the_answer_says_so(user, server, words, is_cut):
    user.skill(cases(1, "Never swears"))
    server.script = lambda asked: verdicts(asked, True) if is_judging(asked) else "Tide. " * words
    said = "judge saw only in part, as it was long or binary: 2."
    assert (said in notes_of(user, "functional", "tides")) == is_cut


def test_the_judge_gets_the_question_at_the_end_of_a_long_task(user, server):
    user.skill([{"id": 1, "prompt": "Tide. " * 9000 + "When?", "assertions": ["Says when"]}])
    server.script = lambda asked: verdicts(asked, True) if is_judging(asked) else "At noon."
    user.run("functional", "tides")
    assert brief_of(next(filter(is_judging, server.requests)))["task"].endswith("When?")


def test_a_model_without_tools_is_named(user):
    user.skill(cases(1, 'creates file "out.md"'))
    assert "had no tools" not in notes_of(user, "functional", "tides")
    assert "had no tools" in notes_of(user, "functional", "tides", "--no-native-tools")


def test_keys_that_nothing_checks_are_named(user):
    check = {"text": 'contains "noon"', "method": "by eye"}
    user.skill([{**each, "name": "N", "must_not_say": ["low"]} for each in cases(2, check)])
    said = "nothing checks them: `method` (2), `must_not_say` (2)."
    assert said in notes_of(user, "functional", "tides")


def test_other_queries_are_named(user):
    markdown = "---\nname: t\ntype: trigger\n---\n# Positive Triggers\n- Low tide?\n"
    user.skill(
        queries=QUERIES, files={"evals/more.json": json.dumps(QUERIES), "test/t.md": markdown}
    )
    notes = notes_of(user, "trigger", "tides")
    assert "test also holds tests" in notes
    assert "more.json also holds tests" in notes
    assert notes.count("also holds") == 2


def test_regrade_does_not_hold_an_old_answer_to_new_inputs(user):
    def case(check):
        return [{**cases(1, check)[0], "files": ["port.csv"]}]

    skill = user.skill(case("contains noon"), files={"evals/port.csv": "noon"})
    user.run("functional", "tides")
    (skill / "evals/port.csv").write_text("dusk")
    (skill / "evals/evals.json").write_text(json.dumps(case("contains dusk")))
    code, report = user.json("regrade", "latest")
    assert code == 0
    assert "graded by their recorded checks: c0." in " ".join(report["notes"])


@needs_posix
def test_a_private_file_stays_private_in_an_optimized_copy(
    server, model_environment, make_skill, tmp_path
):
    server.script = Team()
    skill = harbour_skill(make_skill, cases=2, files={".env": "PORT=Brest"})
    names = ".env", "evals/evals.json"
    for name in names:
        (skill / name).chmod(0o600)
    run_in_process("optimize", "harbour-desk", "-o", "out", "--max-rounds", "1")
    copies = (tmp_path / "out/harbour-desk" / name for name in names)
    assert [stat.S_IMODE(path.stat().st_mode) for path in copies] == [0o600, 0o600]
