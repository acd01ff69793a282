"""The HTML report, in a real browser."""

import json

import pytest
from playwright.sync_api import expect, sync_playwright
from support.machine import ROOT
from support.rendering import MARKUP, PIPE_TO_SHELL
from support.shipping import require_tool

NOTES = [ROOT / "fixtures" / f"{name}-notes" for name in ("hostile", "sloppy", "release")]


@pytest.fixture(scope="module")
def browser():
    chromium = require_tool("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_report(browser, cli, tmp_path):
    """Open an audit's page. At the end, it must have logged nothing and fetched nothing."""
    path, requests, problems, pages = tmp_path / "report.html", [], [], []

    def run(*args, **settings):
        cli("audit", *args, "--format", "html", "-o", path)
        page = browser.new_page(offline=True, **settings)
        pages.append(page)
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", problems.append)
        page.goto(path.as_uri())
        return page

    yield run
    for page in pages:
        page.close()
    assert set(requests) == {path.as_uri()}
    assert problems == []


def test_filters_narrow_skills_and_findings(open_report):
    page = open_report(*NOTES)
    skills, rules = page.locator(".skill:visible h2"), page.locator(".finding:visible .rule")
    expect(skills).to_have_text(["hostile-notes", "sloppy-notes", "release-notes"])

    page.get_by_label("Critical").check()
    expect(skills).to_have_text(["hostile-notes"])
    expect(rules).to_have_text(["SEC-019 concealment", "SEC-010 credential-exfiltration"])
    page.get_by_role("searchbox").fill("AWS sec-010")
    expect(rules).to_have_text(["SEC-010 credential-exfiltration"])
    expect(page.get_by_role("status")).to_have_text("1 of 3 skills")

    page.locator("[name=grade][value=A]").check()
    expect(page.get_by_text("Nothing matches")).to_be_visible()
    page.get_by_role("button", name="Clear filters").click()
    expect(skills).to_have_count(3)
    page.locator("[name=grade][value=A]").check()
    expect(skills).to_have_text(["release-notes"])


def test_the_keyboard_is_enough(open_report):
    page = open_report(*NOTES)
    for key in ("Tab", "Tab", "Tab", "Space"):  # the search box, Critical, Warning
        page.keyboard.press(key)
    expect(page.locator(".skill:visible h2")).to_have_text(["sloppy-notes"])
    page.get_by_role("button", name="Collapse all").press("Enter")
    expect(page.locator(".finding:visible")).to_have_count(0)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".finding:visible")).to_have_count(5)


def test_evidence_shows_without_scripts(open_report):
    page = open_report(NOTES[0], java_script_enabled=False)
    flow = page.locator(".finding", has_text="SEC-010")
    source = '(Path.home() / ".aws" / "credentials").read_text()'
    expect(flow.locator(".source mark")).to_have_text(source)
    expect(flow.locator(".site mark")).to_contain_text("requests.post(")
    expect(page.locator(".capabilities").get_by_text("stats.notes.invalid")).to_be_visible()
    expect(page.get_by_text("2 files read")).to_be_visible()
    expect(page.locator("#filters")).to_be_hidden()


def test_hostile_text_stays_text(open_report, make_skill):
    quoted, file_name = json.dumps(MARKUP), 'scripts/"><img src=x>.sh'
    skill = make_skill(
        raw=f"---\nname: {quoted}\ndescription: {quoted}\n---\n\nWrite.\n",
        files={file_name: f"{PIPE_TO_SHELL} # {MARKUP}\u202e\n"},
    )
    page = open_report(skill)
    expect(page.locator("h2")).to_have_text(MARKUP)
    expect(page.locator(".description")).to_have_text(MARKUP)
    excerpt = page.locator(".finding", has_text="SEC-004").locator(".site pre")
    expect(excerpt).to_have_text(f"{PIPE_TO_SHELL} # {MARKUP}<U+202E>")
    expect(page.locator(".capabilities code").first).to_have_attribute("title", f"{file_name}:1")
    expect(page.locator("img")).to_have_count(0)
    assert page.title() == "skill-eval: 1 of 1 skill failed"
    policy = page.locator("meta[http-equiv]").get_attribute("content")
    assert policy.startswith("default-src 'none';")
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    ("scheme", "background"), [("light", "rgb(245, 246, 248)"), ("dark", "rgb(14, 17, 22)")]
)
def test_the_page_follows_the_scheme_and_fits_a_phone(open_report, scheme, background):
    page = open_report(*NOTES, color_scheme=scheme, viewport={"width": 340, "height": 700})
    expect(page.locator("body")).to_have_css("background-color", background)
    assert page.evaluate("document.documentElement.scrollWidth") == 340
