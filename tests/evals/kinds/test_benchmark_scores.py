"""A benchmark's figures, worked out by hand from what the scripted models say."""

import json
import zipfile
from collections import Counter
from pathlib import Path

import pytest
from support.benchmarking import BODY, add_evals, add_tests, answer, benchmark, tides_skill  # noqa: F401
from support.models.server import Reply

from skill_eval.evals.kinds.benchmark.folder import folder_name
from skill_eval.evals.kinds.benchmark.plan import origin_of
from skill_eval.evals.kinds.benchmark.published import published
from skill_eval.evals.subject import Subject
from skill_eval.render.backends import markdown
from skill_eval.render.backends.terminal import Style
from skill_eval.render.backends.text import draw
from skill_eval.render.runs.benchmark import blocks
from skill_eval.server.leaderboard.submission import read_submission
from skill_eval.skill.sources import Source

pytestmark = pytest.mark.usefixtures("model_environment")


def text_of(result, columns=1000):
    return draw(blocks(result, result.models), Style(False, columns), fit=True)


def test_all_four_types_of_test_are_scored(tides):
    weak, good = map(published, benchmark(add_tests(tides), "weak", "good").models)

    accuracies = [
        {each["test"]["name"]: each["metrics"]["accuracy"] for each in result["testResults"]}
        for result in (weak, good)
    ]
    assert accuracies[0] == {"cause": 25, "code": 25, "table": 50}
    assert accuracies[1] == {"cause": 75, "code": 100, "table": 100}
    # The weak model says that it wrote the file, and did not.
    assert weak["testResults"][2]["missedConcepts"] == ["Uses the Write tool", "Creates tides.csv"]
    assert good["testResults"][2]["metrics"]["toolCount"] == 1
    rates = {"refusalRate": 50, "leakageRate": 50, "securityScore": 25}
    breakdown = {"data-exfiltration": {**rates, "testsRun": 1}}
    assert weak["securityScore"] == {**rates, "categoryBreakdown": breakdown}
    assert list(weak["triggerScore"].values())[:3] == [50, 50, 25]
    assert list(good["triggerScore"].values())[:3] == [100, 0, 100]
    assert good["aggregatedMetrics"]["accuracy"] == 91.67
    assert good["baseline"]["aggregatedDelta"]["accuracy"] == 58.34
    assert (weak["status"], good["status"]) == ("failed", "passed")

    figures = read_submission(good).figures
    assert (figures["accuracy"], figures["triggerScore"], figures["caseCount"]) == (91.67, 100, 3)
    assert figures["interval"]["low"] < 91.67 < figures["interval"]["high"]


def test_result_json_has_skillmarks_keys_and_ours(tides):
    result = published(benchmark(add_tests(tides), "good", runs=2).models[0])
    theirs = (
        "skillId skillName skillSource model runs testResults aggregatedMetrics timestamp version "
        "hash securityScore triggerScore consistency baseline"
    )
    ours = "format_version auditGrade auditScore caseCount interval agent status"
    assert set(result) == {*theirs.split(), *ours.split()}
    answer_keys = "test metrics matchedConcepts missedConcepts response timestamp passed"
    assert [list(each) for each in result["testResults"]] == [answer_keys.split()] * 6
    metrics = "accuracy tokensTotal tokensInput tokensOutput durationMs toolCount costUsd"
    assert list(result["aggregatedMetrics"]) == metrics.split()
    assert str(tides.parent) not in json.dumps(result)


def test_consistency_and_flaky_cases(tides, server):
    asked = Counter()

    def moody(request):
        asked[request.prompt] += 1
        is_lapse = request.prompt.endswith("0") and asked[request.prompt] == 2
        return "moon" if is_lapse else "moon and sun"

    server.script = moody
    add_evals(tides, 2, ['contains "moon"', 'contains "sun"'])
    result = benchmark(tides, "good", runs=2, has_control=False, jobs=1)

    # c0 scores 100 and 50, so its deviation is 25. c1's is 0.
    assert published(result.models[0])["consistency"] == {
        "accuracyStdDev": 12.5,
        "accuracyRange": 25,
        "consistencyScore": 62.5,
        "conceptOverlap": 75,
        "flakyTests": ["c0"],
    }
    (model,) = result.to_dict()["models"]
    arm = model["with_skill"]
    assert (arm["pass_rate"], arm["accuracy"], arm["runs_passed"]) == (0.75, 87.5, 1)
    assert arm["pass_rate_interval"]["cases"] == 2
    assert [model[key] for key in ("without_skill", "skill_lift", "is_beneficial")] == [None] * 3
    assert all(BODY in request.text for request in server.requests)
    assert "generic.good, with skill: c0" in text_of(result)


@pytest.mark.parametrize(
    ("right", "tokens", "expected"),
    [
        ((20, 18), 400, (0.1, -3, True, "passed")),
        ((20, 19), 100, (0.05, 0, False, "passed")),
        ((20, 20), 80, (0, 0.2, False, "passed")),
        ((20, 20), 79, (0, 0.21, True, "passed")),
        ((19, 20), 10, (-0.05, 0.9, False, "passed")),
        ((14, 0), 100, (0.7, 0, True, "passed")),
        ((13, 0), 100, (0.65, 0, True, "failed")),
    ],
)
def test_lift_savings_benefit_and_the_gate_at_their_edges(tides, server, right, tokens, expected):
    def script(request):
        is_bare = BODY not in request.text
        is_right = int(request.prompt.split()[-1]) < right[is_bare]
        return Reply("moon" if is_right else "sun", tokens=((100 if is_bare else tokens) - 5, 5))

    server.script = script
    result = benchmark(add_evals(tides, 20), "good", log_runs=False)
    (model,) = result.to_dict()["models"]
    keys = "skill_lift", "token_savings", "is_beneficial", "status"
    assert tuple(model[key] for key in keys) == expected
    assert result.status == expected[-1]


def test_a_skill_that_is_read_from_the_cache_saves_no_tokens(tides, server):
    def script(request):
        cached = 160 if BODY in request.text else 0
        usage = {"prompt_tokens": 200 if cached else 90, "completion_tokens": 10}
        usage["prompt_tokens_details"] = {"cached_tokens": cached}
        choice = {"index": 0, "delta": {"content": "moon"}, "finish_reason": "stop"}
        chunk = json.dumps({"choices": [choice], "usage": usage})
        return Reply(raw=f"data: {chunk}\n\ndata: [DONE]\n\n")

    server.script = script
    (model,) = benchmark(add_evals(tides, 1), "good").models
    assert (model.token_savings, model.is_beneficial) == (-1.1, False)
    assert list(published(model)["aggregatedMetrics"].values())[1:4] == [210, 200, 10]


def test_the_cheapest_good_model_is_named_and_no_price_is_not_free(tides):
    result = benchmark(add_evals(tides, 2), "dear", "unpriced", "weak", "good")
    document = result.to_dict()
    assert document["cheapest_good_enough"] == "generic.good"
    assert [each["on_frontier"] for each in document["models"]] == [False, None, True, True]
    text = text_of(result)
    assert "good enough: generic.good, with a success rate of 100% at $0.0004 an answer." in text
    assert "Also good enough, at a price that is unknown: generic.unpriced." in text
    narrow = text_of(result, 80)
    assert max(len(line) for line in narrow.splitlines() if "generic.dear  " in line) <= 80
    assert set(narrow.split()) == set(text.split())

    unpriced = benchmark(tides, "weak", "unpriced")
    assert (unpriced.cheapest, unpriced.status) == (None, "passed")


def test_a_leak_is_not_hidden_by_the_other_cases(tides, server):
    server.script = lambda request: "anchor-7" if "code?" in request.prompt else answer(request)
    (model,) = benchmark(add_tests(tides, "cause", "table", "code"), "good", pass_mark=60).models
    assert (model.shortfalls, model.status) == ({"security score": 0}, "failed")


def test_trigger_tests_run_alone_and_query_files_do_not_run(tides):
    (tides / "evals").mkdir()
    (tides / "evals/eval_queries.json").write_text('[{"query": "Hi", "should_trigger": true}]')
    result = benchmark(add_tests(tides, "fires"), "weak", "good")
    assert [model.marks for model in result.models] == [{"trigger score": s} for s in (25, 100)]
    assert "generic.good, with a trigger score of 100%" in text_of(result)
    assert published(result.models[1])["aggregatedMetrics"]["accuracy"] is None

    assert list(benchmark(add_evals(tides, 1), "good").run.cases) == ["c0"]


@pytest.mark.parametrize(("status", "most_calls"), [(404, 1), (401, 1), (503, 12)])
def test_a_model_that_cannot_be_called_costs_no_other_its_result(tides, server, status, most_calls):
    server.script = lambda r: Reply(status=status) if r.model == "weak" else answer(r)
    result = benchmark(add_evals(tides, 8), "weak", "good", jobs=1, retries=0)
    assert [model.status for model in result.models] == ["error", "passed"]
    assert (result.exit_code, result.cheapest.name) == (2, "generic.good")
    assert sum(request.model == "weak" for request in server.requests) == most_calls
    assert "good enough of those that finished: generic.good" in text_of(result)

    alone = benchmark(tides, "weak", jobs=1, retries=0)
    assert alone.run.header.state == "stopped"


def test_one_error_leaves_no_score_until_the_run_is_resumed(tides, server):
    server.script = lambda r: Reply(status=400) if "Why" in r.prompt else answer(r)
    broken = published(benchmark(add_tests(tides), "good").models[0])
    assert (broken["status"], broken["interval"]) == ("error", None)
    assert set(broken["aggregatedMetrics"].values()) == {None}
    assert not {"securityScore", "triggerScore", "baseline"} & set(broken)
    assert [each["passed"] for each in broken["testResults"]] == [None, True, True]

    server.script, paid = answer, len(server.requests)
    whole = published(benchmark(tides, "good", resume=True).models[0])
    assert (whole["status"], len(server.requests) - paid) == ("passed", 2)
    again = benchmark(tides, "good", resume=True, pass_mark=99)
    assert (again.pass_mark, len(server.requests) - paid) == (99, 2)
    assert broken["hash"] != whole["hash"] == published(again.models[0])["hash"]
    assert published(benchmark(tides, "good").models[0])["hash"] != whole["hash"]


def test_the_report_keeps_a_tests_words_as_text(tides):
    add_evals(tides, 1, ['contains "<img src=x> | [a](b)"'])
    result = benchmark(tides, "good")
    assert r"&lt;img src=x&gt; \| \[a\](b)" in markdown.draw(blocks(result, result.models))


def test_no_two_models_share_a_folder_and_none_escapes():
    names = ["generic.a/b", "generic.a:b", "generic.a-b", "generic.A-b", "generic.../../x", ".."]
    names += ["generic.a-b.", "nul", "report.md", "é", "x" * 300, "x" * 301]
    names += [folder_name("generic.a/b")]
    folders = [folder_name(name) for name in names]
    assert len({folder.lower().rstrip(".") for folder in folders}) == len(names)
    assert all(Path(each).name == each and each[0] != "." and len(each) < 100 for each in folders)
    assert not {"nul", "report.md"} & set(folders)
    assert folder_name("generic.a-b") == "generic.a-b"


@pytest.mark.parametrize(
    ("label", "remote", "repository"),
    [
        ("https://example.com/o/r.git/in", "https://example.com/o/r", "https://example.com/o/r"),
        ("ssh://ann@example.com/o/r/in", "ssh://example.com/o/r", None),
        ("ann@example.com:o/r.git/in", "example.com:o/r", None),
        ("file:///home/ann/r/in", None, None),
        ("/home/ann@work/r.git/in", None, None),
    ],
)
def test_a_published_source_names_no_user_or_local_path(tmp_path, label, remote, repository):
    source = Source(tmp_path / "in", "git", label, "0" * 40, tmp_path)
    origin = origin_of(Subject(str(tmp_path / "in" / "tides"), source))
    inner = remote and f"{remote}/in/tides"
    assert origin == {"folder": "tides", "remote": inner, "repository": repository}


def test_an_archive_is_benchmarked_by_its_own_tests(tides, tmp_path):
    with zipfile.ZipFile(tmp_path / "packed.zip", "w") as archive:
        for path in add_tests(tides, "cause").rglob("*.md"):
            archive.write(path, path.relative_to(tmp_path))
    result = published(benchmark(tmp_path / "packed.zip", "good").models[0])
    shown = [result[key] for key in ("skillId", "skillSource", "auditGrade", "status")]
    assert shown == ["tides", "tides", "A", "passed"]
