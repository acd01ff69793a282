"""A rounded figure never contradicts the grade, gate or verdict that goes with it."""

import pytest
from support.benchmarking import add_evals, benchmark, tides_skill  # noqa: F401
from support.improving import run_in_process
from support.user import cases

from skill_eval.audit.results.result import grade_for
from skill_eval.base.wording import figure
from skill_eval.render.backends import markdown
from skill_eval.render.figures import percent, points
from skill_eval.render.leaderboard import badge, share
from skill_eval.render.runs.benchmark import blocks


def test_every_pass_rate_reads_as_its_own_grade():
    for value in (hundredths / 100 for hundredths in range(5900, 10001)):
        for shown in (share(value), percent(value / 100)):
            assert grade_for(float(shown[:-1])) == grade_for(value), shown
            assert (shown == "100%") == (value == 100)
    assert "B · 89.96%" in badge(89.96, None)


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        (percent(2 / 3), "67%"),
        (percent(2 / 3, 0.67), "66.7%"),
        (percent(2 / 3, 0.667), "66.67%"),
        (percent(0.1 + 0.7), "80%"),  # which is a hair under 0.8
        (figure(8.3, 8), "8.3"),
        (points(0.003), "+0.3"),  # the end of an interval that excludes zero
        (points(0.704), "+70"),  # a lift has no grade
        (points(-0.046), "-4.6"),
        (points(-1e-12), "+0"),
    ],
)
def test_a_figure_gains_decimals_only_at_a_mark(shown, expected):
    assert shown == expected


@pytest.mark.usefixtures("model_environment")
def test_a_mark_that_the_user_set_is_not_rounded_over(user):
    skill = user.skill(cases(1, "contains AHOY", "contains noon", "contains dusk"))
    flags = "--agent", "api", "--min-pass-rate", "67%", "--max-reruns", 0
    text = run_in_process("functional", skill, *flags).stdout
    assert "FAILED: 66.7% with the skill, 33% without (67% is needed)" in text
    assert "Pass rate   66.7% (" in text


@pytest.mark.usefixtures("model_environment")
def test_nor_is_a_benchmark_s(tides, server):
    server.script = lambda request: "No." if "Case 0" in request.prompt else "The moon."
    result = benchmark(add_evals(tides, 3), "good", has_control=False, pass_mark=67, agent="api")
    text = markdown.draw(blocks(result, result.models))
    assert "| with skill | 66.7% (" in text
    assert "under the mark of 67: success rate 66.7." in text
