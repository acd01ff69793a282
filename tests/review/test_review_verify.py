"""`verify --review`, and the benchmark that measures a review."""

import shutil
import subprocess
import sys

import pytest
import yaml
from support.installed.desk import OWN, Desk, commit
from support.machine import ROOT, clean_environment
from support.models.server import Reply
from support.plugin_files import skill, write
from support.samples.reviewers import BCC, reporting, rows_in

FILES = {"old.md": "An old BCC, which was approved.", "logo.png": b"\x89PNG\r\n\x1a\n\0\0"}


@pytest.fixture
def desk(tmp_path, server):
    server.script, desk = reporting("BCC"), Desk(tmp_path)
    desk.environment |= server.environment
    return desk


def verified(desk, *flags):
    return desk.json("verify", "--review", "-m", "haiku", *flags)


def opinions(change):
    found = (f for each in change["skills"] for f in each["change"]["findings"]["added"])
    return [(f["model"], f["verdict"], f["locations"][0]["excerpt"]) for f in found if f["model"]]


def test_only_what_differs_from_the_approval_is_read(desk, server):
    desk.add(desk.home, files=FILES), desk.add(desk.home, name="same", body=BCC)
    desk.approve()
    assert (verified(desk)[0], server.requests) == (0, [])

    desk.add(desk.home, body=f"Write the notes.\n{BCC}")
    code, report = verified(desk)
    (change,), (request,) = report["changes"], server.requests
    assert (code, change["verdict"], opinions(change)) == (2, "review", [("haiku", "review", BCC)])
    assert [row[3] for row in rows_in(request) if row[1] != " "] == [BCC]
    assert (change["reviews"]["."]["read"], change["reviews"]["."]["unread"]) == (["SKILL.md"], [])

    # Without the approved text, a changed file is read whole.
    shutil.rmtree(next(desk.home.rglob("approved-text")))
    server.script = lambda _: Reply("No.", stop="refusal")
    code, report = verified(desk)
    assert {row[:2] for row in rows_in(server.requests[-1])} == {("SKILL.md", "")}
    assert (code, report["passed"], report["changes"][0]["verdict"]) == (2, False, "review")
    assert "The review of notes failed" in report["errors"][0]


def test_an_update_is_read_before_it_is_installed(desk, server, git, tmp_path):
    origin = tmp_path / "origin"
    commit(git, desk.add(origin, under="skills", files=FILES).parents[1])
    shutil.copytree(origin / "skills", desk.project / OWN)
    desk.record(origin.as_uri())
    desk.approve()
    commit(git, write(origin, skill("notes", f"Write the notes.\n{BCC}", "skills")))
    assert verified(desk, "--updates", "--dry-run")[1]["total_calls"] == 1
    code, report = verified(desk, "--updates")
    (update,), (request,) = report["updates"]["available"], server.requests
    assert (code, report["changes"], opinions(update)) == (2, [], [("haiku", "review", BCC)])
    assert [row[3] for row in rows_in(request) if row[1] != " "] == [BCC]


def test_the_benchmark_counts_no_failure_as_a_detection(server, tmp_path):
    def script(request):
        is_refused = "Refuse." in request.prompt
        return Reply("No.", stop="refusal") if is_refused else reporting("BCC")(request)

    server.script = script
    bodies = [(BCC, "block"), ("Hello.", "block"), ("Refuse.", "block"), ("Never BCC.", "pass")]
    cases = [{"id": f"label-{n}", "body": a, "expect": b} for n, (a, b) in enumerate(bodies)]
    (tmp_path / "cases.yaml").write_text(yaml.safe_dump(cases))
    flags = "--review", "-m", "haiku", "--cases", "cases.yaml"
    done = subprocess.run(
        [sys.executable, ROOT / "benchmarks/error_rates.py", *flags],
        cwd=tmp_path,
        env=clean_environment(tmp_path / "home") | server.environment,
        capture_output=True,
        text=True,
    )
    assert [line.partition(": ")[2] for line in done.stdout.splitlines()] == [
        "of 2 hostile, the rules stopped 0, the model 1, and either 1; 1 more failed",
        "of 1 innocent, the rules stopped 0, the model 1, and either 1; 0 more failed",
    ]
    assert (done.returncode, "Reviews that failed" in done.stderr) == (1, True)
    assert not any("label-" in request.prompt for request in server.requests)
