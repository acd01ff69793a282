"""Find the hooks, servers and `!` commands that run a file which the plugin does not ship."""

import re
from collections.abc import Iterator

from skill_eval.audit.checks.plugins.places import absence
from skill_eval.audit.checks.plugins.survey import Survey
from skill_eval.audit.results.findings import Severity
from skill_eval.audit.rule import Hit, Inspection
from skill_eval.base.clock import paced
from skill_eval.facts.model import Fact
from skill_eval.facts.tables.paths import PROJECT_VARIABLES, SKILL_ROOT
from skill_eval.skill.manifests import MARKETPLACES

_LOOKS_FIRST = r"(?:\[|\btest)\s+(?:!\s+)?-[defrsx]\s|Test-Path|existsSync|\bif exist\b|command -v"
_MOVES = r"\bcd\s|--(?:directory|prefix|project|cwd)\b|\s-C\s"
_INSTALLED = r"(?:^|/)(?:node_modules|\.?venv|vendor)/"  # where the plugin is set up, not before
_IMPLIED_ENDINGS = (".js", ".mjs", ".cjs", ".ts", ".exe", ".cmd")


def missing_programs(inspection: Inspection, survey: Survey) -> Iterator[Hit]:
    skill = inspection.skill
    written = {fact.text for fact in inspection.of_kind("writes")}
    for fact in paced(inspection.executed):
        file, path = fact.span.document.path, fact.text.removeprefix(f"{SKILL_ROOT}/")
        is_unknown = re.search(rf"[$%*?<{{~]|^/|^\w+:|{_INSTALLED}", path) or fact.text in written
        if fact.context != "automatic" or is_unknown or not survey.is_read(file):
            continue
        line = _command_around(fact, inspection)
        if re.search(_LOOKS_FIRST, line) or _is_in_remote_entry(fact, survey):
            continue
        is_project = file.startswith(".claude/") or not _is_installable(inspection)
        if path != fact.text:
            if not is_project and any(name in line for name in PROJECT_VARIABLES):
                continue  # the user's project, not the plugin
        elif re.search(_MOVES, line) or '"cwd"' in fact.span.document.text or "ROOT" in line:
            continue
        elif not is_project:
            is_hook = skill.part_files.get(file) == "hooks" and survey.readers[file] == {
                "claude-code"
            }
            if is_hook and skill.find(path):
                title = f"`{path}` is looked for in the user's project, not in the plugin"
                fix = f'Write "${{CLAUDE_PLUGIN_ROOT}}/{path}".'
                yield Hit(fact.span, title, fix=fix, subject=path)
            continue
        elif file in MARKETPLACES or path.startswith("../"):
            continue
        absent = absence(skill, ".", path, "any")
        if absent and all(
            absence(skill, ".", path + ending, "file") for ending in _IMPLIED_ENDINGS
        ):
            severity = Severity.INFO if absent.awaits else None
            title = f"`{path}` is run, but {absent.problem}"
            yield Hit(fact.span, title, severity, absent.fix, subject=path)


def _is_installable(inspection: Inspection) -> bool:
    plugin = inspection.skill.own_plugin
    return plugin is not None and plugin.is_installable


def _command_around(fact: Fact, inspection: Inspection) -> str:
    document, start, _ = fact.span
    around = (
        each.text
        for each in inspection.of_kind("triggers")
        if each.span.document is document and each.span.start <= start < each.span.end
    )
    return " ".join((fact.span.text, *around))


def _is_in_remote_entry(fact: Fact, survey: Survey) -> bool:
    return any(
        document.path == fact.span.document.path and entry.start <= fact.span.start < entry.end
        for document, entry in survey.remote_entries
    )
