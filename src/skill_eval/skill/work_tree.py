"""Ask git about the work tree that holds a folder, with commands that write and run nothing."""

import os
from typing import TYPE_CHECKING

from skill_eval.base.disk import question
from skill_eval.base.local_paths import find_program

if TYPE_CHECKING:
    from subprocess import CompletedProcess

# A hook is given these as paths from the top of one repository, which need not be this one.
_HOOK_VARIABLES = ("GIT_COMMON_DIR", "GIT_DIR", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_WORK_TREE")


@question
def work_tree(folder: str, /) -> str | None:
    """The top of the git work tree that holds a folder."""
    folder = os.path.realpath(folder)
    while not os.path.lexists(os.path.join(folder, ".git")):
        folder, name = os.path.split(folder)
        if not name:
            return None
    return folder


def run_git(
    folder: str, *arguments: str, stdin: bytes = b"", may_fetch: bool = False
) -> "CompletedProcess[bytes] | None":
    """None if git is not installed."""
    import subprocess

    env = {name: value for name, value in os.environ.items() if name not in _HOOK_VARIABLES}
    env |= {"GIT_OPTIONAL_LOCKS": "0", "GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C"}
    if not may_fetch:  # a partial clone fetches with commands from its own config
        env |= {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}
    if (git := find_program("git")) is None:
        return None
    command = [git, "-C", folder, "-c", "core.fsmonitor=false", *arguments]
    return subprocess.run(command, input=stdin, env=env, capture_output=True)


@question
def tracked_in(folder: str, /) -> set[str]:
    """The files, links and submodules in a folder that the work tree around it tracks."""
    parent, name = os.path.split(folder)
    return _listed(parent, "--", f":(literal){name}") if work_tree(parent) else set()


def tracked_under(folder: str) -> set[str]:
    """The same, also where the folder is the top of its own work tree."""
    return _listed(folder) if work_tree(folder) else set()


def ignored_in(top: str) -> set[str]:
    """What git ignores in a work tree. A folder with nothing else in it stands for its files."""
    return _listed(top, "--others", "--ignored", "--exclude-standard", "--directory")


def deleted_in(folder: str) -> set[str]:
    """The files below a folder that are deleted, with the deletion staged or not."""
    if not work_tree(folder):
        return set()
    staged = "--cached", "--relative", "--name-only", "--diff-filter=D", "HEAD", "--"
    return _listed(folder, "--deleted") | _listed(folder, *staged, command="diff-index")


def _listed(folder: str, *arguments: str, command: str = "ls-files") -> set[str]:
    done = run_git(folder, command, "-z", *arguments)
    paths = os.fsdecode(done.stdout).split("\0")[:-1] if done else ()
    return {os.path.normpath(os.path.join(folder, path)) for path in paths}
