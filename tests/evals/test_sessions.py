"""Cases that are more than one prompt with the skill loaded, through the real command."""

import json
import os
from pathlib import Path

import pytest
from support.models.server import Reply
from support.shipping import require_tool
from support.user import MARK


@pytest.fixture
def sandbox(user):
    folder = Path(require_tool("bwrap")).parent
    user.environment["PATH"] = f"{folder}{os.pathsep}{user.environment['PATH']}"


def verdicts_in(result):
    return [
        [check["passed"] for check in pair["with_skill"]["assertion_results"]]
        for pair in result["runs"]
    ]


def test_a_skill_that_should_not_load_is_only_offered(user, server):
    case = {"prompt": "Wash wool?", "expected_skill": None, "assertions": ['contains "noon"']}
    skill = user.skill([case])
    assert user.run("functional", skill).returncode == 0
    assert sorted("Skill" in request.tools for request in server.requests) == [False, True]
    assert not any(MARK in request.text for request in server.requests)
    _, result = user.json("trigger", skill, "--runs", 1)
    assert [(each["should_trigger"], each["passed"]) for each in result["query_results"]] == [
        (False, True)
    ]


def test_the_agent_finds_its_input_and_no_answer(user, server):
    def script(request):
        calls = [("Read", {"file_path": "./input/in/a.csv"}), ("Grep", {"pattern": "h.gh"})]
        return request.tool_results[0] if request.tool_results else Reply(calls=calls)

    server.script = script
    case = {"question": "Read /workspace/input/in/a.csv", "expected_output": "high at six"}
    case["expected"] = {"output_contains": ["06:10"]}
    skill = user.skill([case], files={"evals/files/in/a.csv": "06:10"})
    assert verdicts_in(user.json("functional", skill)[1]) == [[True]]
    assert not any("high at six" in request.text for request in server.requests)


def test_later_prompts_see_what_was_said(user, server):
    def script(request):
        if "You sail from Oban" in request.system:
            assert MARK not in request.text
            return "[DONE]" if "Six at Oban" in request.prompt else "From Oban."
        if "From Oban." in request.prompt:
            return "Six at Oban."
        return "Which port?" if "Hello." in request.prompt else "Hello."

    server.script = script
    inputs = {"prompt": "Hi", "follow_up_prompts": ["Low tide?"]}
    inputs["responder"] = {"instructions": "You sail from Oban.", "max_followups": 4}
    skill = user.skill([{"inputs": inputs, "expected": {"output_contains": ["six at"]}}])
    assert verdicts_in(user.json("functional", skill)[1]) == [[True]]
    assert len(server.requests) == 2 * 5


def commands_suite(user, outside):
    checks = [
        {"type": "command_succeeds", "command": "grep -q Ebb log.md && rm log.md"},
        {"type": "file_exists", "path": "log.md"},
        {"type": "command_succeeds", "command": f"touch {outside}; test -f absent"},
        {"type": "command_succeeds", "command": "! no-such-program"},
        {"type": "program", "config": {"command": "sh", "args": ["evals/grade.sh"]}},
        {"type": "code", "config": {"assertions": ["'Logged' in output", "len(output) > 99"]}},
    ]
    made = [{"type": "file_contains", "path": "a", "value": "made"}, 'does not create file "a"']
    prepared = {"id": "prepared", "setup": {"commands": ["echo made > a"]}, "assertions": made}
    cases = [{"prompt": "Log it", "assertions": checks}, {"prompt": "Log it", **prepared}]
    return user.skill(cases, files={"evals/grade.sh": "grep -q Logged"})


def logs(request):
    calls = [("Write", {"file_path": "log.md", "content": "Ebb"})]
    return "Logged." if request.tool_results else Reply(calls=calls)


def test_without_a_shell_commands_are_named_first_and_do_not_pass(user, server, tmp_path):
    skill = commands_suite(user, tmp_path / "outside")
    server.script = logs
    done = user.run("functional", skill, "--format", "json")
    assert verdicts_in(json.loads(done.stdout)) == [[False, True, *[False] * 5]]
    first, second = done.stderr.splitlines()[:2]
    assert "count as not passed, as a shell is needed" in first
    assert "left out" in second
    assert done.stderr.count("no-such-program") == 1
    assert not (tmp_path / "outside").exists()


@pytest.mark.usefixtures("sandbox")
@pytest.mark.parametrize("flags", [[], ["--no-sandbox"]])
def test_commands_run_in_the_sandbox_on_a_copy(user, server, tmp_path, flags):
    skill = commands_suite(user, tmp_path / "outside")
    server.script = logs
    _, result = user.json("functional", skill, "--allow-shell", *flags)
    expected = [[True, True, False, False, True, True, False], [True, True]]
    assert verdicts_in(result) == expected
    assert not (tmp_path / "outside").exists()
    again = user.run("regrade", user.records()[-1], "--format", "json", agent=None)
    assert verdicts_in(json.loads(again.stdout)) == expected


def test_the_verdict_counts_the_cases_that_were_left_out(user):
    checks = ['contains "AHOY"', {"type": "vibes"}, {"type": "command", "command": "true"}]
    suite = {f"c{n}": {"prompt": "When?", "checks": [check]} for n, check in enumerate(checks)}
    skill = user.skill({"cases": suite})
    assert "(2 of 3 cases could not be run)." in user.run("functional", skill).stdout
    saved = json.loads((skill / "evals/benchmark.json").read_text())
    assert saved["cases_left_out"] == ["c1", "c2"]


@pytest.mark.usefixtures("sandbox")
def test_regrade_keeps_what_it_cannot_see_again_and_runs_a_changed_command(user, server):
    def suite(command, weight, *more):
        checks = [
            {"type": "file_not_exists", "path": "old.txt", "weight": weight},
            {"type": "command", "command": command, "description": "Builds"},
        ]
        return [{"prompt": "Tidy.", "files": {"old.txt": "x"}, "checks": [*checks, *more]}]

    skill = user.skill(suite("true", 1))
    tidy = Reply(calls=[("Bash", {"command": "rm old.txt"})])
    server.script = lambda request: "Done." if request.tool_results else tidy
    assert verdicts_in(user.json("functional", skill, "--allow-shell")[1]) == [[True, True]]
    (skill / "evals/evals.json").write_text(json.dumps(suite("echo", 2, {"type": "vibes"})))
    done = user.run("regrade", "latest", "--format", "json")
    assert verdicts_in(json.loads(done.stdout)) == [[True, False, False]]
    assert all(name in done.stderr.partition("regrade:")[0] for name in ("`vibes`", "`Builds`"))
    result = user.json("regrade", "latest", "--allow-shell")[1]
    assert result["runs"][0]["with_skill"]["pass_rate"] == 0.75
    assert not any("Builds" in note for note in result["notes"])
