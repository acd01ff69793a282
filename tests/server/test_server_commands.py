"""`keys`, `publish`, `leaderboard`, the ways in which `serve` refuses to start, and the schema."""

import json
import re
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from support.benchmarking import add_tests, models, tides_skill  # noqa: F401
from support.improving import RULE, Team, harbour_skill, run_in_process
from support.machine import ROOT, clean_environment
from support.serving import Served, payload, unique

from skill_eval.base.errors import SkillEvalError
from skill_eval.server.leaderboard import board
from skill_eval.server.leaderboard.database import MIGRATIONS, Database
from skill_eval.server.leaderboard.keys import list_keys
from skill_eval.server.leaderboard.submission import read_submission
from skill_eval.store.markers import MARKER

pytestmark = [pytest.mark.xdist_group("commands"), pytest.mark.usefixtures("model_environment")]

SAMPLE = ROOT / "tests/data/server/leaderboard-v1.sql"
SAMPLE_KEY = "a key for the sample"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("board"), "--leaderboard-only") as served:
        yield served


@pytest.fixture
def result_file(tmp_path):
    (tmp_path / "result.json").write_text(json.dumps(payload(unique())))
    return tmp_path / "result.json"


@pytest.fixture
def stranger():
    """A loopback server that is no leaderboard. Set `reply`, and read `seen`."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            server.seen.append(self.path)
            status, body = server.reply
            self.send_response(status)
            self.send_header("Location", f"{server.url}/moved")
            self.end_headers()
            self.wfile.write(body.encode())

        def do_GET(self):
            self.do_POST()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def output(*args):
    done = run_in_process(*args)
    assert done.exit_code == 0, done.output
    return done.stdout


def failure(*args):
    with pytest.raises(SkillEvalError) as raised:
        run_in_process(*args)
    return str(raised.value)


def test_keys_are_stored_hashed_and_a_revoked_one_stops_at_once(site):
    db = ("--db", site.database)
    made = json.loads(output("keys", "create", "ci bot", "--format", "json", *db))
    second, third = (output("keys", "create", "ci bot", *db).strip() for _ in range(2))
    assert site.publish(made["key"], payload(name := unique())).status == 200
    stored = b"".join(path.read_bytes() for path in site.database.parent.iterdir())
    assert made["key"][-24:].encode() not in stored
    assert site.database.stat().st_mode & 0o077 == 0

    assert output("keys", "revoke", made["id"], *db) == f"Revoked key {made['id']} of ci bot.\n"
    site.publish(made["key"], payload()).refuses(401, "revoked")
    assert site.publish(second, payload()).status == 200
    listed = output("keys", "list", *db)
    assert (listed.count("ci bot"), listed.count("revoked"), second in listed) == (3, 1, False)
    output("keys", "revoke", second, *db)
    assert [site.publish(key, payload()).status for key in (second, third)] == [401, 200]
    output("keys", "revoke", "CI bot", *db)
    assert site.publish(third, payload()).status == 401
    assert site.get(f"/api/skill/{name}").status == 200


def test_the_owner_removes_a_submitter_s_results(site):
    name, db, keys = unique(), ("--db", site.database), [site.key("Spam"), site.key()]
    for key, skill in ((keys[0], name), (keys[0], unique()), (keys[1], name)):
        receipt = site.publish(key, payload(skill, 1)).json
    assert "a submitter's NAME" in failure("keys", "revoke", keys[0], "--remove-results", *db)
    assert site.publish(keys[0], payload(name)).status == 200
    assert output("keys", "revoke", "spam", "--remove-results", *db).endswith("d 3 results.\n")
    assert "Spam" not in site.get("/api/leaderboard").text
    assert site.get(f"/api/skill/{name}").json["resultId"] == receipt["resultId"]


def test_keys_explains_its_refusals(tmp_path):
    assert "does not exist" in failure("keys", "list")
    assert not (tmp_path / ".skill-eval").exists()
    for name in ("", "аna", "ana ", "a\n", "a  b", "x" * 65):
        assert "A submitter's name" in failure("keys", "create", name)
    assert "No key has that id" in failure("keys", "revoke", "nobody")


def test_a_real_benchmark_is_published_and_ranked(site, server, make_skill, monkeypatch, tmp_path):
    server.script = Team()
    skill = harbour_skill(make_skill, cases=3, body=RULE)
    output("benchmark", skill, "--agent", "api", "-m", "haiku", "--runs", 1, "--output", "out")
    assert site.get("/api/skill/harbour-desk").status == 404  # never by itself

    monkeypatch.setenv("SKILLMARK_API_KEY", site.key("ana"))
    publish = "publish", "out/result.json", "--report", "out/report.md", "--endpoint"
    assert output(*publish, site.url).startswith("Published harbour-desk: it ranks 1.\n")
    assert "has this result already" in output(*publish, f"{site.url}/api/")
    result = json.loads((tmp_path / "out/result.json").read_text())
    posted_as_it_is = site.publish(site.key("ana"), result).json
    assert posted_as_it_is["duplicate"]
    stored = f"/api/result/{posted_as_it_is['resultId']}"
    assert result.items() <= site.get(stored).json.items()
    assert site.get(f"{stored}/report").text == (tmp_path / "out/report.md").read_text()

    monkeypatch.setenv("SKILL_EVAL_ENDPOINT", site.url)
    head, first, *_, last = output("leaderboard", "--limit", 1).splitlines()
    low = f"{result['interval']['low']:.0f}"
    assert first.split() == f"1 harbour-desk ana haiku 70.0 100% ({low} to 100) n/a n/a 3 A".split()
    assert head.split()[:2] == ["#", "Skill"]
    assert "self-reported" in last
    assert output("leaderboard", "harbour-desk").startswith("harbour-desk by ana\nRank 1,")
    assert json.loads(output("leaderboard", "harbour-desk", "--format", "json"))["agent"] == "api"
    assert "No skill named" in failure("leaderboard", "harbour-desk", "--submitter", "ben")


@pytest.fixture
def publisher(site, monkeypatch):
    monkeypatch.setenv("SKILL_EVAL_ENDPOINT", site.url)
    monkeypatch.setenv("SKILL_EVAL_API_KEY", site.key(name := unique()))
    return name


def reports_by_model(site, skill, submitter):
    history = site.get(f"/api/skill/{skill}?submitter={submitter}").json["history"]
    return {e["model"]: site.get(f"/api/result/{e['resultId']}/report").text for e in history}


def test_a_folder_gives_each_finished_model_with_its_report(site, tides, publisher, tmp_path):
    run = "benchmark", add_tests(tides, "cause"), "--agent", "api", "--runs", 1, "-o", "out"
    run_in_process(*run, *models("good", "weak", "gone"))
    earlier = payload("tides", model="earlier")
    (tmp_path / "out/result.json").write_text(json.dumps(earlier))

    refused = failure("publish", "out", "--api-key", "wrong-key")
    assert re.search(r"HTTP 401.*\nNot published: .*generic.good.*generic.weak", refused)
    done = run_in_process("publish", "out")
    assert (done.exit_code, done.stdout.count("now, with its report")) == (2, 2)
    assert "generic.gone/result.json cannot be published" in done.stderr
    assert "only if you name them: out/result.json" in done.stderr
    assert reports_by_model(site, "tides", publisher) == {
        name: (tmp_path / "out" / name / "report.md").read_text()
        for name in ("generic.good", "generic.weak")
    }

    altered = tmp_path / "out/generic.good/result.json"
    altered.write_text(altered.read_text().replace('"model": "generic.good"', '"model": "other"'))
    done = run_in_process("publish", "out", "--format", "json")
    assert [each["duplicate"] for each in json.loads(done.stdout)] == [True]
    assert "HTTP 409" in done.stderr
    assert "holds no result.json" in failure("publish", ".")


def test_a_folder_gives_each_agent_s_results(site, publisher, tmp_path):
    for place, agent, day in (
        ("api/haiku", "api", 2),
        ("api/opus", "api", 2),
        ("api/earlier", "api", 1),
        ("codex", "codex", 3),
        ("earlier", "claude", 1),
    ):
        (folder := tmp_path / "out" / place).mkdir(parents=True)
        result = payload(model=folder.name, agent=agent, timestamp=f"2026-03-0{day}T00:00:00Z")
        (folder / "result.json").write_text(json.dumps({"format_version": 1, **result}))
        (folder / "report.md").write_text(place)
    (tmp_path / "out/by-agent.md").write_text(f"{MARKER}\n# Benchmark of tides")
    output("publish", "out")
    found = reports_by_model(site, "tides", publisher)
    assert found == {"haiku": "api/haiku", "opus": "api/opus", "codex": "codex"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_report_is_added_later_however_it_was_saved(site, publisher, tmp_path, encoding):
    (tmp_path / "result.json").write_text(json.dumps(payload()), encoding)
    (tmp_path / "report.md").write_text("")
    assert "now, with no report" in output("publish", "result.json")
    assert "report.md is empty" in failure("publish", "result.json", "--report", "report.md")
    (tmp_path / "report.md").write_text("# Marée\n", encoding, newline="\r\n")
    assert "this report now" in output("publish", "result.json", "--report", "report.md")
    assert reports_by_model(site, "tides", publisher) == {"haiku": "# Marée\n"}
    assert json.loads(output("publish", ".", "--format", "json"))["attached"] == []


def test_any_result_is_found_and_withdrawn_from_the_terminal(site, publisher):
    name, key = unique(), site.key(publisher)
    ids = [site.publish(key, payload(name, 30 - n)).json["resultId"][:8] for n in range(22)]
    latest, oldest = (output("leaderboard", name, "--offset", offset) for offset in (0, 20))
    assert f"in result {ids[0]}." in latest
    assert "1 to 20 of 22 results. For the next, add --offset 20." in latest
    assert re.findall(r"(?m)^\w{8}(?=  )", oldest) == [ids[1], ids[0]]
    assert "past the end, at 22 results" in output("leaderboard", name, "--offset", 22)

    assert "who published it" in failure("withdraw", ids[0], "--api-key", site.key())
    assert "No result has this id" in failure("withdraw", ids[0][:7])
    assert output("withdraw", ids[0]) == f"Withdrew result {ids[0]}.\n"
    _, row, _, extent, _ = output("leaderboard", "--search", name.upper()).splitlines()
    assert row.split()[:2] == [str(site.get(f"/api/skill/{name}").json["rank"]), name]
    assert ("29%" in row, extent) == (True, "1 to 1 of 1 matching skill.")
    assert "No skill matches" in output("leaderboard", "--search", unique())


def test_the_start_of_two_ids_withdraws_neither(tmp_path):
    alike = SAMPLE.read_text().replace("26f8d9ef", "abe890e5")
    database = Database(sql(tmp_path / "old.db", alike))
    with pytest.raises(SkillEvalError, match="Several results"):
        board.withdraw(database, SAMPLE_KEY, "abe890e5")
    assert board.skill(database, "tides", "ana")["resultCount"] == 2


def test_publish_explains_its_refusals(site, result_file, tmp_path):
    def refusal(*flags, path=result_file):
        return failure("publish", path, "--endpoint", site.url, "--api-key", "wrong-key", *flags)

    assert "Missing option '--endpoint'" in run_in_process("publish", result_file).output
    assert "needs a key" in refusal("--api-key", " ")
    assert "HTTP 401: This key is not known" in refusal()
    assert "no key has" in refusal("--api-key", "a\nb")
    for endpoint in ("127.0.0.1", "file:///tmp", "http://me:pw@127.0.0.1", "http://127.0.0.1:x"):
        assert "--endpoint must be an address" in refusal("--endpoint", endpoint)
    for content, cause in (("{", "is not JSON"), (json.dumps(payload(status="error")), "no score")):
        (tmp_path / "bad.json").write_text(content)
        assert cause in refusal(path="bad.json")


def test_a_key_follows_no_redirect_and_is_never_printed(stranger, result_file):
    publish = "publish", result_file, "--endpoint", stranger.url, "--api-key", "the-secret"
    replies = {
        **{(status, ""): "redirects are never followed" for status in (301, 302, 303, 307, 308)},
        (200, "<html>"): "did not answer as a leaderboard does (HTTP 200)",
        (200, '{"success": false}'): "did not answer as a leaderboard does",
        (500, '{"error": "the-secret is odd"}'): "HTTP 500: [key] is odd",
    }
    for stranger.reply, cause in replies.items():
        assert cause in failure(*publish)
    assert stranger.seen == ["/api/results"] * len(replies)
    stranger.shutdown()
    stranger.server_close()
    assert "Cannot reach" in failure(*publish)


def test_plain_http_off_loopback_warns(site, stranger, result_file, monkeypatch):
    monkeypatch.setenv("http_proxy", stranger.url)  # so that nothing leaves this machine
    stranger.reply = 200, '{"success": true}'
    publish = "publish", result_file, "--api-key", site.key(), "--endpoint"
    assert "plain HTTP" in run_in_process(*publish, "http://skills.invalid").stderr
    assert run_in_process(*publish, site.url).stderr == ""
    assert stranger.seen == ["http://skills.invalid/api/results"]


def test_a_leaderboard_cannot_act_on_the_terminal(stranger):
    stranger.reply = 200, json.dumps({"entries": [{"skillName": "a\x1b[2Jb"}]})
    assert "a<U+001B>[2Jb" in output("leaderboard", "--endpoint", stranger.url)


def test_without_the_extra_only_serve_fails(site, result_file, tmp_path):
    script = """
import sys
sys.modules.update(dict.fromkeys("fastapi starlette uvicorn jinja2 python_multipart".split()))
from skill_eval.cli.main import main, run
main(["keys", "create", "ana"], standalone_mode=False)
main(["publish", "result.json"], standalone_mode=False)
main(["leaderboard"], standalone_mode=False)
run()
"""
    given = {"SKILL_EVAL_ENDPOINT": site.url, "SKILL_EVAL_API_KEY": site.key()}
    done = subprocess.run(
        [sys.executable, "-c", script, "serve"],
        env={**clean_environment(tmp_path), **given},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "Published" in done.stdout) == (2, True)
    assert "self-reported" in done.stdout
    assert done.stderr.endswith("Run `pip install 'skill-eval[server]'`.\n")


def test_serve_explains_why_it_cannot_start(site, monkeypatch, tmp_path):
    assert "Address already in use" in failure("serve", "--port", site.port)
    assert "cannot have a path" in failure("serve", "--public-url", "https://a.example/skills")
    (tmp_path / "notes.txt").write_text("These notes are no database.\n" * 9)
    assert "not a database" in failure("serve", "--port", 0, "--db", "notes.txt")
    assert (tmp_path / "notes.txt").read_text() == "These notes are no database.\n" * 9
    monkeypatch.setenv("SKILL_EVAL_ACCESS_TOKEN", "short")
    assert "16 or more" in failure("serve", "--port", 0)


def sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    return str(path)


def schema(path):
    with Database(path).reading() as connection:
        return sorted(
            str(tuple(row)) for row in connection.execute("SELECT name, sql FROM sqlite_master")
        )


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_a_database_of_any_version_still_works(tmp_path, version):
    sample = SAMPLE.with_name(f"leaderboard-v{version}.sql")
    database = Database(sql(tmp_path / "old.db", sample.read_text()))
    assert schema(database.path) == schema(str(tmp_path / "new.db"))
    entries = board.ranking(database, 20, 0)["entries"]
    assert [(e["submitter"], e["compositeScore"]) for e in entries] == [("ana", 84), ("ben", 35)]
    assert board.ranking(database, 20, 0, "TIDES ben haiku")["entries"] == entries[1:]
    assert board.attachment(database, entries[0]["resultId"], "reportMarkdown") == "# Report"
    assert [bool(key.revoked_at) for key in list_keys(database)] == [False, True]
    board.publish(database, SAMPLE_KEY, read_submission(payload("tides", 10)))
    assert len(board.skill(database, "tides", "ana")["history"]) == 3
    board.withdraw(database, SAMPLE_KEY, entries[0]["resultId"])
    assert len(board.skill(database, "tides", "ana")["history"]) == 2


def test_migrations_apply_once_and_whole_and_a_newer_database_is_refused(tmp_path):
    path = sql(tmp_path / "old.db", SAMPLE.read_text())
    before, adding = schema(path), ["ALTER TABLE keys ADD note", "UPDATE keys SET note = 'old'"]
    with pytest.raises(SkillEvalError, match="no such table"):
        Database(path, (*MIGRATIONS, adding, ["DROP TABLE absent"]))
    assert schema(path) == before
    for _ in range(2):
        with Database(path, (*MIGRATIONS, adding)).reading() as connection:
            assert [row["note"] for row in connection.execute("SELECT * FROM keys")] == ["old"] * 2
    newer = (tmp_path / "old.db").read_bytes()
    assert f"version {len(MIGRATIONS) + 1}, and this" in failure("keys", "list", "--db", path)
    assert (tmp_path / "old.db").read_bytes() == newer


def test_another_program_s_database_is_left_alone(tmp_path):
    sql(path := tmp_path / "boats.db", "CREATE TABLE boats (name)")
    before = path.read_bytes()
    assert "another program" in failure("keys", "create", "ana", "--db", path)
    assert path.read_bytes() == before
