"""The real command in a process of its own, forked from one that has its modules imported.

Importing them would be most of the time of each test that runs it.
"""

import multiprocessing
import os
import pkgutil
import subprocess
import sys
import tempfile
from pathlib import Path

import skill_eval

CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()

_OWN = [module.name for module in pkgutil.walk_packages(skill_eval.__path__, "skill_eval.")]
_PRELOADED = [
    *("anthropic.resources", "openai.resources", "anyio._backends._asyncio", "httpcore2"),
    *("filelock", "truststore", "pytest"),
    *(name for name in _OWN if not name.endswith("__main__")),
]


def _main(args, cwd, environment, folder):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    for descriptor, name in ((1, "stdout"), (2, "stderr")):
        os.dup2(os.open(os.path.join(folder, name), os.O_WRONLY), descriptor)
    sys.argv, sys.dont_write_bytecode, tempfile.tempdir = ["skill-eval", *args], False, None
    from skill_eval.cli.main import run

    run()


class _Forked:
    """As much of Popen as the tests use."""

    def __init__(self, args, cwd, environment):
        self._folder = tempfile.TemporaryDirectory()
        self._outputs = [Path(self._folder.name, name) for name in ("stdout", "stderr")]
        for path in self._outputs:
            path.touch()
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(_PRELOADED)
        self._process = context.Process(
            target=_main, args=(args, cwd, environment, self._folder.name)
        )
        self._process.start()
        self.args, self.pid, self.kill = args, self._process.pid, self._process.kill

    @property
    def returncode(self):
        return self._process.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def communicate(self, timeout=None):
        self.wait(timeout)
        with self._folder:
            return [path.read_text(encoding="utf-8") for path in self._outputs]


def start_cli(args, cwd, environment):
    """A test that configures the interpreter gets a fresh one."""
    args = list(map(str, args))
    settings = {name for name in environment if name.startswith(("PYTHON", "LC_"))}
    if CAN_FORK and settings <= {"PYTHONUTF8"}:
        return _Forked(args, cwd, {name: str(value) for name, value in environment.items()})
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    command = [sys.executable, "-m", "skill_eval", *args]
    return subprocess.Popen(command, cwd=cwd, env=environment, **pipes)


def run_cli(args, cwd, environment):
    process = start_cli(args, cwd, environment)
    try:
        output = process.communicate(timeout=300)
    finally:
        process.kill()
    return subprocess.CompletedProcess(process.args, process.returncode, *output)
