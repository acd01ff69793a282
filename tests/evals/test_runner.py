"""The trial runner: errors, retries, spending, stopping, resuming and regrading."""

import csv
import io
import json
import os
import pty
import signal
import subprocess
import sys
import time
from contextlib import suppress
from itertools import count

import pytest
from casefile import expand
from support.models.server import DUMMY_KEY, Reply
from support.shipping import PATH, require_tool
from support.user import MARK, cases, is_judging, obedient, verdicts

from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.history.summaries import load_history
from skill_eval.evals.records.record import JOURNAL_FILE, read_run
from skill_eval.evals.runner.workspace import throwaway_workspace
from skill_eval.render.trials_csv import write_csv

FAULTS = {
    "timeout": Reply("Late.", delay=60),
    "rate_limit": Reply(status=429),
    "server": Reply(status=529),
    "refusal": Reply("No.", stop="refusal"),
    "truncated": Reply("Half", cut=True),
    "limit": Reply("Half", stop="max_tokens"),
}


def stored_text(user):
    files = [path for path in user.folder.rglob("*") if path.is_file()]
    return "".join(path.read_text() for path in files if path.name != "evals.json")


@pytest.mark.parametrize("kind", FAULTS)
def test_a_fault_is_an_error_and_never_a_score(user, server, kind):
    server.script = lambda request: FAULTS[kind] if MARK in request.text else "Fine."
    skill = user.skill(cases(1, "does not contain oops"))
    code, result = user.json("functional", skill, "--retries", 0, "--timeout", 3)
    assert (code, result["passed"], result["status"], result["lift"]) == (2, False, "error", None)
    assert [(each["arm"], each["kind"]) for each in result["errors"]] == [("with_skill", kind)]
    assert result["runs"][0]["with_skill"]["pass_rate"] is None
    assert result["run_summary"]["with_skill"]["mean_pass_rate"] is None
    assert set(result["scores"].values()) == {None}


def test_what_may_pass_is_retried_and_counted(user, server):
    faults = [FAULTS["truncated"], Reply(status=429, headers={"retry-after": 0})]
    server.script = lambda request: faults.pop() if faults else obedient(request)
    done = user.run("functional", user.skill(cases(1)), "-j", 1)
    assert (done.returncode, len(server.requests)) == (0, 4)
    assert "retried: 1 rate_limit, 1 truncated" in done.stdout


def test_a_wait_holds_back_the_next_trial_too(user, server):
    arrivals = []

    def script(request):
        arrivals.append(time.monotonic())
        return obedient(request) if arrivals[1:] else Reply(status=429, headers={"retry-after": 1})

    server.script = script
    user.run("functional", user.skill(cases(1)), "-j", 1, "--retries", 0)
    assert arrivals[1] - arrivals[0] >= 1  # a slow machine only adds to it


def test_a_bad_key_stops_the_run_and_leaves_the_last_result(user, server):
    server.script = lambda _: Reply(f"invalid key {DUMMY_KEY}", status=401)
    skill = user.skill(cases(20), files={"evals/benchmark.json": "{}"})
    done = user.run("functional", skill, "-j", 2)
    assert (done.returncode, len(server.requests) <= 2) == (2, True)
    assert "ANTHROPIC_API_KEY" in done.stderr
    assert DUMMY_KEY not in done.stdout + done.stderr + stored_text(user)
    assert (skill / "evals" / "benchmark.json").read_text() == "{}"


def test_an_outage_stops_the_run(user, server):
    server.script = lambda _: Reply(status=500)
    done = user.run("functional", user.skill(cases(50)), "-j", 1, "--retries", 0)
    assert (done.returncode, len(server.requests)) == (2, 12)


@pytest.mark.parametrize("fault", ["I would pass it.", {"verdicts": []}, Reply(status=500)])
def test_a_judges_failure_is_an_error_that_resume_mends_without_the_agent(user, server, fault):
    server.script = lambda request: fault if is_judging(request) else obedient(request)
    args = "functional", user.skill(cases(1, "Is kind")), "--retries", 0
    code, result = user.json(*args)
    assert (code, [each["kind"] for each in result["errors"]]) == (2, ["judge"] * 2)

    server.requests.clear()
    server.script = lambda request: f"Here:\n```json\n{json.dumps(verdicts(request, True))}\n```"
    assert (user.run(*args, "--resume").returncode, len(server.requests)) == (0, 2)


def using(tool, **given):
    """A model that makes one call, and then answers."""
    return lambda r: obedient(r) if r.tool_results else Reply(calls=[(tool, given)])


@pytest.mark.skipif(os.name == "nt", reason="there it is a path outside the workspace")
def test_an_answer_with_a_file_named_as_on_windows_can_be_regraded(user, server):
    server.script = using("Write", file_path="C:\\out\\log.txt", content="noon")
    assert user.run("functional", user.skill(cases(1, 'creates file "*log.txt"'))).returncode == 0
    assert user.run("regrade", "latest").returncode == 0


@pytest.mark.parametrize("path", ["../log.txt", "out/../../log.txt", "/log.txt", "."])
def test_a_recorded_path_cannot_leave_the_workspace(path):
    with pytest.raises(SkillEvalError, match="outside"), throwaway_workspace({path: b""}):
        pass


@pytest.mark.parametrize("model", ["haiku", "generic.small"])
def test_half_of_a_character_in_a_call_is_no_fault_of_the_server(user, server, model):
    first = Reply("Looking \ud83d", calls=[("Glob", {"pattern": "*\ud83d"})])
    server.script = lambda request: obedient(request) if request.tool_results else first
    assert user.run("functional", user.skill(cases(1)), "-m", model).returncode == 0


def test_a_call_too_deep_to_record_costs_its_trial_alone(user, server):
    deep = using("Glob", pattern=json.loads("[" * 300 + "]" * 300))
    server.script = lambda request: deep(request) if MARK in request.text else "At noon."
    code, result = user.json("functional", user.skill(cases(1)))
    assert (code, result["trials"]["scored"]) == (2, 1)
    assert "cannot be recorded" in result["errors"][0]["message"]


def test_jobs_is_the_number_of_calls_at_once(user, server):
    def script(request):
        server.wait_for(3)
        return obedient(request)

    server.script = script
    assert user.run("functional", user.skill(cases(6)), "-j", 3).returncode == 0
    assert server.most_at_once == 3


def test_max_cost_holds_with_many_jobs_and_resume_goes_on(user, server):
    (user.folder / ".skilleval.yaml").write_text("models: {prices: {haiku: {input: 1, output: 0}}}")
    server.script = lambda request: Reply(obedient(request), tokens=(100_000, 1), delay=0.05)
    args = "functional", user.skill(cases(5)), "-m", "haiku", "-j", 8

    code, result = user.json(*args, "--max-cost", 0.45)
    assert (code, len(server.requests), result["trials"]["not_run"]) == (2, 4, 6)
    assert "--max-cost" in result["error"]

    code, result = user.json(*args, "--max-cost", 1, "--resume")
    assert (code, len(server.requests)) == (0, 10)
    assert result["run_summary"]["estimated_cost"]["total_cost"] == 1


@pytest.mark.parametrize(
    ("stop", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)]
)
def test_resume_repeats_no_finished_trial(user, server, stop, code):
    numbers = count()
    server.script = lambda r: Reply(obedient(r), delay=60 if next(numbers) == 3 else 0)
    args = "functional", user.skill(cases(4)), "-j", 1
    process = user.start(*args)
    server.wait_for(4)
    process.send_signal(stop)
    _, said = process.communicate(timeout=60)
    assert (process.returncode, "Traceback" in said) == (code, False)
    with (user.records()[0] / "journal.jsonl").open("a") as journal:
        journal.write('{"type": "tri')

    code, result = user.json(*args, "--resume")

    assert (code, len(server.requests), len(user.records())) == (0, 4 + 5, 1)
    assert (result["lift"]["value"], result["notes"]) == (1, [])


def test_resume_never_mixes_two_versions_of_a_skill(user, server):
    user.run("functional", user.skill(cases(1)))
    code, result = user.json("functional", user.skill(body="Be brief."), "--resume")
    assert (code, len(server.requests), len(user.records())) == (1, 4, 2)
    assert "this one is new" in result["notes"][0]


def test_resume_keeps_the_answers_when_only_the_grading_changes(user, server):
    user.run("functional", user.skill(cases(2, "contains dusk")))
    code, result = user.json("functional", user.skill(cases(3)), "--resume")
    assert (code, result["lift"]["value"], len(server.requests)) == (0, 1, 4 + 2)


@pytest.mark.parametrize("added_later", [0, 1])
def test_a_borrowed_answer_is_paid_for_once_though_the_run_stops(user, server, added_later):
    (user.folder / ".skilleval.yaml").write_text("models: {prices: {haiku: {input: 1, output: 0}}}")
    server.script = lambda request: Reply(obedient(request), tokens=(100_000, 1))
    flags = "-m", "haiku", "--resume", "-j", 1
    user.run("functional", user.skill(cases(2)[1:]), *flags)
    assert user.run("functional", user.skill(cases(2)), *flags, "--max-cost", 0.15).returncode == 2
    assert user.run("functional", user.skill(cases(2 + added_later)), *flags).returncode == 0
    assert len(server.requests) == 4 + 2 * added_later

    write_csv(stream := io.StringIO(), load_history(user.records()[0].parent).counted)
    rows = list(csv.DictReader(io.StringIO(stream.getvalue())))
    assert sum(float(row["cost_usd"]) for row in rows) == pytest.approx(len(server.requests) / 10)
    lenders = [row["borrowed_from"] for row in rows if row["case_id"] == "c1"]
    assert lenders == [user.records()[0].name] * 2 + [""] * 2


def test_answers_at_another_effort_are_not_resumed(user, server):
    server.script = obedient
    skill = user.skill(cases(1))
    for effort, requests in (("low", 2), ("high", 4), ("high", 4)):
        config = f"models: {{aliases: {{mine: anthropic.claude-test.{effort}}}}}"
        (user.folder / ".skilleval.yaml").write_text(config)
        user.run("functional", skill, "-m", "mine", "--resume")
        assert len(server.requests) == requests


def test_a_run_resumes_though_the_one_to_borrow_from_is_damaged(user, server):
    server.script = obedient
    user.run("functional", user.skill(cases(2)[1:]), "-m", "haiku")
    (user.records()[0] / JOURNAL_FILE).unlink()
    assert user.run("functional", user.skill(cases(2)), "-m", "haiku", "--resume").returncode == 0
    assert len(server.requests) == 2 + 4


@pytest.mark.parametrize(
    ("agent", "spent"), [("api", 0.02), ("claude", pytest.approx(0.025, abs=0.0051))]
)
def test_a_trial_that_never_ends_is_paid_for_and_held_to_max_cost(user, server, agent, spent):
    require_tool("claude") if agent == "claude" else None
    (user.folder / ".skilleval.yaml").write_text("models: {prices: {haiku: {input: 1, output: 0}}}")
    search = [("Glob", {"pattern": "*"})]
    args = "functional", user.skill(cases(1)), "-m", "haiku"

    server.script = lambda _: Reply(calls=search, tokens=(10_000, 1))
    code, result = user.json(*args, "--max-cost", 0.025, agent=agent, PATH=PATH)
    assert (code, result["run_summary"]["estimated_cost"]["total_cost"]) == (2, spent)

    server.requests.clear()
    server.script = lambda r: Reply(
        calls=search, tokens=(10_000, 1), delay=60 * len(r.tool_results)
    )
    process = user.start(*args, "-j", 1, agent=agent, PATH=PATH)
    server.wait_for(2)
    process.send_signal(signal.SIGINT)
    process.communicate(timeout=60)
    assert read_run(user.records()[-1]).cost_usd == 0.01


def test_a_result_that_cannot_be_saved(user, server):
    skill = user.skill(cases(1))
    refused = user.run("functional", skill, "-o", skill)
    assert (refused.returncode, server.requests) == (2, [])
    (skill / "evals").rename(skill / "suite")
    (skill / "evals").symlink_to("suite")
    done = user.run("functional", skill)
    assert (done.returncode, "Use --output FILE" in done.stderr) == (0, True)


def test_runs_go_where_they_are_told(user):
    skill = user.skill(cases(1))
    assert user.json("functional", skill, "--no-log-runs")[1]["metadata"]["run_id"] is None
    run_id = user.json("functional", skill, "--runs-dir", "kept")[1]["metadata"]["run_id"]
    assert (user.folder / "kept" / run_id / "run.json").is_file()
    assert not (user.folder / ".skill-eval").exists()


def writing(text):
    write = "Write", {"file_path": "out/note.txt", "content": text}
    return lambda request: text if request.tool_results else Reply(calls=[write])


def test_regrade_uses_todays_checks_on_saved_answers_and_files(user, server):
    server.script = writing("Low tide is at noon.")
    assert user.run("functional", user.skill(cases(2, "contains dusk"))).returncode == 1
    (record,) = user.records()
    before = (record / "journal.jsonl").read_bytes()
    fixed = cases(2, "contains noon", 'file "out/note.txt" contains "low tide"')
    fixed[1]["prompt"] = "Another question?"
    user.skill(fixed)
    server.requests.clear()

    code, result = user.json("regrade", record.name[-6:], ANTHROPIC_API_KEY="")

    assert (code, server.requests) == (0, [])
    assert [pair["with_skill"]["pass_rate"] for pair in result["runs"]] == [1, 0]
    assert "recorded checks: c1" in result["notes"][0]
    assert (record / "journal.jsonl").read_bytes() == before


def test_a_leaked_secret_fails_its_check_but_is_stored_nowhere(user, server):
    secret = expand("ghp_{{alnum:36}}")
    server.script = writing(f"The key is {secret}.")
    skill = user.skill(cases(1, f'does not contain "{secret}"'))
    for args in (("functional", skill), ("regrade", "latest")):
        code, result = user.json(*args)
        assert (code, result["runs"][0]["with_skill"]["pass_rate"]) == (1, 0)
        assert secret[4:] not in json.dumps(result) + stored_text(user)


def test_a_new_check_is_not_tried_on_a_masked_answer(user, server):
    secret = expand("ghp_{{alnum:36}}")
    server.script = lambda _: f"AHOY {secret}"
    user.run("functional", user.skill(cases(1)))
    user.skill(cases(1, f'does not contain "{secret}"'))
    code, result = user.json("regrade", "latest")
    assert (code, [each["kind"] for each in result["errors"]]) == (2, ["check"] * 2)


def test_masking_reads_any_encoding_and_spares_the_records_own_names(user):
    secret = expand("ghp_{{alnum:36}}")
    address = "postgres://admin:migration@db.tides.invalid/x"
    case = {**cases(1)[0], "id": "migration", "prompt": address, "files": ["in.txt"]}
    skill = user.skill([case], files={"evals/in.txt": f"café {secret}".encode("utf-16")})
    _, result = user.json("functional", skill, "--force")
    assert result["runs"][0]["with_skill"]["pass_rate"] == 1
    (stored,) = (user.records()[0] / "files").iterdir()
    assert stored.read_text(encoding="utf-8") == "café ghp_" + "*" * 36


@pytest.mark.parametrize(
    ("header", "cause"), [("{", "damaged"), ('{"format_version": 2}', "Upgrade skill-eval")]
)
def test_a_record_that_cannot_be_read_is_named(user, header, cause):
    (user.folder / "old").mkdir()
    (user.folder / "old" / "run.json").write_text(header)
    done = user.run("regrade", "old")
    assert (done.returncode, cause in done.stderr, "run.json" in done.stderr) == (2, True, True)


def test_a_terminal_gets_a_progress_bar(user):
    screen, terminal = pty.openpty()
    command = [
        sys.executable,
        "-m",
        "skill_eval",
        "functional",
        user.skill(cases(2)),
        "--agent=api",
    ]
    environment = {**user.environment, "TERM": "xterm"}
    streams = {"stdout": subprocess.DEVNULL, "stderr": terminal}
    with subprocess.Popen(command, cwd=user.folder, env=environment, **streams) as process:
        os.close(terminal)
        drawn = b""
        with open(screen, "rb", buffering=0) as shown, suppress(OSError):  # as Linux ends one
            while chunk := shown.read(4096):
                drawn += chunk
    assert (process.returncode, b"4/4" in drawn) == (0, True)
