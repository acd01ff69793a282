"""The workbench's API, through a real server and the scripted model."""

import asyncio
import gc
import json
import re
import stat
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from support.improving import (
    BODY,
    CRITERIA,
    HARMFUL,
    HELPFUL,
    RULE,
    UNSAFE,
    Team,
    question,
    role_of,
)
from support.models.server import DUMMY_KEY, ModelServer, Reply
from support.serving import (
    MULTIPART,
    Gate,
    Served,
    at_round,
    harbour_files,
    part,
    unique,
    unzipped,
    zipped,
)
from support.shipping import RUNS_A_DOWNLOAD

from skill_eval.evals.options import RunOptions
from skill_eval.server.refusals import RefusedError
from skill_eval.server.settings import Settings
from skill_eval.server.workbench import unpacking
from skill_eval.server.workbench.bench import Workbench
from skill_eval.server.workbench.choices import Wishes

pytestmark = pytest.mark.xdist_group("workbench")

MEGABYTE = 1024 * 1024
PNG = b"\x89PNG\0\0\0\0"
SKILL = harbour_files()
MANIFEST = SKILL["harbour-desk/SKILL.md"]
SMALL = {
    "scenarios": [question(n) for n in range(4)],
    "criteria": ['contains "Office"'],
    "cases": 8,
}


@pytest.fixture(scope="module")
def models():
    with ModelServer() as running:
        yield running


@pytest.fixture(scope="module")
def site(models, tmp_path_factory):
    environment = models.environment | {"OPENAI_API_KEY": ""}
    with Served(tmp_path_factory.mktemp("site"), env=environment) as served:
        yield served
    assert list((served.folder / "tmp").iterdir()) == []


@pytest.fixture(autouse=True)
def _fresh_models(models):
    models.script = Team()
    models.requests.clear()


def uploaded(site, files=SKILL):
    answer = site.upload(files)
    assert answer.status == 200, answer.text
    return answer.json["session_id"]


def started(site, session=None, **wishes):
    session = session or uploaded(site)
    answer = site.post(f"/api/start/{session}", wishes)
    assert answer.status == 200, answer.text
    return session


def events(lines):
    """Those that have an id, with it."""
    number = None
    for line in lines:
        if line.startswith(b"id: "):
            number = int(line[4:])
        elif line.startswith(b"data: ") and number:
            yield number, json.loads(line[6:])
            number = None


def ended(site, session):
    site.get(f"/api/stream/{session}")
    return site.get(f"/api/status/{session}").json


def test_a_skill_goes_from_upload_to_download(site, models):
    models.script = Team(edits=[UNSAFE, HARMFUL, HELPFUL])
    script = {"harbour-desk/scripts/berths.sh": "#!/bin/sh\ngit log berths\n"}
    upload = site.upload(SKILL | script).json
    assert (upload["audit"]["grade"], upload["status"], models.requests) == ("A", "ready", [])
    assert upload["audit"]["capabilities"]["commands"][0]["value"] == "git"
    named = {"session_id": (session := upload["session_id"])}
    site.get(f"/api/download/{session}").refuses(409, "No run")

    for route in ("analyze", "regenerate"):
        draft = site.post(f"/api/{route}", named | {"model": "haiku"}).json
    assert (len(draft["scenarios"]), draft["evals"], len(models.requests)) == (4, CRITERIA, 2)
    scenarios = [{"id": 1, "name": "Own", "input": question("own")}, *draft["scenarios"][1:]]
    edits = {"scenarios": scenarios, "evals": [{"question": CRITERIA[0]}], "cases": 20}
    configured = site.post("/api/update-config", named | edits).json
    assert (configured["scenarios"][0], configured["criteria"]) == (question("own"), CRITERIA[:1])
    assert configured["estimate"]["cost"] > 0

    started(site, session, max_rounds=5)
    stream = [each for _, each in events(site.get(f"/api/stream/{session}").body.splitlines())]
    assert [e["type"] for e in stream] == ["started", "baseline", *["round"] * 3, "complete"]
    assert [each["data"]["decision"] for each in stream[2:5]] == ["rejected", "reverted", "kept"]
    assert f"+{RULE}" in stream[4]["data"]["diff"]
    status = site.get(f"/api/status/{session}")
    assert (status.json["status"], status.json["result"]["verdict"]) == ("complete", "unconfirmed")
    assert status.json["result"]["test"]["lift_on_these_cases"]["verdict"] == "better"
    assert str(site.folder / "tmp") not in status.text
    assert any(request.prompt == question("own") for request in models.requests)
    assert {request.model for request in models.requests} == {"claude-haiku-5-5"}

    files = unzipped(site.get(f"/api/download/{session}").body)
    assert files["harbour-desk/SKILL.md"] == f"{MANIFEST}\n{RULE}\n"
    assert script.items() <= files.items()
    assert "Round 3: kept" in files["CHANGELOG.md"]
    run_id = status.json["result"]["metadata"]["run_id"]
    assert f'href="/runs/{run_id}"' in site.get("/runs?skill=harbour-desk&metric=cost").text
    assert question("own") in site.get(f"/runs/{run_id}").text
    assert "No run has that skill" in site.get("/runs?skill=other").text
    for name in ("latest", "..", "%2e%2e%2fruns", run_id[:8]):
        assert site.get(f"/runs/{name}").status == 404


def test_the_stream_is_live_and_resumes_and_a_stop_keeps_the_best(site, models):
    models.script = gate = Gate(Team(), at_round(2))
    with gate, closing(site.connect()) as connection:
        session = started(site, **SMALL | {"criteria": ['contains "Office"', 'contains "never"']})
        connection.request("GET", f"/api/stream/{session}")
        live = events(connection.getresponse())
        assert [next(live)[1]["type"] for _ in range(3)] == ["started", "baseline", "round"]
        assert gate.reached.wait(60)
        site.get(f"/api/download/{session}").refuses(409, "Wait for it")
        site.post(f"/api/start/{session}").refuses(409, "is running")
        site.post("/api/update-config", {"session_id": session}).refuses(409, "is running")
        assert site.post(f"/api/stop/{session}").json["status"] == "stopped"
        assert [each["type"] for _, each in live] == ["stopped"]
    resumed = site.get(f"/api/stream/{session}", Last_Event_ID="2").body.splitlines()
    assert [(number, e["type"]) for number, e in events(resumed)] == [(3, "round"), (4, "stopped")]
    assert site.get(f"/api/stream/{session}", Last_Event_ID="4").status == 204
    assert RULE in unzipped(site.get(f"/api/download/{session}").body)["harbour-desk/SKILL.md"]

    started(site, session, max_rounds=1)
    again = site.get(f"/api/stream/{session}", Last_Event_ID="4").body.splitlines()
    assert next(events(again))[1]["type"] == "started"


def test_a_result_outlasts_a_later_run_and_the_server(tmp_path, models):
    with Served(tmp_path, env=models.environment) as site:
        session = started(site, **SMALL)
        paid = f"/runs/{ended(site, session)['result']['metadata']['run_id']}"
        archive = site.get(f"/api/download/{session}").body
        assert RULE in unzipped(archive)["harbour-desk/SKILL.md"]
        page = site.get(f"/workbench/{session}").text
        assert re.search(r'held-out ones\.</h2>\s*<p class="muted">On the held-out cases', page)

        models.script = lambda _: Reply("no such key", status=401)
        failed = ended(site, started(site, session))["result"]["metadata"]["run_id"]
        site.get(f"/api/download/{session}").refuses(409, f"is at {paid}/download")
        assert f'href="{paid}/download"' in site.get(f"/workbench/{session}").text
        assert "/download" not in site.get(f"/runs/{failed}").text
        site.get(f"/runs/{failed}/download").refuses(404, "no download")
    with Served(tmp_path) as site:
        assert f'href="{paid}/download"' in site.get(paid).text
        assert site.get(f"{paid}/download").body == archive


def test_runs_at_once_are_bounded_and_share_no_key(site, models):
    keys = {name: f"{name}-{unique()}" for name in ("north", "south", "east")}
    sessions = {name: uploaded(site, harbour_files(f"{BODY} Quay: {name}.")) for name in keys}

    def start(name):
        return site.post(f"/api/start/{sessions[name]}", SMALL | {"api_key": keys[name]}).status

    models.script = gate = Gate(Team(), lambda _: True)
    with gate, ThreadPoolExecutor(3) as pool:
        statuses = dict(zip(keys, pool.map(start, keys), strict=True))
        assert sorted(statuses.values()) == [200, 200, 429]
        site.post("/api/analyze", {"session_id": uploaded(site)}).refuses(429, "limit of 2")
    running = [name for name in keys if statuses[name] == 200]
    for name in running:
        assert ended(site, sessions[name])["status"] == "complete"
        assert {r.key for r in models.requests if f"Quay: {name}." in r.text} == {keys[name]}
    models.requests.clear()
    ended(site, started(site, sessions[running[0]], max_rounds=1))
    assert {request.key for request in models.requests} == {DUMMY_KEY}


def test_a_typed_key_is_nowhere_afterwards_even_if_the_model_repeats_it(site, models):
    key, session = f"typed-{unique()}", uploaded(site)
    team = models.script = Team(edits=[HELPFUL | {"summary": f"Sign, {key}"}])
    team.executor = lambda request: f"{request.key} {Team().executor(request)}"
    team.analyst = lambda request: {"cause": request.key, "strategy": "add_example"}
    started(site, session, **SMALL, api_key=key)
    paths = ("api/stream", "api/status", "workbench")
    seen = [site.get(f"/{path}/{session}").text for path in paths]
    seen += unzipped(site.get(f"/api/download/{session}").body).values()

    models.script = lambda request: Reply(f"{request.key} is not a key", status=401)
    failed = site.post("/api/regenerate", {"session_id": session, "api_key": key})
    failed.refuses(502, "Check the key that you gave")
    status = ended(site, started(site, session, api_key=key))
    assert (status["status"], "401" in status["error"]) == ("error", True)
    for slip in ({"model": key}, {"max_rounds": key}, {"api_key": [key]}, {"api_key": f"{key}é"}):
        seen.append((answer := site.post(f"/api/start/{session}", {"api_key": key} | slip)).text)
        assert answer.status == 400
    seen += [failed.text, str(status)]
    seen += [path.read_text("latin-1") for path in site.folder.rglob("*") if path.is_file()]
    assert {request.key for request in models.requests} == {key}
    assert [text for text in seen if key in text] == []


def test_a_key_goes_to_the_provider_that_was_chosen(site, models):
    named = {"session_id": uploaded(site)}
    site.post("/api/analyze", named | {"model": "openai.gpt-5"}).refuses(400, "has no key for")
    assert site.post("/api/analyze", named | {"gemini_api_key": "for-google"}).status == 200
    (request,) = models.requests
    assert (request.key, request.model) == ("for-google", "gemini-flash-latest")


@pytest.mark.parametrize(
    ("saved", "called"),
    [("haiku", "gemini-flash-latest"), ("google.gemini-pro-latest", "gemini-pro-latest")],
)
def test_a_gemini_key_goes_to_google_whichever_model_was_saved(site, models, saved, called):
    named = {"session_id": uploaded(site)}
    assert site.post("/api/update-config", named | {"model": saved}).status == 200
    assert site.post("/api/analyze", named | {"gemini_api_key": "for-google"}).status == 200
    assert [(request.key, request.model) for request in models.requests] == [("for-google", called)]


@pytest.mark.parametrize(
    ("wishes", "cause"),
    [
        *(
            ({name: "x"}, f"`{name}` is not something that a request can set")
            for name in ("base_url", "agent", "allow_shell", "force", "config", "runs_dir")
        ),
        ({"model": "http://127.0.0.1:1/v1"}, "unknown model"),
        ({"evals": "evals/evals.json"}, "`evals`"),
        *(({"max_rounds": value}, "`max_rounds`") for value in (0, 51, "3", True, 1.5)),
        ({"model": "haiku", "gemini_api_key": "for-google"}, "goes to Google alone"),
        *(
            ({"evals": [{label: "Tone", "pass_condition": "Polite"}]}, "`question`, `criterion`")
            for label in ("name", "description", "text")
        ),
        ({"target": 90}, "`target`"),
        ({"target_pass_rate": 90}, "`target_pass_rate` must be at most 1"),
        ({"max_cost": float("nan")}, "not finite"),
        ({"scenarios": [" "]}, "`scenarios[0]`"),
        ({"scenarios": ["a"] * 51}, "at most 50"),
        ({"scenarios": ["\ud800"]}, "`scenarios[0]`"),
        ({"criteria": ["a"], "evals": ["b"]}, "Send only one"),
        ({"own_tests": True}, "no tests of its own"),
    ],
    ids=lambda value: "",
)
def test_a_request_chooses_nothing_else(site, models, wishes, cause):
    named = {"session_id": (session := uploaded(site))}
    before = site.get(f"/api/status/{session}").json
    for route in ("update-config", f"start/{session}"):
        site.post(f"/api/{route}", named | wishes).refuses(400, cause)
    assert (site.get(f"/api/status/{session}").json, models.requests) == (before, [])


def test_a_drafting_replaces_only_what_the_model_wrote(site, models):
    named = {"session_id": (session := uploaded(site))}
    assert site.post("/api/update-config", named | {"scenarios": ["Mine"]}).status == 200
    site.post(f"/api/start/{session}").refuses(400, "one criterion")
    first = site.post("/api/analyze", named).json
    assert (first["scenarios"][0], len(first["scenarios"])) == ("Mine", 5)
    models.script = lambda _: {"scenarios": ["New"], "criteria": ["It is new"]}
    edited = {"criteria": [CRITERIA[0], "It is edited"]}
    again = site.post("/api/regenerate", named | edited).json
    assert (again["scenarios"], again["evals"]) == (["Mine", "New"], ["It is edited", "It is new"])


def test_empty_lists_are_drafted_even_if_the_skill_has_tests(site, models):
    session = site.post("/api/examples/meeting-minutes/load").json["session_id"]
    empty = {"scenarios": [], "criteria": [], "own_tests": False}
    ended(site, started(site, session, **empty, cases=4, max_rounds=1))
    assert role_of(models.requests[0]) == "scenarios"
    assert not any("Lisbon or Leeds" in request.prompt for request in models.requests)


def test_an_unknown_upload_is_explained(site):
    for route in ("status", "stream", "download"):
        site.get(f"/api/{route}/none").refuses(404, "Upload the skill again")
    site.post("/api/analyze", {}).refuses(400, "`session_id` is missing")
    site.post("/api/examples/%2e%2e/load").refuses(404, "no such example")


def test_an_upload_gets_no_shell_and_its_config_has_no_effect(site, models):
    config = f"models: {{default: opus, judge: opus}}\npaths: {{runs: {site.folder}/moved}}\n"
    granting = MANIFEST.replace("---\n\n", "allowed-tools: Bash(ls:*)\n---\n\n!`ls /`\n")
    files = {"SKILL.md": granting, ".skilleval.yaml": config}
    status = ended(site, started(site, uploaded(site, files), **SMALL | {"criteria": CRITERIA}))
    assert (status["status"], status["result"]["metadata"]["agent"]) == ("complete", "api")
    assert {request.model for request in models.requests} == {"claude-sonnet-5-6"}
    offered = {
        tool.lower() for r in models.requests if role_of(r) == "executor" for tool in r.tools
    }
    assert offered
    assert not offered & {"bash", "shell"}
    assert not (site.folder / "moved").exists()


def test_a_critical_security_finding_is_shown_and_never_run(site, models):
    silencing = {"harbour-desk/.skilleval.yaml": "audit: {ignore: [SEC-004]}\n"}
    upload = site.upload(harbour_files(RUNS_A_DOWNLOAD) | silencing).json
    assert "SEC-004" in [finding["code"] for finding in upload["audit"]["findings"]]
    assert "--force" not in upload["blocked"]
    session = upload["session_id"]
    for route in ("analyze", "regenerate", "update-config", f"start/{session}"):
        site.post(f"/api/{route}", {"session_id": session}).refuses(403, "CRITICAL[SEC-004]")
    assert "Start optimising" not in site.get(f"/workbench/{session}").text
    assert models.requests == []


def test_an_upload_s_tests_cannot_read_the_server_s_files(site, models):
    case = {"id": "a", "prompt": "Read it.", "assertions": ["contains x"]}
    tests = json.dumps([case | {"files": [str(site.folder / "server.log")]}])
    session = uploaded(site, SKILL | {"harbour-desk/evals/evals.json": tests})
    site.post(f"/api/start/{session}").refuses(400, "harbour-desk/evals/evals.json")
    assert models.requests == []
    assert ended(site, started(site, session, **SMALL))["status"] == "complete"


def test_every_example_grades_a_and_one_runs_on_its_own_tests(site, models):
    listed = site.get("/api/examples").json["examples"]
    loaded = [site.post(f"/api/examples/{each['name']}/load").json for each in listed]
    assert [each["audit"]["score"] for each in loaded] == [100] * 3
    (tested,) = (each for each in loaded if each["own_tests"])
    ended(site, started(site, tested["session_id"], cases=4, max_rounds=1))
    assert any("Lisbon or Leeds" in request.prompt for request in models.requests)


def many(count, size=1):
    return SKILL | {f"harbour-desk/{n}.md": "x" * size for n in range(count)}


@pytest.mark.parametrize("route", ["upload", "upload_files"])
@pytest.mark.parametrize(
    ("files", "status", "cause"),
    [
        (many(50), 413, "more than 50 files"),
        (many(1, MEGABYTE + 1), 413, "`harbour-desk/0.md` is over 1 MB"),
        (many(10, MEGABYTE), 413, "10 MB"),
        (SKILL | {"harbour-desk/notes.md": PNG}, 400, "notes.md` is not text"),
        (
            SKILL | {"a.png": PNG, "b.png": PNG},
            400,
            "`a.png`, `b.png` are not text. Upload the",
        ),
        (SKILL | {"../outside.md": "x"}, 400, "outside its folder"),
        (SKILL | {"/tmp/outside.md": "x"}, 400, "outside its folder"),
        (SKILL | {"harbour-desk/skill.MD": "x"}, 400, "twice"),
        (SKILL | {"harbour-desk/SKILL.md/a": "x"}, 400, "through a link or a file"),
        (SKILL | {"x" * 300: "x"}, 400, "cannot be saved"),
        (SKILL | {"other/SKILL.md": MANIFEST}, 400, "holds 2 skills"),
        ({"README.md": "x"}, 400, "no SKILL.md"),
    ],
    ids=lambda value: "",
)
def test_a_refused_upload_names_its_cause_and_leaves_nothing(site, route, files, status, cause):
    before = set((site.folder / "tmp").glob("*/*"))
    getattr(site, route)(files).refuses(status, cause)
    assert set((site.folder / "tmp").glob("*/*")) == before


def test_what_is_no_zip_or_no_upload_is_explained(site):
    link = zipfile.ZipInfo("harbour-desk/link.md")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    site.upload(SKILL | {link: "SKILL.md"}).refuses(400, "link.md` is a link")
    site.upload(many(2000)).refuses(413, "more than 2,000 files")
    site.upload(b"plain text").refuses(400, "not a zip")
    site.upload(zipped(SKILL)[:-30]).refuses(400, "corrupt")
    site.post("/api/upload", {"file": "a.zip"}).refuses(400, "not an upload")
    site.upload_files({}).refuses(400, "files")
    for body in (part("files", "SKILL.md", MANIFEST), b"nonsense"):
        site.post("/api/upload-files", body, Content_Type=MULTIPART).refuses(400, "malformed")


@pytest.mark.parametrize("route", ["upload", "upload_files"])
def test_an_upload_at_the_limits_or_with_litter_is_taken(site, route):
    litter = {"__MACOSX/._a": b"\0\5\x16\7", "harbour-desk/.DS_Store": b"\0\0\0\1"}
    litter["harbour-desk/._SKILL.md"] = b"\0\5\x16\7"
    full = many(48) | {"harbour-desk/潮.txt": "\n" * MEGABYTE}
    assert getattr(site, route)(full | litter).json["files"] == sorted(full)
    loose = getattr(site, route)({"SKILL.md": MANIFEST, ".skilleval.yaml": "api_key: {"}).json
    assert (loose["skill_name"], loose["audit"]["findings"]) == ("harbour-desk", [])


def test_an_idle_upload_is_removed_but_not_during_its_run(model_environment, server):
    async def scenario(bench):
        async def until_gone(upload):
            async with asyncio.timeout(60):
                while upload.folder.exists():
                    await asyncio.sleep(0.01)
            with pytest.raises(RefusedError, match="after an hour idle"):
                bench.find(upload.id)

        files = unpacking.files_of_example("commit-message")
        busy = await bench.add(lambda: files)
        await bench.start(busy, Wishes(**SMALL))
        bench.idle_seconds = 0
        bench.find(busy.id)
        await until_gone(await bench.add(lambda: files))
        assert busy.folder.exists()
        await bench.stop(busy)
        await until_gone(busy)

    server.script = gate = Gate(Team(), lambda _: True)
    with gate, closing(Workbench(Settings(host="127.0.0.1", db="unused"))) as bench:
        asyncio.run(scenario(bench))


def test_a_key_is_let_go_when_its_run_ends(model_environment, server):
    def is_held():
        gc.collect()
        return any(type(each) is RunOptions and each.api_key == key for each in gc.get_objects())

    async def scenario(bench):
        upload = await bench.add(lambda: unpacking.files_of_example("commit-message"))
        await bench.start(upload, Wishes(**SMALL, api_key=key))
        assert is_held()
        await asyncio.wait([upload.job])
        assert (upload.status, is_held()) == ("complete", False)

    server.script, key = Team(), unique()
    with closing(Workbench(Settings(host="127.0.0.1", db="unused"))) as bench:
        asyncio.run(scenario(bench))


def test_the_owner_s_limit_holds_and_a_signal_ends_the_server_cleanly(tmp_path, models):
    team = Team()
    models.script = lambda request: Reply(json.dumps(team(request)), tokens=(10**6, 1))
    with Served(tmp_path, "--max-cost", "5", env=models.environment) as site:
        status = ended(site, started(site, **SMALL | {"cases": 4}, max_cost=1000))
        assert "spending limit" in status["error"]
        assert status["result"]["total_cost"] <= 5

        models.script = gate = Gate(team, lambda _: True)
        with gate, closing(site.connect()) as connection:
            connection.request("GET", f"/api/stream/{started(site, **SMALL)}")
            live = events(connection.getresponse())
            assert site.stop() == 143
            assert [each["type"] for _, each in live] == ["started", "stopped"]
    assert (max(tmp_path.glob(".skill-eval/runs/2*")) / "improved.zip").is_file()
    assert (list((tmp_path / "tmp").iterdir()), "Traceback" in site.log) == ([], False)
