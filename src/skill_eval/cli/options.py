"""The options that several commands share."""

import math
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar

import click
from click.core import ParameterSource

from skill_eval.cli.output import guarded
from skill_eval.skill.clients import clients

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


class GroupedCommand(click.Command):
    """One with so many flags that its help groups them."""

    sections: ClassVar[Mapping[str, str]] = {}  # each title, with its parameters' names

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        titles = {name: title for title, names in self.sections.items() for name in names.split()}
        rows: dict[str, list[tuple[str, str]]] = {each: [] for each in ("Options", *self.sections)}
        for each in self.get_params(ctx):
            if isinstance(each, click.Option) and (row := each.get_help_record(ctx)):
                rows[titles.get(each.name or "", "Options")].append(row)
        for title in filter(rows.get, rows):
            with formatter.section(title):
                formatter.write_dl(rows[title])


class Number(click.types.FloatParamType):
    """Click's own ranges speak of `x>=1` and of a "float range"."""

    def __init__(
        self, kind: Callable[[str], float], fits: Callable[[float], bool], wanted: str
    ) -> None:
        self._kind, self._fits, self._wanted = kind, fits, wanted

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        with suppress(ValueError):
            if self._fits(number := self._kind(value)):
                return number
        flag = "/".join(param.opts) if param else "A number"
        raise click.UsageError(f"{flag} is `{value}`, but must be {self._wanted}.", ctx)


def whole_number(least: int, most: float = math.inf) -> Number:
    span = f", {least} or more" if most == math.inf else f" from {least} to {most}"
    return Number(int, lambda number: least <= number <= most, f"a whole number{span}")


ABOVE_ZERO = Number(float, lambda number: number > 0, "a number above 0")


def all_of(*options: Decorator) -> Decorator:
    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def first_given(names: Iterable[str]) -> str | None:
    """The first of these parameters that the user gave, as the help spells it."""
    context = click.get_current_context()
    for each in context.command.params:
        source = context.get_parameter_source(each.name or "")
        if each.name in names and source is not ParameterSource.DEFAULT:
            is_flag = isinstance(each, click.Option)
            return (
                "/".join([*each.opts, *each.secondary_opts])
                if is_flag
                else each.human_readable_name
            )
    return None


def count_option(*names: str, default: int, about: str, least: int = 1) -> Decorator:
    whole = whole_number(least)
    return click.option(
        *names, metavar="N", type=whole, default=default, show_default=True, help=about
    )


def _comma_list(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(item.strip() for value in values for item in value.split(",") if item.strip())


def list_option(flag: str, metavar: str, about: str) -> Decorator:
    """One that can be repeated, or given several values between commas."""
    return click.option(flag, metavar=metavar, multiple=True, callback=_comma_list, help=about)


def format_option(names: Sequence[str] = ("text", "json")) -> Decorator:
    choice = click.Choice(names)
    return click.option(
        "--format", "format_name", type=choice, default="text", help="The report's format."
    )


def output_options(formats: Sequence[str] = ("text", "json")) -> Decorator:
    output = click.option("-o", "--output", metavar="FILE", help="Write the report to a file.")
    return all_of(format_option(formats), output, guarded)


def runs_dir_option(*aliases: str) -> Decorator:
    about = "Where runs are recorded. The default is .skill-eval/runs."
    return click.option(*aliases, "--runs-dir", "runs_dir", metavar="DIR", help=about)


def expand_paths(_: click.Context, __: click.Parameter, paths: tuple[str, ...]) -> tuple[str, ...]:
    if os.name != "nt":
        return paths
    from skill_eval.cli.windows_shell import with_wildcards

    return with_wildcards(paths)


include_all_option = click.option(
    "--include-all", is_flag=True, help="Also read the files that SKILL.md never reaches."
)
config_option = click.option(
    "--config", metavar="FILE", help="Use this config in place of the nearest .skilleval.yaml."
)
trust_option = click.option(
    "--trust",
    is_flag=True,
    help="Let found config and comments silence critical security findings.",
)
lock_trust_option = click.option(
    "--trust", is_flag=True, help="Let the project's skill-eval.lock count, as in your own CI."
)
audit_options = all_of(
    click.option(
        "--untrusted",
        is_flag=True,
        help="Vet a stranger's skill: read every file, and ignore its config and suppressions.",
    ),
    trust_option,
    include_all_option,
    click.option(
        "--target", type=click.Choice(list(clients())), help="Check skills for this one client."
    ),
    config_option,
    list_option("--select", "CODES", "Run only these rules: codes, names or prefixes."),
    list_option("--ignore", "CODES", "Hide these rules' findings."),
    list_option("--allowlist", "DOMAINS", "Let skills contact these hosts without a finding."),
    click.option(
        "--approve-download",
        "approved_downloads",
        metavar="SOURCE",
        multiple=True,
        callback=_comma_list,
        help="Let skills run code from this host, or from addresses that start so.",
    ),
)
