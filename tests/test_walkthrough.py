"""Run the commands in docs/walkthrough.md, in one shell, and compare what they print."""

import re
import shutil

from conftest import ROOT
from shipping import PATH, Shell, code_blocks, require_tool

END = "-- exit "


def documented_steps():
    session = "".join(code_blocks("docs/walkthrough.md", "console"))
    return re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE)


def as_pattern(shown):
    lines = shown.splitlines(keepends=True)
    return "".join(r"(?:.*\n)*" if line == "...\n" else re.escape(line) for line in lines)


def test_the_walkthrough_goes_as_written(tmp_path):
    require_tool("perl")
    reader = Shell(tmp_path / "clone", home=tmp_path)
    shutil.copytree(ROOT / "fixtures", reader.folder / "fixtures")
    commands, shown = zip(*documented_steps(), strict=True)
    # Mark where each command's output ends, and keep `$?` for the next.
    script = "".join(f'{line}\ncode=$?; echo "{END}$code"; (exit $code)\n' for line in commands)

    done = reader.run("sh", "-c", f"exec 2>&1\n{script}", PATH=PATH, TMPDIR=str(tmp_path))

    results = re.findall(rf"(.*?){END}(\d+)\n", done.stdout, re.DOTALL)
    following = [*commands[1:], None]
    for command, expected, (output, code), after in zip(
        commands, shown, results, following, strict=True
    ):
        assert re.fullmatch(as_pattern(expected), output), f"$ {command}\n{output}"
        assert code == "0" or command.endswith("--diff") or after == "echo $?", command
    assert re.findall(r"Grade: (\w)", done.stdout) == ["F", "A", "A", "A", "C", "C"]
