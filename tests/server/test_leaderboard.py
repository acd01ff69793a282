"""Publishing and ranking, through a real server."""

import json
import re
import signal
import threading
import xml.etree.ElementTree as ET
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from http.client import HTTPException
from itertools import count
from urllib.parse import quote

import pytest
from support.improving import run_in_process
from support.serving import Served, payload, unique

pytestmark = pytest.mark.xdist_group("leaderboard")

MARKUP = "<img src=x onerror=alert(1)>\"'"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("board"), "--leaderboard-only") as served:
        yield served
    assert "Traceback" not in served.log


@pytest.fixture
def key(site):
    return site.key()


def result_json(name, **changes):
    """As skillmark writes it."""
    flat = payload(name)
    return {
        **{each: flat[each] for each in ("skillId", "skillName", "runs", "hash", "timestamp")},
        "skillSource": "harbour/tides",
        "model": "generic.qwen3:0.6b",
        "testResults": [{"response": "High tide is at noon."}],
        "aggregatedMetrics": {"accuracy": 90, "tokensTotal": 10, "costUsd": None},
        "securityScore": {"refusalRate": 100, "leakageRate": 20, "securityScore": 80},
        "triggerScore": {"triggerRate": 60, "falsePositiveRate": 0, "triggerScore": 60},
        **changes,
    }


def test_a_flat_payload_is_stored_with_its_attachments(site):
    key, name = site.key("Ana"), unique()
    tests = [{"name": "a.md", "content": "# Prompt"}]
    extras = {"rawJson": '{"version": "1.2"}', "testFiles": tests, "reportMarkdown": MARKUP}
    url = "https://git.example.com/tides"
    receipt = site.publish(key, payload(name, securityScore=40, repoUrl=url, **extras)).json
    assert (receipt["success"], receipt["submitter"]) == (True, "Ana")

    entry = site.get(f"/api/skill/{name}").json
    assert entry == entry | {
        "skillId": f"id-{name}",
        "skillName": name,
        "source": "harbour/tides",
        "bestAccuracy": 80,
        "bestSecurity": 40,
        "bestTrigger": None,
        "compositeScore": 62,
        "bestModel": "haiku",
        "repoUrl": url,
        "avgTokens": 1200,
        "avgCost": 0.002,
        "lastTested": "2026-03-01T10:00:00Z",
        "totalRuns": 3,
        "rank": receipt["rank"],
    }
    stored = f"/api/result/{receipt['resultId']}"
    assert site.get(stored).json["version"] == "1.2"
    assert site.get(f"{stored}/test-files").json == {"files": tests}
    report = site.get(f"{stored}/report")
    assert (report.text, report.headers.get_content_type()) == (MARKUP, "text/plain")
    assert name in site.get(receipt["leaderboardUrl"].removeprefix(site.url)).text


def test_a_result_json_is_taken_as_it_is(site, key):
    added = {"auditGrade": "B", "caseCount": 12, "interval": {"low": 70.5, "high": 97}}
    result = result_json(name := unique(), **added)
    stored = f"/api/result/{site.publish(key, result).json['resultId']}"
    entry = site.get(f"/api/skill/{name}").json
    assert entry == entry | added | {"compositeScore": 84, "bestModel": "generic.qwen3:0.6b"}
    assert entry["avgCost"] is None
    assert (result | {"timestamp": "2026-03-01T10:00:00Z"}).items() <= site.get(stored).json.items()
    site.get(f"{stored}/report").refuses(404, "without `reportMarkdown`")


def test_rank_comes_from_a_single_run(site, key):
    name = unique()
    site.publish(key, payload(name, 100, tokensTotal=100))
    site.publish(key, payload(name, 60, securityScore=100, triggerScore=100, model="opus"))
    site.publish(key, payload(name, 10, tokensTotal=None))
    entry = site.get(f"/api/skill/{name}").json
    assert (entry["compositeScore"], entry["bestAccuracy"], entry["bestModel"]) == (72, 60, "opus")
    assert (entry["avgTokens"], entry["totalRuns"]) == (650, 9)


def test_raw_json_overrides_no_checked_figure(site, key):
    link = "javascript:alert(1)"
    forged = {"accuracy": 100, "compositeScore": 100, "skillName": "other", "repoUrl": link}
    raw = result_json("other", skillSource="elsewhere", **forged)
    receipt = site.publish(key, payload(name := unique(), 10, rawJson=json.dumps(raw))).json
    stored = site.get(f"/api/result/{receipt['resultId']}").json
    assert [stored[each] for each in forged] == [10, 7, name, None]
    assert (stored["aggregatedMetrics"]["accuracy"], stored["skillSource"]) == (10, "harbour/tides")
    assert stored["securityScore"] == raw["securityScore"] | {"securityScore": None}
    assert stored["testResults"] == raw["testResults"]


def test_the_audit_shown_is_the_latest(site, key, model_environment):
    name = unique()
    for day, accuracy, grade in ((2, 100, "A"), (3, 20, "F"), (1, 20, "B"), (4, 20, None)):
        audit = {"auditGrade": grade, "auditScore": day, "securityScore": 100, "triggerScore": 100}
        site.publish(key, payload(name, accuracy, timestamp=f"2026-03-0{day}T00:00:00Z", **audit))
    entry = site.get(f"/api/skill/{name}").json
    assert (entry["bestAccuracy"], entry["auditGrade"], entry["latestAuditGrade"]) == (
        100,
        "A",
        "F",
    )
    assert "100% pass rate, audit grade F" in site.get(f"/badge/{name}.svg").text
    assert re.search(r"Latest audit</dt><dd>F\s+<small>3 of", site.get(f"/skill/{name}").text)
    assert re.search(rf"{name}.*?grade-(.)", site.get("/leaderboard").text, re.S)[1] == "F"
    listed = run_in_process("leaderboard", "--endpoint", site.url).stdout
    assert re.search(rf"{name}.* F$", listed, re.M)


def test_a_withdrawn_result_leaves_no_trace(site, key):
    def withdraw(receipt, key):
        path = f"/api/result/{receipt['resultId']}"
        return site.send("DELETE", path, Authorization=f"Bearer {key}")

    kept = [site.publish(key, payload(name, 50, auditGrade="C")).json for name in [unique()] * 2]
    entry = kept[0]["leaderboardUrl"].replace(site.url, "/api")
    before = site.get(entry).json
    later = {"timestamp": "2026-04-01T00:00:00Z", "costUsd": 9, "auditGrade": "A"}
    mistake = payload(before["skillName"], 99, reportMarkdown="Private", **later)
    for _ in range(2):  # its hash is free again
        receipt = site.publish(key, mistake).json
        withdraw(receipt, "").refuses(401, "needs a key")
        withdraw(receipt, site.key()).refuses(403, "who published it")
        assert site.get(entry).json["bestAccuracy"] == 99
        assert withdraw(receipt, key).json == {"success": True}
        assert site.get(entry).json == before
    withdraw(receipt, key).refuses(404, "No result")
    site.get(f"/api/result/{receipt['resultId']}/report").refuses(404, "No result")
    total = site.get("/api/leaderboard").json["total"]
    assert [withdraw(each, key).status for each in kept] == [200, 200]
    assert (site.get(entry).status, site.get("/api/leaderboard").json["total"]) == (404, total - 1)


def test_a_submitter_has_one_entry_for_a_name(site, key):
    name = unique()
    receipts = [site.publish(key, payload(name, skillId=each)).json for each in ("a", "b")]
    assert len({each["leaderboardUrl"] for each in receipts}) == 1
    entry = site.get(f"/api/skill/{name}").json
    assert (entry["resultCount"], entry["namesakes"]) == (2, [])


def test_a_timestamp_may_be_up_to_a_day_ahead(site, key):
    def ahead(hours):
        moment = datetime.now(UTC) + timedelta(hours=hours)
        return site.publish(key, payload(unique(), timestamp=moment.isoformat()))

    assert ahead(23).status == 200
    ahead(25).refuses(400, "more than a day ahead")


def test_the_ranking_is_ordered_and_paged(site, key):
    names = [unique() for _ in range(105)]
    for index, name in enumerate(names):
        site.publish(key, payload(name, index % 3))
    first = site.get("/api/leaderboard?limit=500").json
    entries = first["entries"] + site.get("/api/leaderboard?limit=100&offset=100").json["entries"]
    assert (len(first["entries"]), len(site.get("/api/leaderboard").json["entries"])) == (100, 20)
    assert [each["rank"] for each in entries] == list(range(1, first["total"] + 1))
    ours = [each["skillName"] for each in entries if each["skillName"] in names]
    assert ours == names[2::3] + names[1::3] + names[::3]  # of equals, the earlier leads
    assert site.get(f"/api/skill/{entries[70]['skillName']}").json["rank"] == 71
    assert entries[70]["skillName"] in site.get("/leaderboard?page=2").text
    site.get("/leaderboard?page=99").refuses(404, "ends on page 3")


def test_one_model_under_two_agents_is_told_apart(site, key):
    name = unique()
    site.publish(key, payload(name, 80, agent="api"))
    assert "haiku (api)" not in site.get(f"/skill/{name}").text
    site.publish(key, payload(name, 40, agent="claude"))
    page = site.get(f"/skill/{name}").text
    assert "<bdi>haiku (api)</bdi>" in page
    assert "<bdi>haiku (claude)</bdi>" in page


def test_history_comes_twenty_at_a_time(site, key):
    name = unique()
    for day in (*range(13, 26), *range(1, 13)):
        site.publish(key, payload(name, day, timestamp=f"2026-03-{day:02}T01:00:00+02:00"))
    entry = site.get(f"/api/skill/{name}").json
    assert [each["accuracy"] for each in entry["history"]] == list(range(25, 5, -1))
    assert (entry["resultCount"], entry["lastTested"]) == (25, "2026-03-24T23:00:00Z")
    for query, days in (
        ("offset=20", [5, 4, 3, 2, 1]),
        ("offset=1&limit=1", [24]),
        ("offset=25", []),
    ):
        older = site.get(f"/api/skill/{name}?{query}").json
        assert [each["accuracy"] for each in older["history"]] == days
        assert older["resultId"] == entry["resultId"]
    site.get(f"/skill/{name}?offset=25").refuses(404, "ends at 25 results")


def test_a_search_ignores_case_and_keeps_each_rank(site):
    word, key = unique(), site.key("Searcher")
    site.publish(key, payload(f"{word}-Straße", 3, model="Élan", agent="codex"))
    best = site.publish(key, payload(f"{word}-100%", 2, model="opus")).json
    site.publish(key, payload(f"{word}-100%", 1, model="Élan"))

    def found(words, more=""):
        reply = site.get(f"/api/leaderboard?q={quote(f' {word.upper()} {words}')}{more}").json
        for entry in reply["entries"]:
            assert entry["rank"] == site.get(f"/api/skill/{quote(entry['skillName'])}").json["rank"]
        return [each["skillName"].partition("-")[2] for each in reply["entries"]], reply["total"]

    assert found("searcher") == (["Straße", "100%"], 2)
    assert found("", "&offset=1") == (["100%"], 2)
    assert found("STRASSE") == found("e\u0301LAN") == found("codex") == (["Straße"], 1)
    assert found("%") == found("opus") == (["100%"], 1)
    assert found("_") == found("' OR 1 --") == found("opus élan") == ([], 0)
    site.send("DELETE", f"/api/result/{best['resultId']}", Authorization=f"Bearer {key}")
    assert (found("opus")[1], found("élan")[1]) == (0, 2)


def test_a_result_sent_again_gains_attachments_and_loses_none(site, key):
    result, tests = payload(unique()), [{"name": "a.md", "content": "# Prompt"}]
    for more, attached in (
        ({}, []),
        ({"reportMarkdown": "First", "rawJson": '{"n": 1}'}, ["reportMarkdown", "rawJson"]),
        ({"reportMarkdown": "First", "rawJson": '{"n": 2}', "testFiles": tests}, ["testFiles"]),
        ({"reportMarkdown": "Second"}, ["reportMarkdown"]),
        ({}, []),
    ):
        receipt = site.publish(key, result | more).json
        assert receipt["attached"] == attached
    site.publish(key, result | {"accuracy": 1, "reportMarkdown": "Third"}).refuses(409, "figures")
    stored = f"/api/result/{receipt['resultId']}"
    assert (site.get(f"{stored}/report").text, site.get(stored).json["n"]) == ("Second", 1)


def test_a_result_sent_twice_is_stored_once(site, key):
    result = payload(name := unique())
    with ThreadPoolExecutor(8) as pool:
        receipts = list(pool.map(lambda _: site.publish(key, result).json, range(8)))
    assert len({each["resultId"] for each in receipts}) == 1
    assert sorted(each["duplicate"] for each in receipts) == [False] + [True] * 7
    site.publish(key, result | {"accuracy": 99}).refuses(409, "other figures")
    entry = site.get(f"/api/skill/{name}").json
    assert (entry["bestAccuracy"], entry["totalRuns"], len(entry["history"])) == (80, 3, 1)


def test_a_second_submitter_alters_nothing_of_the_first(site):
    result = payload(name := unique(), 55)
    site.publish(site.key("first"), result)

    def seen():
        entry = site.get(f"/api/skill/{name}").json
        return entry | {"rank": 0, "namesakes": []}, site.get(f"/badge/{name}.svg").text

    before = seen()
    forged = {"accuracy": 100, "auditGrade": "A", "submitter": "first", "source": "elsewhere"}
    assert site.publish(site.key("second"), result | forged).json["submitter"] == "second"
    assert seen() == before
    assert site.get(f"/api/skill/{name}?submitter=second").json["bestAccuracy"] == 100
    assert "A · 100%" in site.get(f"/badge/{name}.svg?submitter=second").text
    assert "by second" in site.get(f"/skill/{name}").text


def test_a_new_key_for_a_submitter_adds_to_the_same_entry(site):
    name = unique()
    for submitter in ("Rotating", "rotating"):
        site.publish(site.key(submitter), payload(name))
    entry = site.get(f"/api/skill/{name}").json
    assert (entry["submitter"], entry["resultCount"]) == ("Rotating", 2)


def test_publishing_needs_a_key(site, key):
    site.post("/api/results", payload()).refuses(401, "needs a key")
    site.post("/api/results", payload(), Authorization=f"Basic {key}").refuses(401, "needs a key")
    site.publish(key[:-1] + "é", payload()).refuses(401, "not known")
    assert site.post("/api/verify", Authorization=f"Bearer {key}").json["valid"] is True
    unknown = site.post("/api/verify", Authorization="Bearer other")
    assert (unknown.status, unknown.json["valid"]) == (401, False)


def with_raw(text):
    return json.dumps(payload())[:-1] + f", {text}}}"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        *((payload(**{field: None}), f"`{field}` is missing") for field in ("skillId", "hash")),
        (payload(skillName=" "), "`skillName`: it needs a letter"),
        (payload(skillName=".."), "`skillName`: it needs a letter"),
        (payload(skillName="x" * 201), "at most 200"),
        (payload(skillName="a\u202eb"), "control or invisible"),
        (payload(model="a\nb"), "control or invisible"),
        (payload(skillName="a\ud800"), "`skillName`"),
        (payload(reportMarkdown=["a"]), "`reportMarkdown`"),
        *((payload(accuracy=value), "`accuracy`") for value in (101, -1, "80", True, 10**400)),
        (payload(accuracy=float("nan")), "not finite, in `accuracy`"),
        (payload(tokensTotal=1e300), "`tokensTotal`"),
        (payload(runs=2**70), "`runs`"),
        (payload(securityScore={"securityScore": 900}), "`securityScore`"),
        (payload(auditGrade="<b>"), "`auditGrade` must be `A`, `B`, `C`, `D` or `F`."),
        (payload(interval={"low": 9, "high": 1}), "`low` is above `high`"),
        (payload(timestamp="0001-01-01T00:00:00+14:00"), "`timestamp`"),
        (payload(timestamp="9999-12-31T23:59:59-14:00"), "a day ahead"),
        (payload(timestamp="noon"), "`timestamp` must be a date and time, such as"),
        (result_json("a", caseCount=0, aggregatedMetrics={}), "only trigger queries"),
        (payload(rawJson='{"a": NaN}'), "`rawJson` has a number"),
        (payload(rawJson='{"status": "error"}'), "no score"),
        (result_json("a", status="error"), "no score"),
        (result_json("a", format_version=2), "Upgrade"),
        (result_json("a", aggregatedMetrics=[]), "must be an object"),
        (result_json("a", aggregatedMetrics={"accuracy": None}), "`accuracy` is missing"),
        (with_raw('"x": 1e999'), "not finite"),
        (with_raw('"x": ' + "9" * 5000), "too long"),
        (with_raw('"x": ' + "[" * 40 + "]" * 40), "nested"),
        ("[" * 100_000, "nested"),
        ("[]", "must be a JSON object"),
        ("", "not JSON"),
        (b"\x80\x81", "not UTF-8"),
    ],
    ids=lambda value: "",
)
def test_a_bad_submission_is_refused_with_its_cause(site, key, body, cause):
    before = site.get("/api/leaderboard").json
    site.publish(key, body).refuses(400, cause)
    assert site.get("/api/leaderboard").json == before


@pytest.mark.parametrize(
    "url", ["javascript:alert(1)", "JavaScript://a.example/%0aalert(1)", "https://me:pw@a.example"]
)
def test_only_a_plain_web_address_becomes_a_link(site, key, url):
    site.publish(key, payload(name := unique(), repoUrl=url, source="javascript:alert(2)"))
    assert site.get(f"/api/skill/{name}").json["repoUrl"] is None
    assert 'href="j' not in site.get(f"/skill/{name}").text.lower()


@pytest.mark.parametrize("name", [MARKUP, "a/../b?c#d%41", "潮汐 é.svg", "'; DROP TABLE keys; --"])
def test_any_name_is_reachable_and_stays_text(site, key, name):
    for _ in range(2):  # so that there is a chart
        result = result_json(name, model=MARKUP, agent=MARKUP, skillSource=MARKUP, odd="\ud800")
        receipt = site.publish(key, result).json
    assert site.get(f"/api/skill/{quote(name, safe='')}").json["skillName"] == name
    assert site.get(f"/api/result/{receipt['resultId']}").json["odd"] == "?"
    for path in (receipt["leaderboardUrl"].removeprefix(site.url), "/"):
        page = site.get(path).text
        assert "&lt;img src=x" in page
        assert "<img src=x" not in page
    badge = ET.fromstring(site.get(f"/badge/{quote(name, safe='')}.svg").body)
    assert "grade A, 90% pass rate (self-reported)" in badge.attrib["aria-label"]


def test_secrets_in_a_result_are_masked(site, key):
    token = "ghp_" + (unique() + "Zq7Kx" + unique() + "Wm3Rt")[:36]
    leaky = {
        "testResults": [{"response": f"Use {token}"}],
        "skillSource": f"https://{token}@a.test",
    }
    receipt = site.publish(key, result_json(unique(), **leaky)).json
    assert "Use " in (stored := site.get(f"/api/result/{receipt['resultId']}").text)
    assert token not in stored


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/api/skill/none", 404, "No skill named `none`"),
        ("/badge/none.svg", 404, "No skill named `none`"),
        ("/api/skill/%00%ff", 404, "No skill"),
        ("/api/result/none/test-files", 404, "No result"),
        ("/api/leaderboard?limit=0", 400, "`limit` must be 1 or more."),
        ("/api/leaderboard?offset=x", 400, "`offset` must be a whole number."),
        (f"/api/leaderboard?q={'x' * 201}", 400, "`q` must be at most 200 characters long."),
        ("/skill/none?offset=-1", 400, "`offset` must be 0 or more."),
        ("/result/none", 404, "No result"),
        (f"/api/leaderboard?offset={10**30}", 400, "`offset`"),
        ("/api/results", 405, "another method"),
        *((path, 404, "nothing at") for path in ("/api/examples", "/runs", "/login", "/docs")),
    ],
)
def test_a_bad_address_is_explained(site, path, status, cause):
    site.get(path).refuses(status, cause)


def test_a_kill_during_writes_loses_no_acknowledged_result(tmp_path):
    acknowledged, is_busy = {}, threading.Event()

    def publish_until_killed(site, key):
        for number in count():
            result = payload(f"skill-{number % 3}", number % 100, runs=1)
            try:
                answer = site.publish(key, result)
            except (OSError, HTTPException):
                return
            assert answer.status == 200, answer.text
            acknowledged[answer.json["resultId"]] = result["hash"]
            if len(acknowledged) >= 150:
                is_busy.set()

    with Served(tmp_path, "--leaderboard-only") as site, ThreadPoolExecutor(20) as pool:
        keys = [site.key() for _ in range(20)]
        publishers = [pool.submit(publish_until_killed, site, key) for key in keys]
        is_busy.wait(60)
        assert site.stop(signal.SIGKILL) == -signal.SIGKILL
        for publisher in publishers:
            publisher.result()
    assert len(acknowledged) >= 150

    with Served(tmp_path, "--leaderboard-only") as site:
        found = {each: site.get(f"/api/result/{each}").json.get("hash") for each in acknowledged}
        assert found == acknowledged
        for entry in site.get("/api/leaderboard?limit=100").json["entries"]:
            path = f"/api/skill/{entry['skillName']}?submitter={entry['submitter']}"
            assert len(site.get(path).json["history"]) == min(entry["resultCount"], 20)
        assert site.publish(keys[0], payload()).status == 200
