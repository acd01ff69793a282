"""Each skill's audit as a job, done in this process or shared among workers."""

import gc
import math
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from skill_eval.audit.cache.slots import Slot, audit_and_keep, recall, slot_for, unpack
from skill_eval.audit.config import Config
from skill_eval.audit.engine import audit_skill
from skill_eval.audit.options import AuditOptions
from skill_eval.audit.results.result import AuditResult
from skill_eval.base.errors import SkillEvalError
from skill_eval.skill.sources import Source

if TYPE_CHECKING:  # one skill needs no pool, and is spared these imports
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

T = TypeVar("T")
R = TypeVar("R")

_MOST_QUEUED = 32  # for one worker, so that it need not wait while the caller is busy
_MOST_AHEAD = 500  # results held back behind one slow item
_SECONDS_TO_END = 2
_SECONDS_TO_NOTICE = 0.5

_SKILLS_A_WORKER = 12  # fewer take less time than a process does to start and warm up
_MOST_WORKERS = 60  # Windows can wait on few more


class Job(NamedTuple):
    root: str
    shown_as: str
    source: Source
    config: Config
    options: AuditOptions
    is_excluded: bool  # by the config
    is_plugin: bool = False  # and no skill

    @property
    def is_listed(self) -> bool:
        """Whether it is one of the skills that are weighed as a collection."""
        return not (self.is_excluded or self.is_plugin)

    def with_options(self, **changes: Any) -> "Job":
        return self._replace(options=self.options._replace(**changes))

    @property
    def portable_name(self) -> str:
        """Its path below what was searched, or else its folder's name: the same on any machine."""
        if self.root.startswith(top := os.path.join(os.path.abspath(self.source.path), "")):
            return self.root.removeprefix(top).replace(os.sep, "/")
        return os.path.basename(self.shown_as)


class Crash(NamedTuple):
    title: str
    traceback: str = ""


Outcome = AuditResult | Crash


def attempt(job: Job, slot: Slot | None = None) -> Outcome:
    gc.collect(0)  # the last skill's syntax trees are in cycles, and cost least to free soon
    try:
        arguments = job.root, job.config, job.options, job.shown_as
        result = audit_and_keep(slot, *arguments) if slot else audit_skill(*arguments)
    except SkillEvalError as error:  # such as a trust list that cannot be read
        return Crash(str(error))
    except Exception as error:  # a bug of ours must cost only this skill, and must not pass it
        import traceback

        title = f"The audit failed with {type(error).__name__}. Run with --debug, and report it"
        return Crash(title, traceback.format_exc())
    if job.source.kind == "local":
        return result
    return replace(result, source=job.source.label, commit=job.source.commit)


def attempt_all(
    jobs: Sequence[Job], workers: int | None, cache: str | None = None
) -> Generator[Outcome, None, None]:
    """The outcomes in order, however many processes make them. `cache` is a folder."""
    count = worker_count(workers, len(jobs))
    items = [(job, _slot_for(job, cache)) for job in jobs]
    work = partial(_recall_or_attempt, os.urandom(16))
    if count == 1:
        arriving = (work(item) for item in items)
    else:
        arriving = ordered_map(work, items, count, _died)
    with closing(arriving):
        for each in arriving:
            yield unpack(each) if isinstance(each, bytes) else each


def _slot_for(job: Job, cache: str | None) -> Slot | None:
    """A temporary copy is never at the same path again."""
    if cache is None or job.source.kind != "local" or job.options.copy_of:
        return None
    return slot_for(cache, job.root, job.config, job.options, job.shown_as)


def _recall_or_attempt(run: bytes, item: tuple[Job, Slot | None]) -> Outcome | bytes:
    """A recalled result is sent from a worker still packed, which is far quicker."""
    job, slot = item
    return (recall(slot, run) if slot else None) or attempt(job, slot)


def _died(ending: str) -> Outcome:
    return Crash(f"The audit's process ended with {ending}. Audit this skill alone, and report it")


def worker_count(asked: int | None, skills: int) -> int:
    """With no number asked for, as many as there are cores, if the work repays starting them."""
    if asked is None:
        asked = min(usable_cores(), skills // _SKILLS_A_WORKER)
    return max(min(asked, skills, _MOST_WORKERS), 1)


def usable_cores() -> int:
    """A container sees all of its host's cores, but may have a quota of far fewer."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    try:
        with open("/sys/fs/cgroup/cpu.max", encoding="ascii") as file:
            quota, period = map(int, file.read().split())
    except (OSError, ValueError):  # not Linux, or no quota
        return cores or 1
    return min(cores or 1, math.ceil(quota / period))


def ordered_map(
    function: Callable[[T], R], items: Sequence[T], workers: int, on_death: Callable[[str], R]
) -> Generator[R, None, None]:
    """`on_death` is told how a worker ended, and gives the result for the item that it was on.

    Closing the generator stops the workers. If none can start, the work is done in this process.
    """
    pool = _Pool(function, items, on_death)
    try:
        for _ in range(workers):
            pool.start_worker()
        for index in range(len(items)):
            yield pool.result(index)
    finally:
        pool.stop()


class _Worker:
    def __init__(self, process: "BaseProcess") -> None:
        self.process = process
        self.has_started = False
        self.queue: deque[int] = deque()  # it is working on the first

    def stop(self) -> None:
        with suppress(PermissionError):  # on Windows, if it is already ending
            self.process.kill()
        self.process.join()

    def ending(self) -> str:
        code = self.process.exitcode or 0
        return f"signal {-code}" if code < 0 else f"exit code {code}"


class _Pool(Generic[T, R]):
    """When a worker dies, one standard pool hangs and the other fails every item left."""

    def __init__(
        self, function: Callable[[T], R], items: Sequence[T], on_death: Callable[[str], R]
    ) -> None:
        import pickle

        self._function = function
        self._items = items
        self._on_death = on_death
        self._task = pickle.dumps((function, items))
        self._workers: dict[Connection, _Worker] = {}
        self._waiting = deque(range(len(items)))
        self._done: dict[int, R] = {}

    def start_worker(self) -> None:
        import multiprocessing

        method = _start_method()
        context: Any = multiprocessing.get_context(method)
        with suppress(OSError):  # at a limit on processes or files, fewer workers will do
            ours, theirs = context.Pipe()
            inherited = [ours, *self._workers] if method == "fork" else []
            process = context.Process(target=_serve, args=(theirs, inherited), daemon=True)
            with theirs, _interrupts_held(method):
                process.start()
                self._workers[ours] = _Worker(process)

    def result(self, index: int) -> R:
        # If the caller is the slower, workers get ahead, and so start early on a slow item.
        while self._workers and self._exchange(index, seconds=0):
            pass
        while index not in self._done:
            if not self._workers:
                return self._function(self._items[index])
            # On Windows, a worker that dies before it takes its end of the pipe leaves that open.
            is_starting = not all(worker.has_started for worker in self._workers.values())
            self._exchange(index, _SECONDS_TO_NOTICE if is_starting else None)
        return self._done.pop(index)

    def _exchange(self, index: int, seconds: float | None) -> bool:
        """Hand out work, and take what arrives within that time. Returns whether anything did."""
        from multiprocessing.connection import wait

        self._hand_out(before=index + _MOST_AHEAD)
        ready = wait(list(self._workers), seconds)
        for connection, worker in list(self._workers.items()):
            if connection in ready:
                self._receive(connection)
            elif not worker.has_started and not worker.process.is_alive():
                self._replace(connection)
        return bool(ready)

    def stop(self) -> None:
        for connection, worker in self._workers.items():
            worker.stop()
            connection.close()

    def _hand_out(self, before: int) -> None:
        # Queues shorten toward the end, or one worker would be left with work while others idle.
        longest = min(1 + len(self._waiting) // (8 * len(self._workers)), _MOST_QUEUED)
        shortest = min(len(worker.queue) for worker in self._workers.values())
        for depth in range(shortest, longest):
            for connection, worker in self._workers.items():
                has_room = worker.has_started and len(worker.queue) <= depth
                if has_room and self._waiting and self._waiting[0] < before:
                    worker.queue.append(self._waiting.popleft())
                    with suppress(OSError):  # its death shows at the next read
                        connection.send(worker.queue[-1])

    def _receive(self, connection: "Connection") -> None:
        worker = self._workers[connection]
        try:
            message = connection.recv()
            if worker.has_started:
                self._done[worker.queue.popleft()] = message
            else:
                connection.send_bytes(self._task)
                worker.has_started = True
        except (EOFError, OSError):
            self._replace(connection)

    def _replace(self, connection: "Connection") -> None:
        worker = self._workers.pop(connection)
        worker.process.join(_SECONDS_TO_END)  # its pipe closes before its exit code is set
        worker.stop()
        connection.close()
        if worker.queue:
            self._done[worker.queue.popleft()] = self._on_death(worker.ending())
            self._waiting = deque(sorted([*worker.queue, *self._waiting]))
        if worker.has_started:
            self.start_worker()


def _start_method() -> str:
    """Forking spares the imports, but is safe only on Linux and with no other thread."""
    import multiprocessing

    can_fork = sys.platform == "linux" and threading.active_count() == 1
    chosen = multiprocessing.get_start_method(allow_none=True)
    return "fork" if can_fork and chosen in (None, "fork") else "spawn"


@contextmanager
def _interrupts_held(method: str) -> Iterator[None]:
    """A spawned worker inherits this. Ctrl-C during its imports would print a traceback."""
    if sys.platform == "win32" or method != "spawn":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # first, as starting it lets interrupts through again
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(connection: "Connection", inherited: Sequence["Connection"]) -> None:
    import pickle

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C too, and stops us
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    for parents_end in inherited:  # or the pipes would outlive a parent that is killed
        parents_end.close()
    with suppress(EOFError, ConnectionError):
        connection.send(None)
        function, items = pickle.loads(connection.recv_bytes())
        gc.freeze()
        gc.set_threshold(50_000)
        while True:
            connection.send(function(items[connection.recv()]))
