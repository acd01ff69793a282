"""Who may reach the server, and how much they may send."""

import json
import re
from contextlib import closing
from urllib.parse import urlencode

import pytest
from starlette.testclient import TestClient
from support.serving import MULTIPART, Served, part, payload

from skill_eval.server.settings import Settings, access_token
from skill_eval.server.web.app import create_app
from skill_eval.server.web.workbench import router as workbench_routes
from skill_eval.server.workbench.bench import Workbench

pytestmark = pytest.mark.xdist_group("guards")

LOAD = "/api/examples/commit-message/load"
MEGABYTE = 1024 * 1024


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("site")) as served:
        served.publish(served.key(), payload())
        yield served
    assert "Traceback" not in served.log


@pytest.mark.parametrize(
    "host",
    [
        "evil.example",
        "localhost.evil.example",
        "127.0.0.1.evil.example",
        "evil.example@localhost",
        "localhost:1@evil.example",
        "0.0.0.0",
        "192.0.2.7",
        "",
    ],
)
def test_a_foreign_host_is_refused_even_as_its_own_origin(site, host):
    rebound = {"Host": host, "Origin": f"http://{host}", "Sec_Fetch_Site": "same-origin"}
    site.post(LOAD, **rebound).refuses(403, "Host")
    for path in ("/", "/runs", "/api/leaderboard", "/badge/tides.svg"):
        site.get(path, Host=host, X_Forwarded_Host="localhost").refuses(403, "Host")


@pytest.mark.parametrize("host", ["localhost:8891", "LOCALHOST", "[::1]:9000", "127.0.0.1"])
def test_every_name_for_this_machine_works(site, host):
    assert site.get("/api/examples", Host=host, Origin=f"http://{host}").status == 200


def test_another_page_cannot_drive_the_server(site):
    others = "null", "https://evil.example", "http://127.0.0.1:1", f"{site.url}.evil.example"
    for origin in others:
        site.post(LOAD, Origin=origin, Content_Type="text/plain").refuses(403, "Origin")
        site.get("/api/examples", Origin=origin).refuses(403, "Origin")
        preflight = site.send("OPTIONS", LOAD, Origin=origin)
        assert (preflight.status, preflight.headers["Access-Control-Allow-Origin"]) == (403, None)
    for relation in ("cross-site", "same-site"):
        link = {"Sec_Fetch_Site": relation, "Sec_Fetch_Dest": "document"}
        site.post(LOAD, **link).refuses(403, "Another site")
        site.get("/api/examples", **link).refuses(403, "Another site")
        site.get("/runs", **link | {"Sec_Fetch_Dest": "iframe"}).refuses(403, "Another site")
        assert site.get("/leaderboard", **link).status == 200
        badge = site.get("/badge/tides.svg", **link | {"Sec_Fetch_Dest": "image"})
        assert (badge.status, badge.headers["Cross-Origin-Resource-Policy"]) == (
            200,
            "cross-origin",
        )


def test_another_site_may_link_to_the_leaderboard_s_reads(site):
    receipt = site.publish(site.key(), payload(reportMarkdown="# Report")).json
    result = f"/api/result/{receipt['resultId']}"
    link = {"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "document"}
    for path in ("/api/leaderboard", "/api/skill/tides", result, f"{result}/report"):
        assert site.get(path, **link).status == 200
        site.get(path, **link | {"Sec_Fetch_Dest": "script"}).refuses(403, "Another site")
    site.send("DELETE", result, **link).refuses(403, "Another site")


def test_a_proxy_does_not_expose_a_workbench_that_has_no_token(site):
    site.post(LOAD, X_Forwarded_For="192.0.2.7").refuses(403, "--public-url")
    assert site.get("/leaderboard", X_Forwarded_For="192.0.2.7").status == 200


def test_every_page_has_a_strict_policy_and_nothing_inline_or_outside(site):
    upload = f"/workbench/{site.post(LOAD).json['session_id']}"
    for path in ("/", upload, "/runs", "/leaderboard", "/skill/tides", "/absent"):
        answer = site.get(path, Accept="text/html")
        policy = answer.headers["Content-Security-Policy"]
        assert set(re.findall(r" ([^ ;]+)(?=;|$)", policy)) == {"'none'", "'self'"}
        assert policy.startswith("default-src 'none'")
        assert "frame-ancestors 'none'" in policy
        assert answer.headers["X-Content-Type-Options"] == "nosniff"
        assert not re.search(r"<style|<script(?![^>]* src=)| style=| on\w+=", answer.text)
        for asset in re.findall(r'<(?:link|script|img)[^>]* (?:href|src)="([^"]*)"', answer.text):
            assert site.get(asset.replace("&amp;", "&")).status == 200
    assert site.get("/static/..%2fapp.py").status == 404


def test_health_answers_get_and_head(site):
    assert site.get("/health").json["status"] == "ok"
    assert site.send("HEAD", "/health").status == 200


def unfinished(site, path, chunks=(), **headers):
    """The answer to a request whose body never ends."""
    with closing(site.connect()) as connection:
        connection.putrequest("POST", path)
        for name, value in headers.items():
            connection.putheader(name.replace("_", "-"), value)
        connection.endheaders()
        for chunk in chunks:
            connection.send(b"%x\r\n%b\r\n" % (len(chunk), chunk))
        response = connection.getresponse()
        return response.status, json.loads(response.read())["error"]


@pytest.mark.parametrize(
    ("path", "chunks", "cause"),
    [
        ("/api/results", [b" " * MEGABYTE] * 11, "over 10 MB"),
        ("/api/analyze", [b" " * MEGABYTE, b" "], "over 1 MB"),
        (
            "/api/upload",
            [part("file", "a.zip", ""), *[b"x" * MEGABYTE] * 10, b"x" * 99],
            "over 10 MB",
        ),
        ("/api/upload-files", [part("files", "big.md", "x" * (MEGABYTE + 99))], "`big.md` is over"),
        ("/api/upload-files", [part("files", f"{n}.md", "x") for n in range(51)], "than 50 files"),
        ("/api/upload-files", [part("files", "", "") * 2001], "2,000 parts"),
    ],
    ids=lambda value: "",
)
def test_a_body_is_bounded_while_it_is_read(site, path, chunks, cause):
    headers = {"Content_Type": MULTIPART, "Authorization": f"Bearer {site.key()}"}
    status, said = unfinished(site, path, chunks, Transfer_Encoding="chunked", **headers)
    assert (status, cause in said) == (413, True), said
    assert unfinished(site, path, Content_Length=str(10**12), **headers)[0] == 413


def test_a_client_that_sends_all_of_a_large_body_still_reads_the_refusal(site):
    site.post("/api/analyze", b" " * 20 * MEGABYTE, Connection="close").refuses(413, "over 1 MB")
    assert unfinished(site, "/api/results", Content_Length="500")[0] == 401


def test_behind_a_proxy_the_workbench_needs_its_token(tmp_path):
    with Served(tmp_path, "--public-url", "https://Skills.example.com:443/") as site:
        link = re.search(r"https://skills\.example\.com(/login\?token=(\S+))", site.log)
        public = {"Host": "skills.example.com", "Origin": "https://skills.example.com"}
        paths = {(min(route.methods), route.path) for route in workbench_routes.routes}
        assert len(paths) > 10
        for method, path in (
            *paths,
            ("GET", "/runs"),
            ("GET", "/runs/a"),
            ("GET", "/runs/a/download"),
        ):
            for headers in ({}, public, {"Authorization": f"Bearer {link[2]}x"}):
                site.send(method, re.sub("[{}]", "", path), **headers).refuses(401, "access token")
        assert site.post(LOAD, Authorization=f"Bearer {link[2]}", **public).status == 200
        assert site.post(LOAD, Authorization=f"Bearer {site.key()}").status == 401
        assert site.publish(link[2], payload()).status == 401

        assert site.get("/login?token=wrong").status == 401
        signed_in = site.get(link[1], **public)
        cookie, *attributes = signed_in.headers["Set-Cookie"].split("; ")
        assert (signed_in.status, link[2] in cookie) == (303, False)
        assert {"HttpOnly", "Secure", "SameSite=lax"} <= set(attributes)
        assert site.get("/runs", Cookie=cookie, **public).status == 200
        elsewhere = ("//a.example", "/\\a.example", "/\t/a.example", "https://a.example", "/\n", "")
        for wanted in ("/runs?skill=a%20b", *elsewhere):
            form = urlencode({"token": link[2], "next": wanted})
            for answer in (site.post("/login", form), site.get(f"/login?{form}")):
                assert answer.headers["Location"] == ("/" if wanted in elsewhere else wanted)
        site.post("/logout", Cookie=cookie, Origin="https://evil.example").refuses(403, "Origin")
        site.post(LOAD, Cookie=cookie, Origin="https://evil.example").refuses(403, "Origin")

        receipt = site.publish(site.key(), payload()).json
        assert receipt["leaderboardUrl"].startswith("https://skills.example.com/skill/tides?")
        assert site.get("/leaderboard", **public).status == 200
        assert site.log.count(link[2]) == 1


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "192.0.2.7", "desk.example"])
def test_off_loopback_the_workbench_needs_its_token(host, model_environment, monkeypatch):
    """The application is called directly, so nothing listens."""
    monkeypatch.delenv("SKILL_EVAL_ACCESS_TOKEN", raising=False)
    assert [access_token(each, None) for each in ("127.0.0.1", "::1", "localhost")] == [None] * 3
    settings = Settings(host=host, db="board.db", token=access_token(host, None))
    assert len(settings.token) >= 32
    with closing(Workbench(settings)) as bench:
        client = TestClient(create_app(settings, bench), base_url="http://192.0.2.7:8891")
        bearer = {"Authorization": f"Bearer {settings.token}"}

        def status(path, **headers):
            return client.get(path, headers=headers).status_code

        assert (status("/api/examples"), status("/api/examples", Host="localhost")) == (401, 401)
        assert (status("/api/examples", **bearer), status("/api/leaderboard")) == (200, 200)
        assert status("/api/examples", Host="evil.example", **bearer) == 403
