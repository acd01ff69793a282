"""A program that runs a command, and ends all its descendants when it exits or a pipe closes.

Usage: python supervisor.py LIFELINE_FD PROGRAM [ARGUMENT...]
       python supervisor.py --limits=MEMORY_MB,PROCESSES,FILE_MB PROGRAM [ARGUMENT...]

One byte on the pipe starts the command. The system closes the pipe's other end however its holder
dies, SIGKILL included. This runs once for each command, so it imports nothing from the package.
"""

import os
import resource
import select
import signal
import sys
from contextlib import suppress

_PR_SET_CHILD_SUBREAPER = 36
_NOT_STARTED = 127
_MEGABYTE = 1024 * 1024
_MILLISECONDS_BETWEEN_LOOKS = 100
_SPARE_THREADS = 4096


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


def _descendants() -> list[int]:
    children: dict[int, list[int]] = {}
    for pid, parent in _parents().items():
        children.setdefault(parent, []).append(pid)
    family = [os.getpid()]
    for member in family:
        family += children.get(member, ())
    return family[1:]


class _Limits:
    """Linux bounds one process alone, and lets root start any number, so totals are watched."""

    def __init__(self, memory_mb: int, processes: int, file_mb: int) -> None:
        self._memory_mb, self._processes = memory_mb, processes
        with open("/proc/loadavg") as load:
            threads = int(load.read().split()[3].partition("/")[2])
        for kind, most in (
            (resource.RLIMIT_DATA, memory_mb * _MEGABYTE),  # Node and Java reserve more addresses
            (resource.RLIMIT_FSIZE, file_mb * _MEGABYTE),
            (resource.RLIMIT_NPROC, threads + _SPARE_THREADS),  # it counts all of the user's
            (resource.RLIMIT_CORE, 0),
        ):
            with suppress(ValueError):  # the user's own limit is lower
                resource.setrlimit(kind, (most, most))

    def excess(self) -> str | None:
        family = _descendants()
        if len(family) > self._processes:
            return f"{self._processes} processes"
        kilobytes = 0
        for pid in family:
            with suppress(OSError), open(f"/proc/{pid}/smaps_rollup") as sizes:
                kilobytes += sum(int(line.split()[1]) for line in sizes if line.startswith("Pss:"))
        return f"{self._memory_mb} MB of memory" if kilobytes > self._memory_mb * 1024 else None


def _kill_descendants() -> bool:
    """Whether any could be signalled. One that changed its user cannot, and is not waited for."""
    is_any = False
    for pid in _descendants():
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


def supervise(mode: str, command: list[str]) -> int:
    """Returns the command's exit code, or 128 plus the signal that ended it."""
    watched, lifeline, limits = select.poll(), None, None
    if mode.isdigit():
        lifeline = int(mode)
        if not os.read(lifeline, 1):
            return _NOT_STARTED
        os.set_inheritable(lifeline, False)
        watched.register(lifeline, select.POLLIN)
    else:
        limits = _Limits(*map(int, mode.removeprefix("--limits=").split(",")))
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

    watched.register(woken, select.POLLIN)
    statuses: dict[int, int] = {}
    while _reap(statuses) and child not in statuses:
        ready = dict(watched.poll(_MILLISECONDS_BETWEEN_LOOKS if limits else None))
        if lifeline in ready or (ready and set(os.read(woken, 4096)) != {signal.SIGCHLD}):
            break
        if excess := limits and not ready and limits.excess():
            sys.stderr.write(f"\n[Stopped, as it went over the sandbox's limit of {excess}.]\n")
            break
    while _reap(statuses) and _kill_descendants():
        select.select([], [], [], 0.002)
    if sys.platform != "linux":  # orphans were not adopted, but most have kept their group
        with suppress(OSError):
            os.killpg(child, signal.SIGKILL)
    code = os.waitstatus_to_exitcode(statuses.get(child, signal.SIGKILL))
    return code if code >= 0 else 128 - code


if __name__ == "__main__":
    sys.exit(supervise(sys.argv[1], sys.argv[2:]))
