"""A program that runs a command, and ends all its descendants when it exits or a pipe closes.

Usage: python supervisor.py LIFELINE_FD PROGRAM [ARGUMENT...]

One byte on the pipe starts the command. The system closes the pipe's other end however its holder
dies, SIGKILL included. This runs once for each command, so it imports nothing from the package.
"""

import os
import select
import signal
import sys
from contextlib import suppress

_PR_SET_CHILD_SUBREAPER = 36
_NOT_STARTED = 127


def _adopt_orphans() -> None:
    """Where the system allows, a daemon that leaves its parent stays among our descendants."""
    if sys.platform == "linux":
        with suppress(ImportError, OSError):
            import ctypes

            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def _parents() -> dict[int, int]:
    """The parent of each process."""
    if sys.platform != "linux":
        with os.popen("/bin/ps -A -o pid= -o ppid=") as table:
            return {int(pid): int(parent) for pid, parent in map(str.split, table)}
    parents = {}
    for pid in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError, IndexError), open(f"/proc/{pid}/stat", "rb") as status:
            parents[int(pid)] = int(status.read().rpartition(b")")[2].split()[1])
    return parents


def _kill_descendants() -> bool:
    """Whether any could be signalled. One that changed its user cannot, and is not waited for."""
    parents, family, is_any = _parents(), [os.getpid()], False
    for member in family:
        family += [pid for pid, parent in parents.items() if parent == member]
    for pid in family[1:]:
        with suppress(OSError):
            os.kill(pid, signal.SIGKILL)
            is_any = True
    return is_any


def _reap(statuses: dict[int, int]) -> bool:
    """Note how children ended. Returns whether any is still running."""
    with suppress(ChildProcessError):
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:
            statuses[ended[0]] = ended[1]
        return True
    return False


def supervise(lifeline: int, command: list[str]) -> int:
    """Returns the command's exit code, or 128 plus the signal that ended it."""
    if not os.read(lifeline, 1):
        return _NOT_STARTED
    os.set_inheritable(lifeline, False)
    _adopt_orphans()
    woken, waker = os.pipe()
    os.set_blocking(waker, False)
    signal.set_wakeup_fd(waker)
    for number in (signal.SIGCHLD, signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda *_: None)
    try:
        ignored = (signal.SIGPIPE, signal.SIGXFSZ)  # by Python, and so by what it starts
        child = os.posix_spawnp(command[0], command, os.environ, setpgroup=0, setsigdef=ignored)
    except OSError as error:
        sys.stderr.write(f"{command[0]}: {error.strerror}\n")
        return _NOT_STARTED

    watched = select.poll()
    watched.register(lifeline, select.POLLIN)
    watched.register(woken, select.POLLIN)
    statuses: dict[int, int] = {}
    while _reap(statuses) and child not in statuses:
        if lifeline in dict(watched.poll()) or set(os.read(woken, 4096)) != {signal.SIGCHLD}:
            break
    while _reap(statuses) and _kill_descendants():
        select.select([], [], [], 0.002)
    if sys.platform != "linux":  # orphans were not adopted, but most have kept their group
        with suppress(OSError):
            os.killpg(child, signal.SIGKILL)
    code = os.waitstatus_to_exitcode(statuses.get(child, signal.SIGKILL))
    return code if code >= 0 else 128 - code


if __name__ == "__main__":
    sys.exit(supervise(int(sys.argv[1]), sys.argv[2:]))
