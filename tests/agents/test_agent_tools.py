"""The built-in agent's tools."""

import asyncio
import os

import pytest
from support.shipping import require_tool

from skill_eval.agents.api.tools import Toolbox
from skill_eval.agents.protocol import Task


@pytest.fixture
def workspace(tmp_path):
    (tmp_path / "work" / "data").mkdir(parents=True)
    (tmp_path / "work" / "notes.md").write_text("low\nhigh\nlow\n")
    (tmp_path / "work" / "data" / "port.csv").write_bytes(b"Oban,low\r\nWick,high\r\n")
    (tmp_path / "work-private").mkdir()
    (tmp_path / "work-private" / "diary.md").write_text("low spirits")
    return tmp_path / "work"


@pytest.fixture
def call(workspace):
    def run(name, shell="off", **given):
        return asyncio.run(Toolbox(Task("", workspace), shell).call(name, given))

    return run


@pytest.mark.parametrize(
    "path",
    ["../work-private/diary.md", "door/diary.md", "alias.md", "loop/../door/diary.md", "dangling"],
)
def test_no_path_or_link_leads_out(call, workspace, path):
    private = workspace.with_name("work-private")
    (workspace / "door").symlink_to(private)
    (workspace / "alias.md").symlink_to(private / "diary.md")
    (workspace / "dangling").symlink_to(private / "new.md")
    (workspace / "loop").symlink_to("loop")
    tried = [
        call("Read", file_path=path),
        call("Write", file_path=path, content="x"),
        call("Edit", file_path=path, old_string="low", new_string="x"),
        call("Grep", pattern="low", path=path),
        call("Glob", pattern=f"{path}/*"),
    ]
    assert ["outside the working folder" in each.output for each in tried] == [True] * 5
    assert [(each.name, each.read_text()) for each in private.iterdir()] == [
        ("diary.md", "low spirits")
    ]
    assert "spirits" not in call("Grep", pattern="low").output
    assert call("Glob", pattern="**/*.md").output == "notes.md"


@pytest.mark.parametrize(
    ("name", "given", "told"),
    [
        ("Read", {}, "needs `file_path`"),
        ("Read", {"file_path": "notes.md", "limit": "all"}, "needs `limit`, of type integer"),
        ("Read", {"file_path": "absent.md"}, "No such file"),
        ("Read", {"file_path": "data"}, "Is a directory"),
        ("Read", {"file_path": "a\0b"}, "null"),
        ("Read", {"file_path": "pipe"}, "not a regular file"),
        ("Read", {"file_path": "chart.png"}, "not text"),
        ("Edit", {"file_path": "notes.md", "old_string": "low", "new_string": ""}, "2 times"),
        ("Edit", {"file_path": "notes.md", "old_string": "", "new_string": "x"}, "is not in"),
        ("Grep", {"pattern": "("}, "not valid"),
        ("Grep", {"pattern": "(?:a{500}){500}"}, "repeat counts are too large"),
        ("Bash", {"command": "true"}, "There is no tool `Bash`"),
    ],
)
def test_a_bad_call_is_explained_to_the_model(call, workspace, name, given, told):
    os.mkfifo(workspace / "pipe")
    (workspace / "chart.png").write_bytes(b"\x89PNG" + bytes(50))
    done = call(name, **given)
    assert done.is_error
    assert told in done.output


@pytest.mark.parametrize(
    ("pattern", "found"),
    [
        ("*", "notes.md"),
        ("**/*.{md,csv}", "notes.md\ndata/port.csv"),
        ("./data/*", "data/port.csv"),
        ("data/port.csv", "data/port.csv"),
        ("ROOT/**/p*", "data/port.csv"),
        ("*.csv", "Nothing matches."),
    ],
)
def test_glob(call, workspace, pattern, found):
    assert call("Glob", pattern=pattern.replace("ROOT", str(workspace))).output == found


def test_grep(call):
    assert call("Grep", pattern="^W", glob="*.csv").output == "data/port.csv:2:Wick,high"


def test_an_edit_keeps_a_files_line_endings(call, workspace):
    call("Edit", file_path="data/port.csv", old_string="low\nWick", new_string="low\nUig")
    assert (workspace / "data/port.csv").read_bytes() == b"Oban,low\r\nUig,high\r\n"


def test_long_output_is_cut_and_can_be_read_on(call, workspace):
    (workspace / "long.txt").write_text("".join(f"{n:099}\n" for n in range(1, 1001)))
    assert call("Read", file_path="long.txt").output.endswith(
        "[Cut at line 300 of 1000. Read on with `offset`.]"
    )
    assert call("Read", file_path="long.txt", offset=1000).output == f"{1000:099}\n"
    assert len(call("Grep", pattern="0").output) < 31_000


def test_a_shell_runs_in_the_workspace_and_sees_nothing_beside_it(call, workspace, monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(require_tool("bwrap")), prepend=os.pathsep)
    done = call("Bash", "sandboxed", command="wc -l < notes.md > n; cat ../work-private/diary.md")
    assert (workspace / "n").read_text() == "3\n"
    assert done.is_error
    assert done.output.endswith("No such file or directory\n\n[Exit code 1.]")
