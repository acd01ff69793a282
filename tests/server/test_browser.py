"""The pages, in a real browser."""

import json
import re

import pytest
from support.browsing import add_row, button, choose_file, expect, fits_a_phone, rows
from support.improving import CRITERIA, HARMFUL, HELPFUL, RULE, Team, question, role_of
from support.models.server import Reply
from support.serving import Gate, Served, at_round, harbour_files, payload, unique, unzipped, zipped
from support.shipping import RUNS_A_DOWNLOAD

pytestmark = pytest.mark.xdist_group("browser")

MARKUP = "</textarea></pre><img src=x onerror=document.title=1>"
TOKEN = "the-token-for-the-browser"


@pytest.fixture(scope="module")
def site(models, tmp_path_factory):
    environment = models.environment | {"SKILL_EVAL_ACCESS_TOKEN": TOKEN}
    with Served(tmp_path_factory.mktemp("site"), env=environment) as served:
        yield served
    assert "Traceback" not in served.log
    assert TOKEN not in served.log


@pytest.fixture
def page(browser, site, models):
    """Signed in. At the end, it must have broken no policy and fetched nothing from elsewhere."""
    models.script, requests, problems = Team(), [], []
    models.requests.clear()
    page = browser.new_page()
    page.set_default_timeout(60_000)
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.goto(f"{site.url}/login?token={TOKEN}")
    yield page
    page.close()
    assert [url for url in requests if not url.startswith(site.url) or url.endswith("/x")] == []
    assert [each for each in problems if not each.startswith("Failed to load resource")] == []


def test_upload_configure_optimise_download(page, models):
    edits = [HARMFUL | {"summary": MARKUP, "replace": f"{HARMFUL['replace']} </pre><b>"}, HELPFUL]
    models.script = gate = Gate(Team(edits=edits), at_round(2))
    choose_file(page, "Choose an archive", "a.zip", zipped(harbour_files()))
    page.wait_for_url("**/workbench/*")  # and for its script
    expect(page.locator(".skill .score")).to_have_text("100/100")
    page.get_by_label("Model", exact=True).fill("haiku")
    page.get_by_label("API key").fill(key := f"typed-{unique()}")
    button(page, "Draft with the model").click()
    expect(page.get_by_label("Criterion 2", exact=True)).to_have_value(CRITERIA[1])
    button(page, "Remove criterion 2").click()
    page.get_by_label("Scenario 1", exact=True).fill(own := f"{question('own')}\n{MARKUP}")
    button(page, "Add a scenario").click()
    page.keyboard.type(question("added"))
    page.get_by_label("Cases", exact=True).fill("20")
    with page.expect_response(lambda response: '"cases":20' in (response.request.post_data or "")):
        page.keyboard.press("Tab")
    expect(page.locator("#estimate")).to_contain_text(re.compile(r"About [\d,]+ calls and \$"))

    with gate:
        button(page, "Start optimising").click()
        expect(page.locator(".round h3")).to_have_text([MARKUP])
        expect(page.locator(".round ins").last).to_contain_text("</pre><b>")
        expect(page.locator(".chart circle title")).to_have_count(3)
        # After the reload, the first stream breaks off, and the page must take it up again.
        cut = {"body": "retry: 10\nid: 3\n\n", "content_type": "text/event-stream"}
        page.route("**/api/stream/*", lambda route: route.fulfill(**cut), times=1)
        with page.expect_response(lambda reply: "x-accel-buffering" in reply.headers) as resumed:
            page.reload()
        assert resumed.value.request.header_value("Last-Event-ID") == "3"
        expect(page.locator(".round h3")).to_have_text([MARKUP])
        page.locator(".round summary").click()
    expect(page.locator(".round .pill")).to_have_text(["Reverted", "Kept"])
    expect(page.get_by_role("heading", name="Unconfirmed: +100")).to_be_visible()
    expect(page.locator("#announcer")).to_contain_text("Unconfirmed: +100")
    expect(page.locator(".round[open] ins").last).to_have_text(RULE)
    expect(page.locator(".round[open]")).to_have_count(1)
    expect(page.get_by_label("Scenario 1", exact=True)).to_have_value(own)
    expect(page.get_by_label("API key")).to_have_value("")
    assert {own, question("added")} <= {request.prompt for request in models.requests}
    assert {(r.key, r.model) for r in models.requests} == {(key, "claude-haiku-5-5")}
    assert key not in page.evaluate("JSON.stringify([localStorage, sessionStorage, location.href])")

    with page.expect_download() as download:
        page.get_by_role("link", name="Download the unproven version").click()
    files = unzipped(download.value.path().read_bytes())
    assert download.value.suggested_filename == "harbour-desk-unproven.zip"
    assert RULE in files["harbour-desk/SKILL.md"]
    assert "Round 2: kept" in files["CHANGELOG.md"]
    assert fits_a_phone(page)

    page.get_by_role("link", name="Read the transcripts").click()
    expect(page.get_by_text(question("added")).first).to_be_visible()
    page.get_by_role("link", name="Runs").click()
    page.get_by_label("Metric").select_option("tokens")
    button(page, "Show").click()
    expect(page.get_by_text("Tokens for one trial")).to_be_visible()
    assert fits_a_phone(page)
    page.get_by_role("link", name="Workbench").click()
    page.get_by_role("link", name="harbour-desk").click()
    expect(page.get_by_role("heading", name="Unconfirmed: +100")).to_be_visible()


def tab_to(page, target):
    """With Tab alone. Each stop on the way must show that it has the focus."""
    expect(target).to_be_visible()
    page.wait_for_load_state()
    element = target.element_handle()
    look = """target => {
        const now = document.activeElement;
        return [now === target, now === document.body || getComputedStyle(now).outlineStyle];
    }"""
    for _ in range(60):
        page.keyboard.press("Tab")
        is_there, outline = page.evaluate(look, element)
        assert outline != "none"
        if is_there:
            return
    pytest.fail(f"Tab never reached {target}")


def use(page, target, text=None):
    tab_to(page, target)
    if text:
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(text)
    else:
        page.keyboard.press("Enter")


def test_the_keyboard_is_enough(page, site, models):
    page.context.clear_cookies()
    page.goto(site.url)
    for token in ("wrong", TOKEN):
        expect(page.get_by_label("Access token")).to_be_focused()
        with page.expect_navigation():
            page.keyboard.type(f"{token}\n")
        expect(page.get_by_text("That is not the token")).to_have_count(int(token != TOKEN))

    models.script = gate = Gate(Team(), at_round(2))
    use(page, button(page, "Load commit-message"))
    use(page, button(page, "Draft with the model"))
    use(page, button(page, "Remove criterion 1"))
    expect(page.get_by_label("Criterion 1", exact=True)).to_be_focused()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type('contains "Office"')
    use(page, button(page, "Add a criterion"))
    page.keyboard.type('contains "never said"')
    use(page, page.get_by_label("Cases", exact=True), "8\n")  # and Enter here starts nothing
    with gate:
        use(page, button(page, "Start optimising"))
        expect(page.locator(".round")).to_have_count(1)
        expect(page.get_by_role("heading", name="Optimising")).to_be_focused()
        use(page, button(page, "Stop"))
        expect(page.get_by_role("heading", name="Stopped, with 1 edit kept")).to_be_focused()
    with page.expect_download() as download:
        use(page, page.get_by_role("link", name="Download"))
    assert RULE in unzipped(download.value.path().read_bytes())["commit-message/SKILL.md"]


def test_publish_then_ranking(page, site, cli, tmp_path):
    page.get_by_role("link", name="Leaderboard").click()
    expect(page.get_by_text("Nothing has been published yet")).to_be_visible()
    key = cli("keys", "create", "ana", cwd=site.folder).stdout.strip()
    added = {"auditGrade": "B", "caseCount": 12, "interval": {"low": 71, "high": 98}}
    (tmp_path / "result.json").write_text(json.dumps(payload(MARKUP, 90, **added)))
    assert cli("publish", "result.json", "--endpoint", site.url, "--api-key", key).returncode == 0
    site.publish(key, payload(MARKUP, 20, model="opus"))
    site.publish(site.key("ben"), payload("tides", 95))

    page.context.clear_cookies()  # the leaderboard needs no token
    page.reload()
    expect(page.get_by_role("rowheader").get_by_role("link")).to_have_text(["tides", MARKUP])
    cells = ["2", "63.0", "90% 71 to 98", "–", "–", "12", "B", "2026-03-01"]
    expect(page.get_by_role("row").last.get_by_role("cell")).to_have_text(cells)
    expect(page.get_by_text("self-reported")).to_be_visible()
    assert fits_a_phone(page)
    use(page, page.get_by_role("link", name=MARKUP))
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    expect(page.locator(".history .composite")).to_have_text(["14.0", "63.0"])
    expect(page.get_by_alt_text("badge")).to_have_js_property("naturalHeight", 20)
    assert fits_a_phone(page)


def test_a_folder_is_chosen_or_dropped_and_a_refusal_is_shown(page, site, make_skill):
    def drop(path):
        data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        session = page.context.new_cdp_session(page)
        for kind in ("dragEnter", "dragOver", "drop"):
            session.send(
                "Input.dispatchDragEvent", {"type": kind, "x": 400, "y": 300, "data": data}
            )

    skill = make_skill(RUNS_A_DOWNLOAD, name="notes", files={"docs/more.md": "More."})
    with open(skill / "film.mp4", "wb") as film:
        film.truncate(51 * 1024 * 1024)
    drop(skill)
    expect(page.locator("#problem")).to_contain_text("up to 2,000 files and 50 MB")
    (skill / ".git").mkdir()
    (skill / "film.mp4").rename(skill / ".git/index")
    for send in (drop, lambda path: page.set_input_files("#folder", path)):
        page.goto(site.url)
        send(skill)
        expect(page.get_by_text("is not run, as it has a critical")).to_be_visible()
        expect(page.get_by_text("2 files read")).to_be_visible()
        expect(button(page, "Start optimising")).to_have_count(0)


def test_nothing_that_was_typed_is_lost(page, models):
    button(page, "Load bug-report").click()
    page.wait_for_url("**/workbench/*")  # and for its script
    add_row(page, "scenario", "Saved")
    with page.expect_response(lambda reply: "Saved" in (reply.request.post_data or "")):
        page.keyboard.press("Tab")
    page.evaluate("sessionStorage.clear()")
    page.reload()
    add_row(page, "scenario", "Still being typed")
    page.reload()
    assert rows(page) == (typed := ["Saved", "Still being typed"])

    models.script = gate = Gate(Team(), lambda _: True)
    with gate:
        button(page, "Draft with the model").click()
        expect(page.get_by_text("Drafting…")).to_be_visible()
        add_row(page, "criterion", "Typed meanwhile")
    expect(page.locator("#scenarios textarea")).to_have_count(6)
    page.get_by_label("Scenario 4", exact=True).fill("Edited")
    models.script = lambda _: {"scenarios": ["New"], "criteria": ["It is new"]}
    button(page, "Regenerate").click()
    expect(page.locator("#scenarios textarea")).to_have_count(4)
    for _ in range(2):
        assert rows(page) == [*typed, "Edited", "New", "Typed meanwhile", "It is new"]
        page.reload()


def test_errors_are_shown_and_a_reload_picks_up_drafting(page, site, models):
    models.script = lambda _: Reply("no such key", status=401)
    button(page, "Load bug-report").click()
    page.wait_for_url("**/workbench/*")  # and for its script
    button(page, "Start optimising").click()
    expect(page.locator(".outcome")).to_contain_text("no such key")  # it tried to draft them
    page.wait_for_load_state()
    button(page, "Draft with the model").click()
    expect(page.locator("#draft-problem")).to_contain_text("no such key")

    models.script = gate = Gate(Team(), lambda request: role_of(request) == "scenarios")
    with gate:
        button(page, "Draft with the model").click()
        expect(page.get_by_text("Drafting…")).to_be_visible()
        assert gate.reached.wait(60)
        page.reload()
        expect(page.get_by_text("Drafting…")).to_be_visible()
    expect(page.locator("#scenarios textarea")).to_have_count(4)
    models.script = lambda _: Reply("no such key", status=401)
    with page.expect_navigation():
        button(page, "Start optimising").click()
    expect(page.locator(".outcome")).to_contain_text(
        re.compile(r"could not finish.*no such key", re.S)
    )
    expect(page.get_by_role("link", name="Download")).to_have_count(0)
    expect(button(page, "Start optimising")).to_be_visible()

    page.goto(f"{site.url}/workbench/gone")
    expect(page.get_by_text("Upload the skill again")).to_be_visible()
