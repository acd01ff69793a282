"""`skill-eval doctor`."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from skill_eval.cli.options import output_options
from skill_eval.cli.output import show
from skill_eval.cli.run_flags import agent_option, shell_option
from skill_eval.render.backends.terminal import Style, as_text, printable

if TYPE_CHECKING:
    from skill_eval.agents.doctor import Diagnosis

_LABEL_WIDTH = 12


@click.command("doctor", short_help="Say which agents and models are usable, and what to set.")
@click.option("-m", "--model", metavar="MODEL", help="Give this model one tiny task, with a tool.")
@agent_option("Check this agent, not the default one.")
@shell_option
@output_options()
def command(
    model: str | None, agent: str | None, allow_shell: bool, format_name: str, output: str | None
) -> None:
    """Say which agents and models are usable, and what to set.

    \b
    Examples:
      skill-eval doctor
      skill-eval doctor -m haiku --agent api

    It uses the network only with -m. It exits 2 if what -m or --agent names is not usable.
    """
    from skill_eval.agents.doctor import diagnose

    found = diagnose(model, agent, "sandboxed" if allow_shell else "off")
    show(asdict(found), lambda style: as_text(_lines(found, style)), format_name, output)
    has_failed = found.selected.problem or (found.call and found.call.problem)
    click.get_current_context().exit(2 if has_failed and (model or agent) else 0)


def _lines(found: "Diagnosis", style: Style) -> Iterator[str]:
    from skill_eval.agents.clients.catalog import CLIENTS

    def row(label: str, problem: str | None, otherwise: str) -> str:
        mark = style("no", "yellow") if problem else style("ok", "green")
        text = style.wrap(printable(problem or otherwise), _LABEL_WIDTH + 7)
        return f"  {mark}  {printable(label):<{_LABEL_WIDTH}} {text}"

    yield style("Agents", "bold")
    claude = found.claude
    yield row("claude", claude.problem, f"Claude Code {claude.version} at {claude.path}")
    for name, client in found.clients.items():
        facts = CLIENTS[name]
        needs = ". It needs --allow-shell." * facts.needs_shell
        yield row(name, client.problem, f"{facts.title} {client.version} at {client.path}{needs}")
    yield row("api", None, "built in, for the providers below")
    for name, agent in found.installed_agents.items():
        yield row(name, agent.problem, "added by an installed package")
    no_sandbox = found.sandbox_problem and f"{found.sandbox_problem}. Only --allow-shell needs it."
    yield row("sandbox", no_sandbox, "bubblewrap can confine the shell of --allow-shell")

    yield "\n" + style("Providers", "bold")
    for name, provider in found.providers.items():
        key = f"{provider.key_variable} is {'set' if provider.key_set else 'optional'}"
        yield row(name, provider.problem, f"{key}; {provider.url} ({provider.url_variable})")

    yield "\n" + style("Selected", "bold")
    chosen = found.selected
    yield row("agent", chosen.problem and f"{chosen.agent}: {chosen.problem}", chosen.agent)
    unpriced = "" if chosen.has_price else ". For costs, add its price to .skilleval.yaml."
    yield row("model", None, f"{chosen.model} ({chosen.model_id}){unpriced}")
    if found.call:
        yield row("call", found.call.problem, f"answered in {found.call.seconds} s")
        if not found.call.problem:
            yield row("tools", found.call.tool_problem, "the model called one")
    else:
        yield "\nNo server was contacted. `skill-eval doctor -m MODEL` tries a model."
