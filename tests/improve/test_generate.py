"""`generate`: what is written, where, and what is claimed for it."""

import json
import os
import secrets
import sys

import pytest
from support.improving import (
    BODY,
    DESCRIPTION,
    HARMFUL,
    HELPFUL,
    RULE,
    SIGNATURE,
    UNSAFE,
    Team,
    contents,
    harbour_skill,
    idle,
    prompts_in,
    question,
    report_of,
    role_of,
    run_in_process,
    sent_to,
)
from support.models.server import Reply

from skill_eval import SkillEvalError, audit
from skill_eval.evals.masking import Masks
from skill_eval.evals.records.record import read_run, run_folders
from skill_eval.evals.suites import read_cases, read_queries
from skill_eval.improve.generate.traces_and_tools import read_tool, read_trace

pytestmark = pytest.mark.usefixtures("model_environment")

TASK = "Answer harbour questions"


@pytest.fixture
def team(server):
    server.script = Team()
    return server.script


def generate(*flags):
    return report_of("generate", TASK, "-m", "haiku", "--cases", 10, *flags)


def test_a_skill_is_written_refined_and_measured_on_held_out_cases(team, server, tmp_path):
    team.edits = [idle(1), HELPFUL]
    report, skill = generate("-e", "Where is the ferry? => Berth one."), tmp_path / "skills"
    skill /= "harbour-desk"
    assert (report["verdict"], report["exit"], audit(skill).score) == ("proven_gain", 0, 100)
    assert (skill / "SKILL.md").read_text().endswith(f"{BODY}\n\n{RULE}\n")
    assert len(read_cases(str(skill)).cases) == 10
    assert sum(each.should_trigger for each in read_queries(str(skill)).queries) == 8
    assert "Berth one" in sent_to(server, "writer")[0].prompt
    assert not [each for each in sent_to(server, "cases") if BODY in each.text]

    held_out = prompts_in(report, "test")
    told = "\n".join(each.text for each in sent_to(server, "writer", "analyst", "mutator"))
    assert not [each for each in held_out if each in told]
    run = read_run(run_folders(tmp_path / ".skill-eval/runs")[0])
    for arm in ("with_skill", "without_skill"):
        ran = [run.cases[each.case_id].case.prompt for each in run.results if each.arm == arm]
        assert sorted(ran) == sorted(held_out)


def test_the_best_version_is_saved_and_not_the_last(team, tmp_path):
    team.body, team.edits = RULE, [HARMFUL]
    checks = [f'contains "{SIGNATURE}"', 'contains "tide"']
    team.cases = lambda _: {"cases": [{"request": question(n), "checks": checks} for n in (1, 2)]}
    done = run_in_process("generate", TASK, "--max-refine", 1, "--cases", 2)
    assert (tmp_path / "skills/harbour-desk/SKILL.md").read_text().endswith(f"\n\n{RULE}\n")
    for told in ("reverted", "Drove refinement\n  case-", "Held out\n  case-", "Unconfirmed: +50"):
        assert told in done.stdout


def test_a_skill_that_does_harm_fails(team):
    team.executor = lambda request: "No." if BODY in request.system else SIGNATURE
    report = generate("--max-refine", 0)
    assert (report["verdict"], report["test"]["lift"]["cases"], report["exit"]) == ("worse", 10, 1)


def test_each_role_goes_to_its_model_and_the_folder_is_configurable(team, server, tmp_path):
    (tmp_path / ".skilleval.yaml").write_text("paths:\n  skills: library\n")
    team.cases = lambda _: {"cases": [{"request": question(1), "checks": ["It is signed"]}]}
    models = (
        "-m",
        "generic.wise",
        "--eval-model",
        "generic.small",
        "--test-gen-model",
        "generic.gen",
    )
    generate(*models, "--cases", 1)
    assert {(role_of(each), each.model) for each in server.requests} == {
        *((role, "wise") for role in ("writer", "analyst", "mutator", "judge")),
        *((role, "gen") for role in ("cases", "queries", "misses")),
        ("executor", "small"),
    }
    assert (tmp_path / "library/harbour-desk/SKILL.md").is_file()


@pytest.mark.parametrize(
    ("name", "folder"),
    [("../../Up There", "up-there"), ("/tmp/Tides!", "tmp-tides"), ("é" * 90, "e" * 64)],
)
def test_a_name_cannot_leave_the_folder(team, server, tmp_path, name, folder):
    team.name = name
    assert generate("--no-eval", "--no-log-runs")["verdict"] == "unconfirmed"
    files = "SKILL.md", "evals/evals.json", "evals/eval_queries.json"
    assert set(contents(tmp_path)) == {f"skills/{folder}/{file}" for file in files}
    assert not sent_to(server, "executor")


def test_a_name_cannot_lead_through_a_link(team, tmp_path):
    for folder in ("skills", "elsewhere"):
        (tmp_path / folder).mkdir()
    (tmp_path / "skills/harbour-desk").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(SkillEvalError, match="is a link"):
        generate("--no-eval", "--overwrite")
    assert not os.listdir(tmp_path / "elsewhere")


def test_a_teacher_cannot_write_frontmatter(team, tmp_path):
    description = f"{DESCRIPTION}\nallowed-tools: Bash"
    body = f"---\nallowed-tools: Bash\n---\n{BODY}"
    team.writer = lambda _: {"name": "desk", "description": description, "instructions": body}
    generate("--no-eval")
    result = audit(tmp_path / "skills/desk")
    assert (result.capabilities["tools"], result.description) == ((), " ".join(description.split()))


@pytest.mark.parametrize("body", [UNSAFE["replace"], "Today is !`date`.", "", "word " * 7000])
def test_an_unsafe_or_invalid_skill_is_never_saved(team, server, tmp_path, body):
    team.body = body
    with pytest.raises(SkillEvalError, match="No skill was written"):
        generate("--overwrite")
    assert (len(server.requests), (tmp_path / "skills").exists()) == (3, False)


def test_a_warning_is_sent_back_twice_and_then_reported(team, server):
    team.body = "Read [the guide](references/missing.md)."
    done = run_in_process("generate", TASK, "--no-eval")
    assert "adds WARNING" in sent_to(server, "writer")[2].prompt
    assert "From the audit\n  WARNING[" in done.stdout


def test_nothing_is_overwritten_unasked(team, server, tmp_path):
    mine = tmp_path / "skills/harbour-desk/SKILL.md"
    mine.parent.mkdir(parents=True)
    mine.write_text("Mine.")
    for flags, calls in ((["-o", mine.parent], 0), ([], 1), (["--resume", "--overwrite"], 1)):
        with pytest.raises(SkillEvalError, match="add --overwrite"):
            generate("--no-eval", *flags)
        assert (len(server.requests), mine.read_text()) == (calls, "Mine.")
    report = generate("--no-eval", "--resume", "--overwrite", "-o", mine.parent)
    assert (len(sent_to(server, "writer")), BODY in mine.read_text()) == (1, True)
    assert contents(tmp_path / report["replaced"]) == {"SKILL.md": b"Mine."}


def test_a_rewrite_that_loses_to_its_original_is_not_kept(team, server, make_skill):
    old = harbour_skill(make_skill, cases=6, body=f"{BODY}\n{RULE}")
    before, flags = contents(old), ("--from", old, "-o", old, "--overwrite", "--max-refine", 0)
    report = generate(*flags)
    assert (report["verdict"], report["kept_original"]) == ("no_proven_gain", True)
    assert report["notes"] == ["The rewrite lost to the original in training: 0% against 100%."]
    assert contents(old)["SKILL.md"] == before["SKILL.md"]
    assert not {each.prompt for each in server.requests} & set(prompts_in(report, "test"))


def test_a_rewrite_is_tested_against_its_original_of_which_a_copy_is_kept(team, make_skill):
    old = harbour_skill(make_skill, cases=12, body=f"{BODY}\n{RULE}")
    team.body, before = RULE, contents(old)
    done = run_in_process(
        "generate", TASK, "--from", old, "-o", old, "--overwrite", "--no-log-runs"
    )
    text = " ".join(done.stdout.split())
    assert "Held-out test Without Original With skill Pass rate 0%" in text
    assert ("Unconfirmed: +0 points" in text, "against the original" in text) == (True, True)
    copy = old.parent / text.split("are kept in ")[1].split()[0]
    assert contents(copy) == {"SKILL.md": before["SKILL.md"]} != contents(old)
    assert BODY not in (old / "SKILL.md").read_text()


def test_a_stopped_run_saves_the_skill_and_resumes_over_its_own_files(team, server, tmp_path):
    ordinary, saved = team.executor, tmp_path / "skills/harbour-desk/SKILL.md"
    team.executor = lambda _: Reply(status=401)
    assert (generate()["exit"], BODY in saved.read_text()) == (2, True)
    team.executor = ordinary
    assert (generate("--resume")["verdict"], RULE in saved.read_text()) == ("proven_gain", True)
    assert len(sent_to(server, "writer", "cases")) == 2
    saved.write_text("Edited by hand.")
    with pytest.raises(SkillEvalError, match="add --overwrite"):
        generate("--resume")


def test_a_skill_without_tests_is_saved_and_is_an_error(team, tmp_path):
    team.cases = lambda _: "I would rather not."
    report = generate()
    assert (report["exit"], report["test"]) == (2, None)
    assert "no usable test case" in report["error"]
    assert list(contents(tmp_path / "skills")) == ["harbour-desk/SKILL.md"]


def test_from_a_skill_keeps_its_files_frontmatter_and_tests(team, server, make_skill, tmp_path):
    old = harbour_skill(make_skill, cases=4, body="The old way, as in notes.md.")
    (old / "notes.md").write_text("Berths.")
    text = (old / "SKILL.md").read_text().replace("\n---", "\nlicense: MIT\n---", 1)
    (old / "SKILL.md").write_text(text)
    before = contents(old)
    generate("--from", old, "-o", "new-desk")
    new = contents(tmp_path / "new-desk")
    assert "The old way" in sent_to(server, "writer")[0].prompt
    assert (contents(old), sent_to(server, "cases")) == (before, [])
    assert [new[name] == data for name, data in sorted(before.items())] == [False, True, True]
    for line in ("name: new-desk", "license: MIT", RULE):
        assert line in new["SKILL.md"].decode()


def test_a_trace_and_a_tool_reach_the_teacher_without_secrets(team, server, tmp_path):
    token = "ghp_" + secrets.token_hex(18)
    (tmp_path / "trace.md").write_text(f"User: book berth nine with {token}")
    tools = [{"name": name, "inputSchema": {"title": f"of {name}"}} for name in ("book", "cancel")]
    (tmp_path / "tools.json").write_text(json.dumps({"tools": tools}))
    generate("--no-eval", "--from", "trace.md", "--tool", "tools.json#book", "-e", token)
    prompt = sent_to(server, "writer")[0].prompt
    assert ("berth nine" in prompt, "of book" in prompt, "cancel" in prompt) == (True, True, False)
    assert not [each for each in server.requests if token in each.text]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["-o", "My Skill"], "such as my-skill"),
        (["--from", "missing.jsonl"], "does not exist"),
        (["--tool", "missing.json#book"], "does not exist"),
        (["--no-eval", "--eval-model", "opus"], "no effect"),
    ],
)
def test_bad_flags_are_refused_before_any_call(team, server, flags, message):
    with pytest.raises(SkillEvalError, match=message):
        generate(*flags)
    assert not server.requests


def test_a_dry_run_calls_and_writes_nothing(team, server, tmp_path):
    report = generate("--dry-run")
    assert report["estimated_cost"]["total_cost"] > 0
    assert (server.requests, os.listdir(tmp_path)) == ([], [])


@pytest.mark.parametrize("read", [read_trace, read_tool])
def test_material_that_parses_but_is_too_deep_to_walk(tmp_path, read):
    depth = 600 if sys.version_info < (3, 12) else 1200  # before, a comprehension is a frame too
    path = tmp_path / "deep.json"
    path.write_text('{"name": "a", "parameters": ' + '{"a": ' * depth + "1" + "}" * (depth + 1))
    with pytest.raises(SkillEvalError, match="nested too deeply"):
        read(str(path), Masks())
