"""The manual's links lead somewhere, and its generated parts are current."""

import re
import runpy

import pytest
from support.machine import ROOT

PAGES = [ROOT / name for name in ("README.md", "CONTRIBUTING.md", "CHANGELOG.md")]
PAGES += sorted((ROOT / "docs").rglob("*.md"))


def prose_of(page):
    return re.sub(r"(?ms)^(`{3,}).*?^\1$", "", page.read_text(encoding="utf-8"))


def links_in(page):
    """Each link within the project, as a path and an anchor."""
    text = re.sub(r"`[^`\n]*`", "", prose_of(page))
    targets = re.findall(r"\]\((?!https?:)([^)#\s]*)(?:#([^)\s]*))?\)", text)
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in targets]


def anchors_in(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = links_in(page)
    assert [path for path, _ in links if not path.exists()] == []
    assert [(p.name, anchor) for p, anchor in links if anchor and anchor not in anchors_in(p)] == []


def test_the_readme_leads_to_every_page():
    assert set(PAGES[1:]) <= {path for path, _ in links_in(PAGES[0])}


def test_the_generated_parts_are_current():
    pages = runpy.run_path(ROOT / "docs/generate.py")["pages"]()
    assert len(pages) == 3
    for path, content in pages.items():
        assert path.read_text(encoding="utf-8") == content, f"Run `make docs` for {path.name}."
