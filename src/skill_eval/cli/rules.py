"""`skill-eval rules`."""

import os

import click

from skill_eval.audit.config import default_config, find_config, read_config, unknown_rule
from skill_eval.audit.rule import Rule
from skill_eval.cli.options import format_option, output_option
from skill_eval.cli.output import show
from skill_eval.errors import SkillEvalError
from skill_eval.render.rules import rule_explanation, rule_list, rule_reference, rule_to_dict
from skill_eval.render.terminal import Style


def known_rules(config: str | None) -> tuple[Rule, ...]:
    path = config or find_config(os.getcwd())
    return (read_config(path) if path else default_config()).rules


@click.command("rules", short_help="List the rules, or explain one.")
@click.argument("code", required=False)
@click.option(
    "--config", metavar="FILE", help="Include this config's rules, not the nearest one's."
)
@format_option(("text", "json", "markdown"))
@output_option
def command(code: str | None, config: str | None, format_name: str, output: str | None) -> None:
    """List the rules, or explain one.

    CODE is a code such as SEC-004, a name such as unsafe-install, or a prefix such as SEC.

    \b
    Examples:
      skill-eval rules
      skill-eval rules SEC-004
    """
    known = known_rules(config)
    if code and (message := unknown_rule(code, known)):
        raise SkillEvalError(message)
    rules = [rule for rule in known if not code or rule.is_named(code)]

    def as_text(style: Style) -> str:
        if format_name == "markdown":
            return rule_reference(rules)
        return rule_explanation(rules[0], style) if len(rules) == 1 else rule_list(rules, style)

    show([rule_to_dict(rule) for rule in rules], as_text, format_name, output)
