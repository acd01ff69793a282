"""The part of the Python API that calls models."""

import asyncio
import subprocess
import sys

import pytest
from support.improving import BODY, RULE, UNSAFE, Team, contents, harbour_skill
from support.models.server import Reply
from support.shipping import code_blocks

import skill_eval
from skill_eval import SkillEvalError

pytestmark = pytest.mark.usefixtures("model_environment")


def test_documented_examples(server, capsys):
    server.script = Team()
    for example in code_blocks("docs/python.md", "python")[1:3]:
        exec(example, {})
    printed = capsys.readouterr()
    assert printed.out.splitlines()[:4] == [
        "generated: no_proven_gain",
        "optimized: proven_gain",
        "by 52% or more, in better/harbour-desk",
        "0% with the skill, 0% without",
    ]
    assert (printed.out.endswith(f"{BODY}\n\n{RULE}\n\n"), printed.err) == (True, "")


def test_naming_the_functions_loads_nothing_heavy():
    program = (
        "import sys, skill_eval; assert 'skill_eval.async_api' not in sys.modules\n"
        "from skill_eval import *; assert not {'asyncio', 'pydantic'} & set(sys.modules)\n"
        "assert not hasattr(skill_eval, 'Options'); print(optimize_skill.__name__)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("optimize_skill\n", "")


def test_calls_run_side_by_side_and_leave_the_skill_alone(server, make_skill):
    server.script, skill = Team(), harbour_skill(make_skill, cases=3)
    before = contents(skill)

    async def both():
        return await asyncio.gather(
            skill_eval.optimize_skill(skill, cases=3), skill_eval.evaluate_skill(skill)
        )

    better, measured = asyncio.run(both())
    assert (RULE in better.text, better.path, better.error) == (True, None, None)
    assert (measured.passed, len(measured.failures)) == (False, 3)
    assert contents(skill) == before


@pytest.mark.parametrize("name", ["evaluate_skill", "optimize_skill", "generate_tests"])
def test_a_bad_key_is_an_error_and_no_result(server, make_skill, name):
    server.script = lambda _: Reply("invalid key", status=401)
    with pytest.raises(SkillEvalError, match="invalid key"):
        asyncio.run(getattr(skill_eval, name)(harbour_skill(make_skill, cases=3)))


def test_an_unsafe_refinement_is_not_returned(server, make_skill):
    server.script = Team([UNSAFE])
    with pytest.raises(SkillEvalError, match="SEC-004"):
        asyncio.run(skill_eval.refine_skill(harbour_skill(make_skill), "It does not sign."))


def test_an_unknown_keyword_is_refused():
    with pytest.raises(TypeError, match="allow_shell"):
        asyncio.run(skill_eval.generate_skill("Answer", allow_shell=True))


@pytest.mark.parametrize(
    ("name", "given", "message"),
    [
        ("optimize_skill", {"evals": {"evals": []}}, "`evals` is of type dict, .* a path or None"),
        ("optimize_skill", {"target": "90%"}, "`target` is of type str, but should be a number"),
        ("evaluate_skill", {"runs": 1.5}, "`runs` is of type float, but should be a whole number"),
        ("generate_tests", {"api_key": b"sesame"}, "`api_key` is of type bytes, but"),
        ("generate_skill", {"examples": [("Q", "A")]}, "`examples` .* should be a list of strings"),
        ("refine_skill", {"failures": None}, "`failures` is None"),
    ],
)
def test_a_wrong_argument_is_named_before_any_call(server, make_skill, name, given, message):
    with pytest.raises(skill_eval.ConfigError, match=message):
        asyncio.run(getattr(skill_eval, name)(str(make_skill()), **given))
    assert server.requests == []
