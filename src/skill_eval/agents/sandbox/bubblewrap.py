"""Run shell commands without the network, the user's files or the user's keys."""

import asyncio
import glob
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from skill_eval.agents.protocol import AgentError, Shell, Toolkit
from skill_eval.agents.sandbox.processes import SUPERVISOR, BoundedOutput, running

MAX_OUTPUT_BYTES = 30_000
MAX_MEMORY_MB = 4096  # of all of a command's processes together
MAX_PROCESSES = 256
MAX_FILE_MB = 512
NO_TOOLKIT = Toolkit()
_MAX_COMMAND_BYTES = 120_000  # Linux refuses an argument of 128 KiB

_HOSTS = str(Path(__file__).with_name("hosts"))
_BELOW_HOME = re.compile(r"(?:/tmp|/dev/shm)/[^/]+(?=/)")
_ISOLATION = ("--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL")
_SYSTEM_FOLDERS = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store")
# What programs need in order to start. The rest of /etc can hold passwords and tokens.
_SYSTEM_SETTINGS = (
    *("alternatives", "ld.so.*", "passwd", "group", "nsswitch.conf", "localtime", "os-release"),
    *("fonts", "mime.types", "magic", "ssl/certs", "ssl/openssl.cnf", "python3*", "java*", "perl"),
    *("ImageMagick*", "libreoffice", "texmf", "matplotlibrc", "R"),
)


@dataclass(frozen=True)
class CommandResult:
    exit_code: int
    output: str  # stdout and stderr as they came, without the middle if they are long
    timed_out: bool = False


def problem() -> str | None:
    """Why no sandbox can be used here, or None if one can."""
    if sys.platform != "linux":
        return "the sandbox needs Linux and bubblewrap"
    program = shutil.which("bwrap")
    return _try(program) if program else "bubblewrap (bwrap) is not on PATH"


@cache
def _try(program: str) -> str | None:
    with tempfile.TemporaryDirectory(prefix="skill-eval-") as folder:
        command = [*_bubblewrap(program, Path(folder), (), None), "/bin/sh", "-c", ":"]
        try:
            done = subprocess.run(command, env={}, capture_output=True, timeout=30)
        except (OSError, subprocess.TimeoutExpired) as error:
            return f"bubblewrap cannot start: {error}"
    cause = done.stderr.decode(errors="replace").strip() or f"exit code {done.returncode}"
    return f"bubblewrap cannot make a sandbox here: {cause}" if done.returncode else None


def is_system(path: str | Path) -> bool:
    return any(Path(path).is_relative_to(folder) for folder in _SYSTEM_FOLDERS)


def _names_of(path: Path) -> list[str]:
    return list(dict.fromkeys([os.path.abspath(path), os.path.realpath(path)]))


def _bubblewrap(
    program: str,
    workspace: Path,
    readable: Sequence[Path],
    home: Path | None,
    emptied: Sequence[Path] = (),
    copy: Path | None = None,
    options: Sequence[str] = (),
) -> list[str]:
    command = [os.path.abspath(program), *_ISOLATION]
    settings = [path for name in _SYSTEM_SETTINGS for path in glob.glob(f"/etc/{name}")]
    for path in (*_SYSTEM_FOLDERS, *settings):
        command += ["--ro-bind-try", path, path]
    # Without a network, each look-up of the machine's own name would take five seconds to fail.
    command += ["--hostname", "localhost", "--ro-bind", _HOSTS, "/etc/hosts"]
    # Some systems keep homes under /usr, and many containers keep the project in /usr/src.
    covered = [
        path
        for path in (os.path.realpath(os.path.expanduser("~")), "/usr/src")
        if is_system(os.path.dirname(path)) and os.path.isdir(path)
    ]
    command += ["--proc", "/proc", "--dev", "/dev"]
    for path in ("/tmp", "/dev/shm"):
        command += ["--bind", str(home), path] if home else ["--tmpfs", path]
    # The next sandbox would follow a link that was left in place of a folder on the way to a mount.
    mounted = (name for each in (workspace, *readable, *emptied) for name in _names_of(each))
    covered += {top[0]: 0 for name in mounted if (top := _BELOW_HOME.match(name))}
    command += [word for folder in (*covered, *emptied) for word in ("--tmpfs", str(folder))]
    command += [w for name in _names_of(workspace) for w in ("--bind", str(copy or name), name)]
    command += options
    for name in (name for folder in readable for name in _names_of(folder)):
        command += ["--ro-bind", name, name]
    # What is written to these would take memory that no limit counts.
    sealed = (word for path in (*covered, "/proc", "/dev", "/") for word in ("--remount-ro", path))
    return [*command, *sealed, "--"]


def confinement(
    shell: Shell,
    workspace: Path,
    readable: Sequence[Path],
    toolkit: Toolkit = NO_TOOLKIT,
    emptied: Sequence[Path] = (),
    copy: Path | None = None,
) -> list[str]:
    """The words to put before a command. It starts in the current folder, if it can see that.

    Folders in `emptied` can be written to, but only the command sees what is in them. It finds
    `copy`, if given, in the workspace's place.
    Start it with `variables` alone: from inside, bubblewrap's own environment can be read.
    """
    if shell == "unsandboxed":
        return []
    if cause := "no shell is allowed" if shell == "off" else problem():
        raise AgentError("setup", f"Commands cannot be run in a sandbox: {cause}.")
    program, readable = shutil.which("bwrap") or "bwrap", [*readable, *toolkit.folders]
    bounded = [*SUPERVISOR, f"--limits={MAX_MEMORY_MB},{MAX_PROCESSES},{MAX_FILE_MB}"]
    return [*bounded, *_bubblewrap(program, workspace, readable, toolkit.home, emptied, copy)]


def around_client(workspace: Path, home: Path, readable: Sequence[Path]) -> list[str]:
    """The words to put before a client, which needs the network, and a home to write to."""
    options = ["--share-net", "--bind", str(home), str(home)]
    program = shutil.which("bwrap") or "bwrap"
    return _bubblewrap(program, workspace, readable, None, options=options)


def _search_path(shell: Shell) -> list[str]:
    folders = [path for path in os.get_exec_path() if os.path.isabs(path)]
    return [*filter(is_system, folders), "/usr/bin", "/bin"] if shell == "sandboxed" else folders


def variables(shell: Shell, home: Path, toolkit: Toolkit = NO_TOOLKIT) -> dict[str, str]:
    """A command's whole environment. `home` is a throwaway folder, for a toolkit without one."""
    own = "/tmp" if shell == "sandboxed" else str(toolkit.home or home)
    path = os.pathsep.join(dict.fromkeys([*map(str, toolkit.programs), *_search_path(shell)]))
    usual = {"PATH": path, "HOME": own, "TMPDIR": own, "LANG": "C.UTF-8", "TERM": "dumb"}
    return {**toolkit.variables, **usual}


def shell_program(shell: Shell) -> str:
    """Never a toolkit's, as a wrapper also starts it outside the sandbox."""
    return shutil.which("bash", path=os.pathsep.join(_search_path(shell))) or "/bin/sh"


async def run_command(
    command: str,
    *,
    workspace: Path,
    readable: Sequence[Path],
    shell: Shell,
    timeout: float | None,
    toolkit: Toolkit = NO_TOOLKIT,
    copy: Path | None = None,
) -> CommandResult:
    """Run a command line in the workspace. What it leaves in the background ends with it."""
    script = command.encode(errors="replace")
    if b"\0" in script or len(script) > _MAX_COMMAND_BYTES:
        return CommandResult(126, "The command is too long, or holds a NUL character.")
    output = BoundedOutput(MAX_OUTPUT_BYTES)
    with tempfile.TemporaryDirectory(prefix="skill-eval-", ignore_cleanup_errors=True) as home:
        toolkit = replace(toolkit, home=toolkit.home or Path(home))
        confined = confinement(shell, workspace, readable, toolkit, copy=copy)
        environment = variables(shell, Path(home), toolkit)
        words = [*confined, shell_program(shell), "-c", "--", script.decode()]
        async with running(words, cwd=workspace, environment=environment) as process:
            with suppress(TimeoutError):
                async with asyncio.timeout(timeout):
                    await output.read(process.output)
                    return CommandResult(await process.exit_code(), str(output))
    return CommandResult(124, str(output), timed_out=True)
