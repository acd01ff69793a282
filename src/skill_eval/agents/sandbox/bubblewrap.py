"""Run shell commands without the network, the user's files or the user's keys."""

import asyncio
import glob
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from skill_eval.agents.protocol import AgentError, Shell
from skill_eval.agents.sandbox.processes import BoundedOutput, running

MAX_OUTPUT_BYTES = 30_000
_MAX_COMMAND_BYTES = 120_000  # Linux refuses an argument of 128 KiB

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
        command = [*_bubblewrap(program, Path(folder), ()), "/bin/sh", "-c", ":"]
        try:
            done = subprocess.run(command, env={}, capture_output=True, timeout=30)
        except (OSError, subprocess.TimeoutExpired) as error:
            return f"bubblewrap cannot start: {error}"
    cause = done.stderr.decode(errors="replace").strip() or f"exit code {done.returncode}"
    return f"bubblewrap cannot make a sandbox here: {cause}" if done.returncode else None


def _is_system(path: str) -> bool:
    return any(Path(path).is_relative_to(folder) for folder in _SYSTEM_FOLDERS)


def _bubblewrap(
    program: str, workspace: Path, readable: Sequence[Path], emptied: Sequence[Path] = ()
) -> list[str]:
    command = [os.path.abspath(program), *_ISOLATION]
    settings = [path for name in _SYSTEM_SETTINGS for path in glob.glob(f"/etc/{name}")]
    for path in (*_SYSTEM_FOLDERS, *settings):
        command += ["--ro-bind-try", path, path]
    # Some systems keep homes under /usr, and many containers keep the project in /usr/src.
    for path in (os.path.realpath(os.path.expanduser("~")), "/usr/src"):
        if _is_system(os.path.dirname(path)) and os.path.isdir(path):
            command += ["--tmpfs", path]
    command += ["--proc", "/proc", "--remount-ro", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"]
    command += [word for folder in emptied for word in ("--tmpfs", str(folder))]
    for option, folders in (("--bind", [workspace]), ("--ro-bind", readable)):
        for folder in folders:
            for path in dict.fromkeys([os.path.abspath(folder), os.path.realpath(folder)]):
                command += [option, path, path]
    return [*command, "--remount-ro", "/", "--"]


def confinement(
    shell: Shell, workspace: Path, readable: Sequence[Path], emptied: Sequence[Path] = ()
) -> list[str]:
    """The words to put before a command. It starts in the current folder, if it can see that.

    Folders in `emptied` can be written to, as /tmp can, but only the command sees what is in them.
    Start it with `variables` alone: from inside, bubblewrap's own environment can be read.
    """
    if shell == "unsandboxed":
        return []
    if cause := "no shell is allowed" if shell == "off" else problem():
        raise AgentError("setup", f"Commands cannot be run in a sandbox: {cause}.")
    return _bubblewrap(shutil.which("bwrap") or "bwrap", workspace, readable, emptied)


def variables(shell: Shell, home: Path) -> dict[str, str]:
    """A command's whole environment. `home` is a throwaway folder; a sandbox has its own."""
    folders = [path for path in os.get_exec_path() if os.path.isabs(path)]
    if shell == "sandboxed":
        folders, home = [*filter(_is_system, folders), "/usr/bin", "/bin"], Path("/tmp")
    path = os.pathsep.join(dict.fromkeys(folders))
    return {"PATH": path, "HOME": str(home), "TMPDIR": str(home), "LANG": "C.UTF-8", "TERM": "dumb"}


def shell_program(environment: dict[str, str]) -> str:
    return shutil.which("bash", path=environment["PATH"]) or "/bin/sh"


async def run_command(
    command: str, *, workspace: Path, readable: Sequence[Path], shell: Shell, timeout: float
) -> CommandResult:
    """Run a command line in the workspace. What it leaves in the background ends with it."""
    confined = confinement(shell, workspace, readable)
    script = command.encode(errors="replace")
    if b"\0" in script or len(script) > _MAX_COMMAND_BYTES:
        return CommandResult(126, "The command is too long, or holds a NUL character.")
    output = BoundedOutput(MAX_OUTPUT_BYTES)
    with tempfile.TemporaryDirectory(prefix="skill-eval-", ignore_cleanup_errors=True) as home:
        environment = variables(shell, Path(home))
        words = [*confined, shell_program(environment), "-c", "--", script.decode()]
        async with running(words, cwd=workspace, environment=environment) as process:
            with suppress(TimeoutError):
                async with asyncio.timeout(timeout):
                    await output.read(process.output)
                    return CommandResult(await process.exit_code(), str(output))
    return CommandResult(124, str(output), timed_out=True)
