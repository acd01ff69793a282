"""Help, completion and usage errors, the same for every command."""

import json
import re
import shlex
import subprocess
import sys

import click
import pytest
from support.improving import run_in_process
from support.shipping import PATH, Shell
from support.user import cases

from skill_eval.cli.main import main

CONTEXT = click.Context(main)
COMMANDS = {name: main.get_command(CONTEXT, name) for name in main.list_commands(CONTEXT)}
LEAVES = {name: each for name, each in COMMANDS.items() if name != "keys"}
LEAVES |= {f"keys {name}": each for name, each in COMMANDS["keys"].commands.items()}
CONFIG = """\
audit: {custom_rules: [{code: TEAM-1, pattern: DRAFT}]}
models: {aliases: {local: generic.qwen3}}
"""


def test_help_lists_every_command_whole(cli):
    shown = cli("--help").stdout
    for name, command in COMMANDS.items():
        assert f"\n  {name} " in shown
        assert command.short_help in shown


@pytest.mark.parametrize("name", LEAVES)
def test_help_explains_every_flag_and_has_examples_that_parse(name):
    command, shown = LEAVES[name], run_in_process("help", *name.split()).stdout
    flags = [each for each in command.params if isinstance(each, click.Option)]
    assert [each.opts for each in flags if not each.help or each.opts[-1] not in shown] == []
    examples = re.findall(rf"^ +skill-eval {name}\b(.*)", shown, re.MULTILINE)
    assert examples
    for example in examples:
        command.make_context(name, shlex.split(example.partition(" > ")[0]))


def test_long_help_is_grouped():
    shown = run_in_process("optimize", "--help").stdout
    assert re.search(r"^Cost and limits:\n(  .*\n)*  --max-cost ", shown, re.MULTILINE)


@pytest.mark.parametrize(
    ("commands", "flags"),
    [
        ("functional trigger compare benchmark regrade optimize", "-t --evals --tests"),
        ("snapshot lifecycle", "--label --version"),
        ("list runs install-skill", "-d --dir"),
        ("init functional benchmark", "--generate-tests"),
        ("generate optimize", "--teacher-model"),
        ("generate optimize", "--eval-model"),
        ("generate optimize", "--max-rounds"),
    ],
)
def test_one_thing_has_the_same_names_everywhere(commands, flags):
    for name in commands.split():
        assert any(set(flags.split()) <= set(each.opts) for each in COMMANDS[name].params), name


@pytest.mark.parametrize(
    ("command", "key"),
    [
        ("list -d .", "name"),
        ("rules SEC-004", "code"),
        ("snapshot .", "score"),
        ("lifecycle .", "status"),
        ("regression .", "passed"),
    ],
)
def test_a_report_can_go_to_a_file(make_skill, model_environment, tmp_path, command, key):
    run_in_process("snapshot", make_skill())
    done = run_in_process(*command.split(), "--format", "json", "-o", "out/a.json")
    assert (done.exit_code, done.output) == (0, "")
    assert key in json.loads((tmp_path / "out/a.json").read_text())[0]


def test_diff_takes_the_selection_of_audit(make_skill, model_environment):
    old, new = make_skill(under="old"), make_skill(under="new", frontmatter="licence: MIT")
    assert run_in_process("diff", old, new).exit_code == 1
    assert run_in_process("diff", old, new, "--select", "SEC", "--trust").exit_code == 0


def test_a_failed_check_leaves_no_earlier_report_behind(make_skill, model_environment, tmp_path):
    (tmp_path / "out.txt").write_text("passed")
    assert run_in_process("regression", make_skill(), "-o", "out.txt").exit_code == 2
    assert (tmp_path / "out.txt").read_text() == ""


def test_report_with_a_dash_prints_as_asked_and_saves_nothing(make_skill, model_environment):
    skill = make_skill()
    done = run_in_process("report", skill, "--skip-functional", "--skip-trigger", "-o", "-")
    assert (done.exit_code, (skill / "evals").exists()) == (0, False)
    assert not done.stdout.startswith("{")


def test_report_with_nothing_to_grade_still_prints_its_json(make_skill, model_environment):
    skips = "--skip-audit", "--skip-functional", "--skip-trigger"
    done = run_in_process("report", make_skill(), *skips, "--format", "json")
    assert (done.exit_code, json.loads(done.stdout)["passed"]) == (2, False)


@pytest.mark.parametrize(
    ("command", "note"),
    [
        ("audit tides -o a.html", "a.html holds plain text"),
        ("lifecycle tides --label v1", "no effect without --save"),
        ("functional tides -m haiku -m opus --dry-run", "only the last -m, opus,"),
    ],
)
def test_a_flag_that_does_less_than_it_seems_to_says_so(user, model_environment, command, note):
    user.skill(cases())
    done = run_in_process(*command.split())
    assert (done.exit_code, note in done.stderr) == (0, True)


def test_a_short_flag_means_one_thing():
    meanings = {}
    for command in COMMANDS.values():
        for names in (each.opts for each in command.params):
            for short in (name for name in names if len(name) == 2 and name[0] == "-"):
                meanings.setdefault(short, set()).add(frozenset(names) - {short})
    assert [short for short, each in meanings.items() if not frozenset.intersection(*each)] == []


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("audti", "Did you mean `audit`?"),
        ("lint .", "Did you mean `audit`?"),
        (".", "Did you mean `audit .`?"),
        ("keys", "Missing command."),
        ("completion", "`SHELL`. Choose from: bash, zsh, fish"),
        ("trigger --runz", "Did you mean `--runs`?\nSee `skill-eval trigger --help`."),
        ("runs --dry-run", "No such option `--dry-run`.\n"),
        ("audit . --json", "Did you mean `--format json`?"),
        ("audit . --debug", "Put it before the command"),
        ("audit . -j 0", "-j/--jobs is `0`, but must be a whole number, 1 or more."),
        ("compare a b --max-cost $2", "--max-cost is `$2`, but must be a number above 0."),
        ("rules -o new/", "`new/` cannot be written"),
        ("functional . -o new/", "new/ cannot be written as a file"),
        ("optimize . -o -", "--output takes a folder"),
        ("list a -d b", "Give one of them"),
    ],
)
def test_bad_usage_reads_like_any_other_error(cli, command, words):
    done = cli(*command.split())
    assert (done.returncode, done.stderr.startswith("error: ")) == (2, True)
    assert words in done.stderr


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("tri", "trigger"),
        ("audit --form", "--format"),
        ("audit --format sa", "sarif"),
        ("audit --format = sa", "sarif"),  # as bash splits --format=sa
        ("audit s", "FILES"),
        ("keys list --db s", "FILES"),
        ("generate s", ""),
        ("rules TEAM", "TEAM-1"),
        ("rules --config missing.yaml SEC", ""),
        ("audit --ignore SEC-001,unsafe-i", "SEC-001,unsafe-install"),
        ("benchmark -m lo", "local"),
        ("doctor --agent cl", "claude"),
        ("regrade 3f", "3fa9c1"),
        ("regrade ./", "FILES"),
    ],
)
def test_bash_completes(tmp_path, bash_script, typed, offered):
    user = Shell(tmp_path, tmp_path)
    user.write(".skilleval.yaml", CONFIG)
    for name in ("3fa9c1", "3f$(id)"):
        user.write(f".skill-eval/runs/20260101-000000-000-functional-{name}/run.json", "{}")
    script = f"""
        {bash_script}
        compopt() {{ echo FILES; }}
        COMP_WORDS=(skill-eval {typed}); COMP_CWORD={len(typed.split())}
        _skill_eval_completion skill-eval; echo "${{COMPREPLY[@]}}"
    """
    done = user.run("bash", "-c", script, PATH=PATH)
    assert (done.stdout.strip(), done.stderr) == (offered, "")


@pytest.fixture(scope="module")
def bash_script(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    return Shell(home, home).run("skill-eval", "completion", "bash", PATH=PATH).stdout


def test_fish_is_given_whole_words(cli):
    typed = {"COMP_WORDS": "skill-eval audit --format=sa", "COMP_CWORD": "--format=sa"}
    done = cli(env={"_SKILL_EVAL_COMPLETE": "fish_complete", **typed})
    assert done.stdout == "plain,--format=sarif\n"
    assert 'string split --max 1 ","' in cli("completion", "fish").stdout


def test_help_loads_no_pydantic():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "skill_eval", "--help"],
        capture_output=True,
        text=True,
    )
    assert "skill_eval.cli.tracking" in done.stderr
    assert "pydantic" not in done.stderr
