"""Run the commands in the worked examples, in one shell, and compare what they print."""

import json
import re
import shutil

from support.machine import ROOT
from support.models.server import Reply
from support.real_work import with_openpyxl, worker
from support.shipping import PATH, Shell, code_blocks, require_tool

END = "-- exit "


def documented_steps(page):
    session = "".join(code_blocks(page, "console"))
    return re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE)


def as_pattern(shown):
    lines = shown.splitlines(keepends=True)
    return "".join(r"(?:.*\n)*" if line == "...\n" else re.escape(line) for line in lines)


def follow(page, tmp_path, **variables):
    """Returns the grades that were printed."""
    require_tool("perl")
    reader = Shell(tmp_path / "clone", home=tmp_path)
    shutil.copytree(ROOT / "fixtures", reader.folder / "fixtures")
    commands, shown = zip(*documented_steps(page), strict=True)
    # Mark where each command's output ends, and keep `$?` for the next.
    script = "".join(f'{line}\ncode=$?; echo "{END}$code"; (exit $code)\n' for line in commands)

    done = reader.run(
        "sh", "-c", f"exec 2>&1\n{script}", PATH=PATH, TMPDIR=str(tmp_path), **variables
    )

    results = re.findall(rf"(.*?){END}(\d+)\n", done.stdout, re.DOTALL)
    following = [*commands[1:], None]
    for command, expected, (output, code), after in zip(
        commands, shown, results, following, strict=True
    ):
        assert re.fullmatch(as_pattern(expected), output), f"$ {command}\n{output}"
        assert code == "0" or command.endswith("--diff") or after == "echo $?", command
    return re.findall(r"Grade: (\w)", done.stdout)


def test_the_walkthrough_goes_as_written(tmp_path):
    assert follow("docs/walkthrough.md", tmp_path) == ["F", "F", "A", "A", "A", "C", "C"]


def test_the_tutorial_goes_as_written(tmp_path, server):
    cases = json.loads((ROOT / "fixtures/ship-log/evals/evals.json").read_text())
    facts = {case["prompt"]: case["assertions"][1].split('"')[1] for case in cases}

    require_tool("bwrap")
    with_openpyxl(tmp_path / "sheets")

    def model(request):
        if "expense claim" in request.prompt:
            return worker(request)
        if request.prompt in facts:
            return ("LOGBOOK: " if "LOGBOOK" in request.system else "") + facts[request.prompt]
        is_ruled_out = "Not for" in request.system and re.search("file|base 10", request.prompt)
        loads = [("Skill", {"skill": "ship-log"})]
        return Reply(calls=loads) if " log" in request.prompt and not is_ruled_out else "Noted."

    server.script = model
    assert follow("docs/tutorial.md", tmp_path, **server.environment) == ["A"]
