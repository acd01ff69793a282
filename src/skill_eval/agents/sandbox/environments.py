"""What `--env` gives a command: an environment's packages, and the interpreter that they need."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from skill_eval.agents.protocol import Toolkit
from skill_eval.agents.sandbox.bubblewrap import is_system
from skill_eval.base.errors import ConfigError

NODE_MODULES = "node_modules"
ENV_ADVICE = "--env DIR gives commands a virtual environment, a conda environment or node_modules."

_LIBRARIES = ("lib", "lib64")
# `python -m venv .` makes one of a whole project, and pip.conf can hold a password.
_VENV_PARTS = ("pyvenv.cfg", "bin", "include", "share", *_LIBRARIES)
# Conda's own records can hold the variables that were set for an environment.
_NOT_CONDA_PARTS = ("conda-meta", "pkgs", "envs", "condarc", "condarc.d")
_KINDS = "a virtual environment, a conda environment or a node_modules folder"
_MISSING = re.compile(
    r"No module named '?(\w+)"
    r"|Cannot find (?:module|package) '((?:@[\w.-]+/)?\w[\w.-]*)"
    r"|^(?:\S*sh|\S+: line \d+|\S+: \d+): (?:.*: )?([\w.+-]+): (?:command )?not found\s*$"
    r"|^\S*env: ['‘]?([\w.+-]+)['’]?: No such file",
    re.MULTILINE,
)


def missing_in(output: str) -> list[str]:
    """The modules and programs that a command's output says it could not find."""
    return list(dict.fromkeys("".join(groups) for groups in _MISSING.findall(output)))


def environment_toolkit(given: Sequence[str]) -> Toolkit:
    """The first environment that has a program comes first. Raises for any other folder."""
    kits = [_read(written) for written in given]
    if sum("NODE_PATH" in kit.variables for kit in kits) > 1:
        raise ConfigError("--env takes one node_modules folder. Install the packages together.")
    return Toolkit(
        tuple(dict.fromkeys(path for kit in kits for path in kit.folders)),
        tuple(dict.fromkeys(path for kit in kits for path in kit.programs)),
        {name: value for kit in reversed(kits) for name, value in kit.variables.items()},
    )


def _kind(folder: Path) -> str | None:
    if (folder / "pyvenv.cfg").is_file():
        return "venv"
    if (folder / "conda-meta").is_dir():
        return "conda"
    return NODE_MODULES if folder.name == NODE_MODULES else None


def _read(written: str) -> Toolkit:
    folder = Path(os.path.abspath(os.path.expanduser(written)))
    if not folder.is_dir():
        raise ConfigError(f"--env: {written} is not a folder. Name {_KINDS}.")
    match _kind(folder):
        case "venv":
            parts = [*_present(folder, _VENV_PARTS), *_base_python(folder, written)]
            return Toolkit(tuple(parts), (folder / "bin",), {"VIRTUAL_ENV": str(folder)})
        case "conda":
            names = [n for n in os.listdir(folder) if n[0] != "." and n not in _NOT_CONDA_PARTS]
            parts = _present(folder, sorted(names))
            return Toolkit(tuple(parts), (folder / "bin",), {"CONDA_PREFIX": str(folder)})
        case None:
            near = [folder.parent, *sorted(folder.iterdir())]
            hint = "".join([f" Did you mean {each}?" for each in near if _kind(each)][:1])
            raise ConfigError(f"--env: {written} is not {_KINDS}.{hint}")
    node = _own_node()
    parts = [folder, *node, *(path for each in node for path in _libraries_of(each))]
    programs = folder / ".bin", *(each.parent for each in node)
    return Toolkit(tuple(parts), programs, {"NODE_PATH": str(folder)})


def _present(folder: Path, names: Sequence[str]) -> list[Path]:
    return [folder / name for name in names if (folder / name).exists()]


def _libraries_of(program: Path) -> list[Path]:
    return _present(program.parent.parent, _LIBRARIES)


def _base_python(venv: Path, written: str) -> Iterator[Path]:
    """That of pyenv, uv or conda lies in the user's home, at the end of a chain of links."""
    python = venv / "bin" / "python"
    if not python.exists():
        raise ConfigError(f"--env: {written} has no working bin/python. Make it again.")
    chain = [python]
    while chain[-1].is_symlink():
        chain.append(Path(os.path.abspath(chain[-1].parent / chain[-1].readlink())))
    for line in (venv / "pyvenv.cfg").read_text("utf-8", "replace").splitlines():
        key, _, value = line.partition("=")
        chain += [Path(value.strip(), "python3")] * (key.strip() == "home")  # if it was copied
    for program in chain:
        if not is_system(program) and not program.is_relative_to(venv):
            yield from _present(program.parent, [program.name])
            yield from _libraries_of(program)


def _own_node() -> list[Path]:
    """The user's, unless the sandbox has it already. A version manager's `node` only starts it."""
    if not (program := shutil.which("node")) or is_system(program):
        return []
    with suppress(OSError, subprocess.SubprocessError):
        asked = [program, "-p", "process.execPath"]
        program = subprocess.check_output(asked, text=True, timeout=30).strip()
    return [] if is_system(program) else [Path(program)]
