"""Map a function over items in several processes, and give the results in order.

The standard pools will not do: when a worker dies, one hangs and the other fails every item left.
"""

import gc
import multiprocessing
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, Generic, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_MOST_QUEUED = 32  # for one worker, so that it need not wait while the caller is busy
_MOST_AHEAD = 500  # results held back behind one slow item
_SECONDS_TO_END = 2
_SECONDS_TO_NOTICE = 0.5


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
    def __init__(self, process: BaseProcess) -> None:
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
    def __init__(
        self, function: Callable[[T], R], items: Sequence[T], on_death: Callable[[str], R]
    ) -> None:
        self._function = function
        self._items = items
        self._on_death = on_death
        self._task = pickle.dumps((function, items))
        self._workers: dict[Connection, _Worker] = {}
        self._waiting = deque(range(len(items)))
        self._done: dict[int, R] = {}

    def start_worker(self) -> None:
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
        while index not in self._done:
            if not self._workers:
                return self._function(self._items[index])
            self._hand_out(before=index + _MOST_AHEAD)
            # On Windows, a worker that dies before it takes its end of the pipe leaves that open.
            is_starting = not all(worker.has_started for worker in self._workers.values())
            ready = wait(list(self._workers), _SECONDS_TO_NOTICE if is_starting else None)
            for connection, worker in list(self._workers.items()):
                if connection in ready:
                    self._receive(connection)
                elif not worker.has_started and not worker.process.is_alive():
                    self._replace(connection)
        return self._done.pop(index)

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

    def _receive(self, connection: Connection) -> None:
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

    def _replace(self, connection: Connection) -> None:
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


def _serve(connection: Connection, inherited: Sequence[Connection]) -> None:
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
