"""`skill-eval rules`."""

import os
from typing import NoReturn

import click

from skill_eval.audit.catalog import standard_rules
from skill_eval.audit.config import Config, default_config, find_config, read_config, unknown_rule
from skill_eval.audit.rule import Rule
from skill_eval.audit.rule_examples import read_examples, try_example
from skill_eval.base.errors import SkillEvalError
from skill_eval.cli.options import output_options
from skill_eval.cli.output import show
from skill_eval.render.audit.rules import (
    rule_explanation,
    rule_list,
    rule_reference,
    rule_to_dict,
    tag_reference,
    tried_text,
    tried_to_dict,
)
from skill_eval.render.backends.terminal import Style


def known_rules(config: str | None) -> tuple[Rule, ...]:
    path = config or find_config(os.getcwd())
    return (read_config(path) if path else default_config()).rules


@click.command("rules", short_help="List the rules, explain one, or test your own.")
@click.argument("code", required=False)
@click.option(
    "--config", metavar="FILE", help="Include this config's rules, not the nearest one's."
)
@click.option("--test", is_flag=True, help="Audit the examples of the config's rules, or of CODE.")
@output_options(("text", "json", "markdown"))
def command(
    code: str | None, config: str | None, test: bool, format_name: str, output: str | None
) -> None:
    """List the rules, explain one, or test your own.

    CODE is a code such as SEC-004, a name such as unsafe-install, or a prefix such as SEC.

    \b
    Examples:
      skill-eval rules
      skill-eval rules SEC-004
      skill-eval rules --test
    """
    known = known_rules(config)
    if code and (message := unknown_rule(code, known)):
        raise SkillEvalError(message)
    rules = [rule for rule in known if not code or rule.is_named(code)]
    if test:
        own = [rule for rule in rules if code or rule not in standard_rules()]
        _test(own, Config(known), format_name, output)

    def as_text(style: Style) -> str:
        if format_name == "markdown":
            return rule_reference(rules) + ("" if code else tag_reference())
        return rule_explanation(rules[0], style) if len(rules) == 1 else rule_list(rules, style)

    show([rule_to_dict(rule) for rule in rules], as_text, format_name, output)


def _test(rules: list[Rule], config: Config, format_name: str, output: str | None) -> NoReturn:
    if format_name == "markdown":
        raise SkillEvalError("--test has no Markdown form. Use --format text or json.")
    if not rules:
        raise SkillEvalError(
            "no config here adds a rule to test. Name one with --config, or give a rule's code."
        )
    tried = [try_example(example, config) for rule in rules for example in read_examples(rule)]
    tested = {each.example.rule.code for each in tried}
    untested = [rule for rule in rules if rule.code not in tested]
    document = tried_to_dict(tried, untested)
    show(document, lambda style: tried_text(tried, untested, style), format_name, output)
    click.get_current_context().exit(0 if document["passed"] else 1)
