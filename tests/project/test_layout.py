"""The source is laid out as docs/architecture.md says. import-linter holds the imports."""

import re
from collections import Counter

from support.machine import ROOT

SOURCE = ROOT / "src/skill_eval"


def test_no_folder_holds_more_than_twenty_modules():
    counts = Counter(p.parent for top in (SOURCE, ROOT / "tests") for p in top.rglob("*.py"))
    assert [folder for folder, count in counts.items() if count > 20] == [SOURCE / "cli/commands"]


def test_the_architecture_page_names_every_package():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    packages = {path.parent.name for path in SOURCE.glob("*/**/__init__.py")}
    assert packages - set(re.findall(r"\w+", page)) == set()


def test_the_paths_that_contributors_are_sent_to_exist():
    pages = [ROOT / "CONTRIBUTING.md", ROOT / "docs/architecture.md"]
    text = "".join(page.read_text(encoding="utf-8") for page in pages)
    paths = re.findall(r"`((?:[a-z_]+/)+[\w.-]*)`", text)
    assert len(paths) > 20
    assert [p for p in paths if not (SOURCE / p).exists() and not (ROOT / p).exists()] == []
