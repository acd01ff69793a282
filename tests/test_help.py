"""Help, completion and usage errors, the same for every command."""

import click
import pytest
from shipping import PATH, Shell

from skill_eval.cli.main import main

CONTEXT = click.Context(main)
COMMANDS = {name: main.get_command(CONTEXT, name) for name in main.list_commands(CONTEXT)}


def test_help_lists_every_command_whole(cli):
    shown = cli("--help").stdout
    for name, command in COMMANDS.items():
        assert f"\n  {name} " in shown
        assert command.short_help in shown


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_an_example_and_explains_its_flags(name):
    command = COMMANDS[name]
    assert f"  skill-eval {name}" in command.help
    flags = [each for each in command.params if isinstance(each, click.Option)]
    assert [each.opts for each in flags if not each.help and not each.hidden] == []


def test_a_short_flag_means_one_thing():
    meanings = {}
    for command in COMMANDS.values():
        for names in (each.opts for each in command.params):
            for short in (name for name in names if len(name) == 2 and name[0] == "-"):
                meanings.setdefault(short, set()).add(frozenset(names) - {short})
    assert [short for short, each in meanings.items() if not frozenset.intersection(*each)] == []


@pytest.mark.parametrize(
    ("args", "words"),
    [(["audti"], "Did you mean `audit`?"), (["trigger", "--runz"], "`skill-eval trigger --help`")],
)
def test_bad_usage_reads_like_any_other_error(cli, args, words):
    done = cli(*args)
    assert (done.returncode, done.stderr.startswith("error: ")) == (2, True)
    assert words in done.stderr


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("tri", "trigger"),
        ("audit --form", "--format"),
        ("audit --format sa", "sarif"),
        ("audit s", "FILES"),
    ],
)
def test_bash_completes(tmp_path, typed, offered):
    script = f"""
        source <(skill-eval completion bash)
        compopt() {{ echo FILES; }}
        COMP_WORDS=(skill-eval {typed}); COMP_CWORD={len(typed.split())}
        _skill_eval_completion skill-eval; echo "${{COMPREPLY[@]}}"
    """
    assert Shell(tmp_path, tmp_path).run("bash", "-c", script, PATH=PATH).stdout.strip() == offered
