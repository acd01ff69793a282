"""Whether a client will load a plugin. The rest of this package is imported only for one."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from skill_eval.audit.rule import Hit, Inspection, check
from skill_eval.base.wording import first_few, plural
from skill_eval.skill.document import Span
from skill_eval.skill.plugin import Plugin

if TYPE_CHECKING:
    from skill_eval.audit.checks.plugins.survey import Survey


def _survey(inspection: Inspection) -> "Survey":
    from skill_eval.audit.checks.plugins.survey import Survey

    if "survey" not in inspection.memo:
        skill = inspection.skill
        inspection.memo["survey"] = Survey(inspection, skill.own_plugin or Plugin(skill.root))
    survey: Survey = inspection.memo["survey"]
    return survey


@check
def invalid_json(inspection: Inspection) -> Iterator[Hit]:
    return _survey(inspection).hits("syntax")


@check
def invalid_plugin_field(inspection: Inspection) -> Iterator[Hit]:
    return _survey(inspection).hits("field")


@check
def invalid_plugin_path(inspection: Inspection) -> Iterator[Hit]:
    return _survey(inspection).hits("path")


@check
def repeated_name(inspection: Inspection) -> Iterator[Hit]:
    return _survey(inspection).hits("duplicate")


@check
def unknown_hook_event(inspection: Inspection) -> Iterator[Hit]:
    return _survey(inspection).hits("event")


@check
def invalid_prompt_frontmatter(inspection: Inspection) -> Iterator[Hit]:
    return _survey(inspection).hits("frontmatter")


@check
def missing_program(inspection: Inspection) -> Iterator[Hit]:
    from skill_eval.audit.checks.plugins.programs import missing_programs

    return missing_programs(inspection, _survey(inspection))


def _sources(inspection: Inspection, by_command: bool) -> Iterator[tuple[str, Span]]:
    for document, entry in _survey(inspection).remote_entries:
        name, source = entry.get("name"), entry.get("source")
        kind = source and source.get("source")
        if source and by_command == (kind is not None and kind.text == "command"):
            yield name.text if name else "", document.span(source.start, source.end)


@check
def remote_source(inspection: Inspection) -> Iterator[Hit]:
    sources = list(_sources(inspection, by_command=False))
    names = list(dict.fromkeys(name for name, _ in sources))
    title = f"Not inspected: {plural(len(names), 'plugin')} from elsewhere ({first_few(names, 3)})"
    return (Hit(place, title, label=name) for name, place in sources)


@check
def command_source(inspection: Inspection) -> Iterator[Hit]:
    for name, place in _sources(inspection, by_command=True):
        yield Hit(place, f"Not inspected: `{name}`, which a shell command makes", subject=name)
