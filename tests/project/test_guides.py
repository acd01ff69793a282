"""Run each guide's commands in one shell, and compare what they print with the page."""

import json
import re
import shutil

from support.improving import Team
from support.machine import ROOT
from support.models.server import Reply
from support.real_work import with_openpyxl, worker
from support.shipping import Shell, code_blocks, require_tool

END = "-- exit "
TOOLS = ("skill-eval", "sh", "git", "cp", "mv", "mkdir")
CASES = json.loads((ROOT / "fixtures/ship-log/evals/evals.json").read_text())
FACTS = {case["prompt"]: case["assertions"][1].split('"')[1] for case in CASES}


def documented_steps(page):
    session = "".join(code_blocks(page, "console"))
    return re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE)


def as_pattern(shown):
    """`...` stands for any lines, or for the rest of one."""
    return "".join(
        r"(?:.*\n)*" if line == "...\n" else re.escape(line).replace(re.escape("...\n"), r".*\n")
        for line in shown.splitlines(keepends=True)
    )


def follow(guide, home, *tools, **variables):
    """Only these tools are on PATH, so that the default agent is the same on every machine."""
    reader = Shell(home / "clone", home)
    shutil.copytree(ROOT / "fixtures", reader.folder / "fixtures")
    (home / "bin").mkdir()
    for name in (*TOOLS, *tools):
        (home / "bin" / name).symlink_to(require_tool(name))
    commands, shown = zip(*documented_steps(f"docs/guides/{guide}.md"), strict=True)
    # Mark where each command's output ends, and keep `$?` for the next.
    script = "".join(f'{line}\ncode=$?; echo "{END}$code"; (exit $code)\n' for line in commands)

    done = reader.run("sh", "-c", f"exec 2>&1\n{script}", PATH=str(home / "bin"), **variables)

    printed = done.stdout.replace(str(home), "/home/ana")
    results = re.findall(rf"(.*?){END}(\d+)\n", printed, re.DOTALL)
    following = [*commands[1:], None]
    for command, expected, (output, code), after in zip(
        commands, shown, results, following, strict=True
    ):
        assert re.fullmatch(as_pattern(expected), output), f"$ {command}\n{output}"
        assert code == "0" or after == "echo $?", command
    return printed


def test_gate_a_repository(tmp_path):
    assert re.findall(r"Grade: (\w)", follow("gate", tmp_path)) == ["F", "A", "D", "B"]


def test_vet_what_you_install(tmp_path):
    follow("vet", tmp_path)
    lock = json.loads((tmp_path / "vet-demo/project/skill-eval.lock").read_text())
    assert [item["name"] for item in lock["approved"]] == ["release-notes"]


def log_entry(request):
    return ("LOGBOOK: " if "LOGBOOK" in request.system else "") + FACTS[request.prompt]


def test_test_a_skill(tmp_path, server):
    with_openpyxl(tmp_path / "sheets")

    def model(request):
        if "expense claim" in request.prompt:
            return worker(request)
        if request.prompt in FACTS:
            return log_entry(request)
        is_ruled_out = "Not for" in request.system and re.search("file|base 10", request.prompt)
        loads = [("Skill", {"skill": "ship-log"})]
        return Reply(calls=loads) if " log" in request.prompt and not is_ruled_out else "Noted."

    server.script = model
    follow("test", tmp_path, "perl", "bwrap", **server.environment)
    assert "LOGBOOK: Paris" in (tmp_path / "test-demo/ship-log.html").read_text()


def test_improve_a_skill(tmp_path, server):
    rule = "Start every reply with LOGBOOK:"
    server.script = Team([{"find": "", "replace": rule, "summary": "Ask for the prefix"}])
    server.script.executor = log_entry
    follow("improve", tmp_path, "perl", "cat", **server.environment)
    assert (tmp_path / "improve-demo/ship-log/SKILL.md").read_text().endswith(f"log.\n\n{rule}\n")
