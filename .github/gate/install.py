"""Install the skill-eval that this file came with, in an environment of its own."""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from runner import annotate, set_outputs

SOURCE = Path(__file__).resolve().parents[2]


def main() -> int:
    folder = Path(tempfile.mkdtemp(prefix="skill-eval-venv-", dir=os.environ["RUNNER_TEMP"]))
    is_windows = os.name == "nt"
    venv.create(folder, symlinks=not is_windows, with_pip=True)
    python = folder / ("Scripts/python.exe" if is_windows else "bin/python")
    # Exact versions, so that a dependency's release cannot change a verdict. And not from the
    # caller's folder, where `-m` would run any pip.py that a pull request adds.
    pip = ["-m", "pip", "install", "--quiet", "--constraint", "requirements-dev.txt", "."]
    if subprocess.run([python, *pip], cwd=SOURCE).returncode:
        annotate("error", "skill-eval could not be installed. It needs Python 3.11 or later.")
        return 2
    set_outputs(python=python)
    return 0


if __name__ == "__main__":
    sys.exit(main())
