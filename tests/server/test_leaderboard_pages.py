"""The leaderboard's pages and signing in, in a real browser."""

import pytest
from playwright.sync_api import expect, sync_playwright
from support.serving import Served, payload
from support.shipping import require_tool
from support.user import QUERIES, cases

from skill_eval.server.leaderboard import board
from skill_eval.server.leaderboard.database import Database
from skill_eval.server.leaderboard.submission import Submission, read_submission
from skill_eval.store.markers import MARKER

pytestmark = pytest.mark.xdist_group("leaderboard pages")

TOKEN = "the-token-for-the-browser"
REPORT = f"""{MARKER}
# Tides &amp; moons

| Model | Pass rate |
|---|--:|
| `haiku` | **90%** |

<script>document.title = 1</script>

<img src=x onerror="document.title = 1"> [script](javascript:alert(1)) [own](/logout)
![a picture](https://a.example/x.png) [web](https://a.example/"onclick="x) &#x202e;
"""
# Whatever reaches past the window, unless it is in a box that scrolls.
CUT_OFF = """() => [...document.querySelectorAll("nav *, main *")]
    .filter(each => each.checkVisibility() && !each.closest(".scroll *, .unseen"))
    .filter(each => each.getBoundingClientRect().right > innerWidth)
    .map(each => each.outerHTML.slice(0, 80))"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Below `almanac`, whose first result is its best, are 1,100 skills."""
    with Served(tmp_path_factory.mktemp("site"), env={"SKILL_EVAL_ACCESS_TOKEN": TOKEN}) as served:
        key, figures = served.key("ana"), read_submission(payload()).figures
        measured = {"interval": {"low": 10, "high": 100}, "auditGrade": "B", "caseCount": 12}
        served.publish(key, payload("almanac", 89.96, reportMarkdown=REPORT, **measured))
        for number in range(24):
            served.publish(key, payload("almanac", number, model=f"model-{number % 9}"))
        with Database(str(served.database)).writing() as connection:
            for number in range(1100):
                name = f"{'notes' if number < 1040 else 'Überblick'}-{number}"
                board.store(connection, "ben", Submission(figures | {"skillName": name}, {}))
        yield served
    assert "Traceback" not in served.log


@pytest.fixture(scope="module")
def browser():
    chromium = require_tool("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser, site):
    """At the end, it must have broken no policy and fetched nothing from elsewhere."""
    page, requests, problems = browser.new_page(base_url=site.url), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: problems.append(message.text))
    yield page
    page.close()
    assert [url for url in requests if not url.startswith((site.url, "file:"))] == []
    assert [each for each in problems if not each.startswith("Failed to load resource")] == []


def follow(page, name, role="link"):
    with page.expect_navigation():
        page.get_by_role(role, name=name, exact=True).click()


def submit(page, label, text):
    page.get_by_label(label).fill(text)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_the_ranking_is_searched_and_paged(page):
    page.goto("/leaderboard?q=%22%3E%3Cb%3E")
    expect(page.get_by_role("heading", name='No skill matches “"><b>”')).to_be_visible()
    submit(page, "Search by", "üBER ben")
    follow(page, "Next")
    expect(page.get_by_text("51 to 60 of 60 matching skills")).to_be_visible()
    expect(page.locator(".rank").last).to_have_text("1,101")
    expect(page.get_by_label("Search by")).to_have_value("üBER ben")
    follow(page, "Show all")
    expect(page.get_by_text("1 to 50 of 1,101 skills")).to_be_visible()


def test_the_whole_history_is_charted_and_its_report_is_a_page(page):
    page.goto("/skill/almanac")
    look = "keys => keys.map(k => getComputedStyle(k).fill + k.tagName)"
    keys = page.locator(".chart g > .fill:nth-last-child(2)").evaluate_all(look)
    assert (len(set(keys)), page.locator(".chart .fill title").count()) == (9, 20)
    follow(page, "Older")
    expect(page.get_by_text("21 to 25 of 25 results")).to_be_visible()
    expect(page.get_by_role("row").last).to_contain_text("Ranked")
    expect(page.get_by_role("link", name="Older")).to_have_count(0)

    follow(page, "Report")
    report = page.locator(".document")
    expect(report.get_by_role("heading")).to_have_text("Tides & moons")
    expect(report.get_by_role("columnheader")).to_have_text(["Model", "Pass rate"])
    expect(report.get_by_role("cell", name="90%")).to_have_css("text-align", "right")
    expect(report.get_by_role("link")).to_have_text(["web"])
    expect(report.locator("script, img, [onclick]")).to_have_count(0)
    for words in ("<script>document.title", "<img src=x", "a picture", "<U+202E>"):
        expect(report).to_contain_text(words)
    expect(report).not_to_contain_text(MARKER)


def test_signing_in_leads_to_the_page_asked_for_and_signing_out_ends_it(page, site):
    page.goto(asked := "/runs?skill=a%26b&metric=tokens")
    expect(page.get_by_role("button", name="Sign out")).to_have_count(0)
    for token in ("wrong", TOKEN):
        submit(page, "Access token", token)
    assert page.url == site.url + asked
    page.goto("/runs?metric=other")
    expect(page.get_by_text("In the address, metric must be success, ")).to_be_visible()
    follow(page, "Sign out", "button")
    assert page.context.cookies() == []
    page.go_back()
    expect(page.get_by_label("Access token")).to_be_visible()


def test_every_page_fits_a_phone_with_large_text(page, site):
    page.set_viewport_size({"width": 320, "height": 700})
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    result = site.get("/api/skill/almanac").json["resultId"]
    paths = "/login", f"/login?token={TOKEN}&next=/nothing", f"/result/{result}"
    for path in (*paths, "/skill/almanac?offset=20", "/leaderboard?q=-1099"):
        page.goto(path)
        expect(page.locator("html")).to_have_css("font-size", "32px")
        assert page.evaluate(CUT_OFF) == [], path
    rank, name = (page.locator(each).bounding_box() for each in (".rank", ".subject"))
    assert name["x"] >= rank["x"] + rank["width"] or name["y"] >= rank["y"] + rank["height"]


def test_a_report_s_tile_tells_its_grade_from_its_gate(page, user, tmp_path):
    failing = {"id": "dusk", "prompt": "When?", "assertions": ["contains dusk"]}
    skill = user.skill([*cases(1), failing], QUERIES)
    user.run("report", skill, "--runs-trigger", 1, "-o", "report.html")
    page.goto((tmp_path / "report.html").as_uri())
    tiles = page.locator(".tile")
    expect(tiles.locator(".grade")).to_have_text(["A", "F", "F"])
    expect(tiles).to_contain_text(["Gate: passed", "Gate: passed", "Gate: failed"])
    expect(tiles.nth(1)).to_contain_text("1 of 2 cases failed")
    colors = tiles.locator(".grade").evaluate_all("all => all.map(x => getComputedStyle(x).color)")
    assert len(set(colors)) == 1
    expect(page.get_by_text("despite its")).to_contain_text(
        "Functional passed despite its F: its gate asks for a pass rate of 50%"
    )
