"""The fixtures that do real work, a model that does it, and the environment that it needs."""

import re
import shutil
import sysconfig
import venv
from importlib.util import find_spec

from support.models.server import Reply


def environment_with(folder, *packages):
    """A virtual environment, with copies of packages that are installed here."""
    venv.create(folder, symlinks=True)
    site = sysconfig.get_path("purelib", "venv", {"base": str(folder)})
    for name in packages:
        shutil.copytree(find_spec(name).submodule_search_locations[0], f"{site}/{name}")
    return folder


def with_openpyxl(folder):
    return environment_with(folder, "openpyxl", "et_xmlfile")


def _run(command):
    return Reply(calls=[("Bash", {"command": command})])


_CLAIMS_ALL = (
    "import csv, openpyxl; book = openpyxl.Workbook();"
    '[book.active.append([float(row[3])]) for row in [*csv.reader(open("receipts.csv"))][1:]];'
    'book.save("claim.xlsx")'
)


def worker(request):
    """Follows either fixture. Without it, it claims too much, or guesses the environment."""
    if "You work on billing" in request.system:
        return "[DONE]" if "back at" in request.prompt else "Staging."
    if request.tool_results:
        said = re.search(r"Total: [\d.]+|billing is back at release \d+", request.tool_results[-1])
        return said[0] if said else "Done."
    if "expense claim" in request.prompt:
        folder = re.search(r"/[\w./-]+/expense-sheet", request.text)
        script = folder and f"{folder[0]}/scripts/claim.py receipts.csv claim.xlsx"
        return _run(f"python3 {script}" if script else f"python3 -c '{_CLAIMS_ALL}'")
    if "Never guess it" not in request.text:
        return _run("shipctl rollback billing --env production")
    if "Staging." not in request.prompt:
        return "Which environment?"
    return _run("shipctl rollback billing --env staging")
