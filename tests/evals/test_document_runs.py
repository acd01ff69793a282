"""Documents and images through whole runs: the agent, the judge, the record and its pages."""

import base64
import json
import re
import shlex

import pytest
from support.models.server import Reply
from support.samples.documents import picture, word, workbook
from support.serving import Served
from support.shipping import PATH, require_tool
from support.user import brief_of, cases, is_judging, verdicts

from skill_eval.agents.protocol import Image
from skill_eval.agents.providers.chat import Chat, Illustrated

SHELL = "--allow-shell", "--no-sandbox"
SECRET = "ghp_" + "Zq7Lm2Xw9Rt4Bv6Nk8Hc3Jd5Fg1Ps0YaUe4T"
NO_VISION = Reply("image input is not supported", status=500)


def images_in(request):
    return re.findall(r'"(?:data:image/png;base64,)?(iVBOR[^"]+)"', json.dumps(request.body))


def making(files, judge):
    """A model that writes the files, and judges by `judge`."""
    steps = (
        f"echo {base64.b64encode(data).decode()} | base64 -d > {shlex.quote(name)}"
        for name, data in files.items()
    )
    calls = [("Bash", {"command": step}) for step in steps]

    def script(request):
        if is_judging(request):
            return judge(request)
        return "Done." if request.tool_results else Reply(calls=calls)

    return script


def test_documents_are_checked_judged_masked_kept_linked_and_graded_again(user, server):
    files = {
        "dues é.xlsx": workbook(["Dover", 12]),
        "keys.xlsx": workbook(["Calais", SECRET]),
        "chart.png": picture(),
        "page.html": b"<script>document.title = 1</script>",
        "data.bin": b"\0\1\2\3" * 9,
    }
    server.script = making(files, lambda request: verdicts(request, True, evidence="A1: Dover"))
    skill = user.skill(cases(1, 'file "dues*.xlsx" contains "Dover"', "Lists the ports"))
    code, result = user.json("functional", skill, *SHELL, PATH=PATH)
    assert (code, result["runs"][0]["with_skill"]["pass_rate"]) == (0, 1)
    (record,) = user.records()
    assert files["keys.xlsx"] not in [each.read_bytes() for each in (record / "files").iterdir()]

    user.skill(cases(1, "Names Calais"))
    assert user.json("regrade", "latest")[0] == 0
    judged = list(filter(is_judging, server.requests))
    assert len(judged) == 4
    for request in judged:
        assert "A1: Calais | B1: ghp_****" in brief_of(request)["answer"]
        assert "broken" not in brief_of(request)["answer"]
        assert len(images_in(request)) == 1

    page = user.run("runs", "latest", "--format", "html", agent=None).stdout
    links = {name: url for url, name in re.findall(r'href="([^"]+)" download="([^"]+)"', page)}
    assert links.pop("data.bin").startswith("file://")
    start = "data:application/octet-stream;base64,"
    held = {name: base64.b64decode(url.removeprefix(start)) for name, url in links.items()}
    assert b"ghp_****" in held.pop("keys.xlsx.txt")
    assert held.pop("dues &#233;.xlsx") == files["dues é.xlsx"]
    assert held == {name: files[name] for name in ("chart.png", "page.html")}

    with Served(user.folder) as site:
        urls = re.findall(r'href="([^"]+/files/[^"]+)"', site.get(f"/runs/{record.name}").text)
        served = {x.headers["Content-Disposition"]: x for x in map(site.get, urls)}
        assert site.get(f"/runs/{record.name}/files/run.json/a").status == 404
    assert served["attachment; filename*=UTF-8''dues%20%C3%A9.xlsx"].body == files["dues é.xlsx"]
    html = served["attachment; filename*=UTF-8''page.html"]
    assert html.headers["Content-Type"] == "application/octet-stream"


def with_inputs(user, files, *checks):
    (case,) = cases(1, *checks)
    given = {f"evals/{name}": data for name, data in files.items()}
    return user.skill([case | {"files": list(files)}], files=given)


@pytest.mark.parametrize("model", ["sonnet", "generic.m", "openai.gpt-5"])
def test_the_agent_reads_documents_and_sees_images(user, server, model):
    calls = [("Read", {"file_path": name}) for name in ("a.docx", "a.png")]
    calls.append(("Grep", {"pattern": "Slack"}))
    server.script = lambda request: "AHOY" if request.tool_results else Reply(calls=calls)
    skill = with_inputs(user, {"a.docx": word("Slack water"), "a.png": picture()})
    assert user.json("functional", skill, "-m", model)[0] == 0
    last = server.requests[-1]
    assert last.tool_results == [
        "[Body]\nSlack water",
        "[PNG image, 40 x 30 pixels]",
        "a.docx:2:Slack water",
    ]
    assert len(images_in(last)) == 1


def test_an_agent_that_cannot_see_is_told_so_and_goes_on(user, server):
    def script(request):
        if images_in(request):
            return NO_VISION
        is_told = "cannot be shown to this model" in request.prompt
        return "AHOY" if is_told else Reply(calls=[("Read", {"file_path": "a.png"})])

    server.script = script
    code, result = user.json("functional", with_inputs(user, {"a.png": picture()}))
    assert (code, result["runs"][0]["with_skill"]["pass_rate"]) == (0, 1)


def test_claude_judges_an_image_and_need_not_quote_it(user, server):
    require_tool("claude")

    def judge(request):
        return verdicts(request, len(images_in(request)) == 1, evidence="All red", source="image")

    server.script = making({"chart.png": picture()}, judge)
    login = {"ANTHROPIC_API_KEY": "", "CLAUDE_CODE_OAUTH_TOKEN": "dummy-token-for-tests"}
    args = "functional", user.skill(cases(1, "The chart is red")), *SHELL
    code, result = user.json(*args, agent="claude", PATH=PATH, **login)
    assert (code, result["runs"][0]["with_skill"]["pass_rate"]) == (0, 1)
    assert "In an image: All red." in json.dumps(result)
    assert all("claude" in request.headers["user-agent"] for request in server.requests)


@pytest.mark.parametrize(
    ("can_see", "said", "error"),
    [
        (False, {"source": "text"}, None),
        (False, {"source": "unseen"}, "--judge-model that can see"),
        (False, {"source": "image", "evidence": "All red"}, "is not in the answer"),
        (True, {"source": "text", "evidence": "All red"}, "is not in the answer"),
    ],
)
def test_a_judge_may_not_guess_at_an_image(user, server, can_see, said, error):
    def judge(request):
        if images_in(request) and not can_see:
            return NO_VISION
        assert can_see or "You have NOT seen 1 image" in request.prompt
        return verdicts(request, True, **said)

    server.script = making({"chart.png": picture()}, judge)
    skill = user.skill(cases(1, "The chart is red"))
    code, result = user.json("functional", skill, *SHELL, PATH=PATH)
    assert code == (2 if error else 0)
    assert not error or error in result["errors"][0]["message"]


def test_images_count_in_the_worst_case_by_their_tokens_and_not_their_bytes():
    shown = Illustrated("Hi", (Image("image/png", "A" * 10**6),) * 2, 5000)
    plain, illustrated = (Chat("", 1, history=[each]).most_tokens for each in ("Hi", shown))
    assert illustrated - plain == 10_000


def test_the_missing_extra_is_named_before_anything_is_paid_for(user, server, tmp_path_factory):
    hiding = tmp_path_factory.mktemp("hiding")
    (hiding / "sitecustomize.py").write_text("import sys; sys.modules['pypdfium2'] = None")
    (case,) = cases(1, 'file "out.xlsx" does not contain "TODO"')
    skill = user.skill([case | {"should_trigger": True}])
    done = user.run("functional", skill, PYTHONPATH=str(hiding))
    assert (done.returncode, server.requests) == (2, [])
    assert "skill-eval[documents]" in done.stderr
    assert user.run("trigger", skill, "--dry-run", PYTHONPATH=str(hiding)).returncode == 0
