"""Whether what a script imports or sources is installed with it."""

import os
import posixpath
import re
from collections.abc import Iterator
from itertools import islice

from skill_eval.audit.checks.python_imports import Import, python_imports
from skill_eval.audit.results.findings import Severity
from skill_eval.audit.rule import Hit, Inspection, check
from skill_eval.base import disk
from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code.lexing import tokens
from skill_eval.facts.code.roles import is_named_like_a_test, is_sample
from skill_eval.facts.tables.paths import SKILL_ROOT
from skill_eval.skill.document import Document, Span
from skill_eval.skill.folder import Skill

_MAX_IMPORTS = 500  # of one script
_JAVASCRIPT = ("javascript", "typescript", "tsx")
_ENDINGS = ("", ".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx", ".d.ts", ".json")
_SPECIFIER = LazyPattern(r"""["'](\.\.?/[^"'\n*${}<>?]{1,300})["'](?!\s*\+)""")
_IMPORT_BEFORE = LazyPattern(r"(?:\bfrom|\bimport\s*\(?|(?<![\w.])require\s*\()\s*\Z")
_TYPES_ONLY = LazyPattern(r"\b(?:import|export) type\b[^;'\"]*\Z")
_LOADS = LazyPattern(r"(?i)(?:source|\.|import-module)\s|(?:require|import)\s*\(")
_CONDITION = LazyPattern(r"(?i)[\s}]*(?:try|if|else|elif|elseif|catch|case|switch)\b")
_GUARD_BEFORE = LazyPattern(r"(?i)\b(?:try|if|then|else)\b|&&|\|\||\?")
_GUARD_AFTER = LazyPattern(r"(?i)\|\|(?!.*\b(?:exit|die)\b)|2>|&>|\.catch\b|-ErrorAction [SI]")
_EXISTENCE_TEST = LazyPattern(r"(?:\[|\btest) (?:! )?-[efrs] |Test-Path|existsSync")
_GENERATED = LazyPattern(
    r"(?i)(?:^|/)(?:node_modules|dist|build|out|target|\.?venv|[\w.-]*generated[\w.-]*|\.cache)(?:/|$)"
    r"|(?:^|[/._-])(?:env|envrc|local|secrets?|credentials)(?:\.\w+)?$|\.conf$|_pb2|_version\b"
)


def is_generated(path: str) -> bool:
    """Whether it is named as what a build, an install or each user makes."""
    return bool(_GENERATED.search(path))


def _is_guarded(span: Span) -> bool:
    """Whether it is inside a condition or a `try`, going by indentation, or its failure is met."""
    text = span.document.text
    start, end = span.document.line_bounds(span.start)
    before, after = text[start : span.start][-300:], text[span.start : end][:600]
    if _GUARD_BEFORE.search(before) or _GUARD_AFTER.search(after):
        return True
    depth = len(before) - len(before.lstrip())
    above = text[max(start - 20_000, 0) : start].splitlines()
    if any(map(_EXISTENCE_TEST.search, above[-1:])):
        return True
    for line in reversed(above):
        if line.strip(" \t{") and (indent := len(line) - len(line.lstrip())) < depth:
            if _CONDITION.match(line):
                return True
            depth = indent
    return False


def _as_module(path: str) -> list[str]:
    """TypeScript has a source file imported by the name of what it compiles to."""
    stem = re.sub(r"\.[mc]?jsx?$", "", path)
    return [path, *(each + ending for each in (path, stem) for ending in _ENDINGS[1:])]


def _javascript_imports(skill: Skill, script: Document) -> Iterator[Import]:
    text, folder, strings = script.text, posixpath.dirname(script.path), None
    for found in islice(_SPECIFIER.finditer(text), _MAX_IMPORTS) if "./" in text else ():
        before = text[max(found.start() - 300, 0) : found.start()]
        paths = _as_module(posixpath.normpath(posixpath.join(folder, found[1])))
        if any(path in skill.files for path in paths) or not _IMPORT_BEFORE.search(before[-20:]):
            continue
        # One that is in a comment, or in a string of code, is no string of its own.
        strings = strings or {token.start for token in tokens(text, "javascript")}
        span = script.span(*found.span(1))
        if found.start() in strings and not (_TYPES_ONLY.search(before) or _is_guarded(span)):
            yield Import(span, paths)


def _computed_imports(inspection: Inspection, scripts: dict[str, str]) -> Iterator[Import]:
    """Those whose path a script works out from its own place."""
    for fact in inspection.executed:
        path = fact.text.removeprefix(f"{SKILL_ROOT}/")
        language = scripts.get(fact.span.document.path)
        is_known = path != fact.text and not re.search(r"[$*]", path) and "written" not in fact.tags
        if not (language and is_known) or path in inspection.skill.files:
            continue
        if _LOADS.match(fact.span.text) and not _is_guarded(fact.span):
            yield Import(fact.span, _as_module(path) if language in _JAVASCRIPT else [path])


def _scripts(inspection: Inspection) -> dict[str, str]:
    """With their languages. A sample's imports are for the project that it is copied into."""
    facts = inspection.facts
    orders = (fact for fact in inspection.executed if fact.span.document.path in facts.prompts)
    run = {facts.reach.resolve(fact.text, fact.span.document.path) for fact in orders}
    return {
        path: language
        for path, language in facts.languages.items()
        if path in inspection.skill.files and path in facts.documents
        if "node_modules/" not in path and not is_named_like_a_test(path)
        if not is_sample(path) or path in run
    }


def _is_made_later(inspection: Inspection, path: str) -> bool:
    skill, name = inspection.skill, posixpath.basename(path)
    stem = name.partition(".")[0] or name
    if is_generated(path) or skill.is_ignored(path):
        return True
    if any(posixpath.basename(fact.text) == name for fact in inspection.of_kind("writes")):
        return True
    sample = re.compile(rf"(?:^|/){re.escape(stem)}\b[^/]*\b(?:example|sample|template|dist)\b")
    ignoring = (each for each in inspection.facts.documents.values() if ".gitignore" in each.path)
    return any(map(sample.search, skill.files)) or any(name in each.text for each in ignoring)


def _fault(inspection: Inspection, needed: Import) -> Hit | None:
    skill, (span, paths) = inspection.skill, needed
    around, path, script = skill.surroundings, paths[0], span.document.path
    if not path.startswith("../"):
        if any(disk.lexists(os.path.join(skill.root, each)) for each in paths):
            return None
        title = f"{script} loads {path}, which is missing from the {skill.kind}"
    elif any(around.is_in_plugin(each) or around.is_in_outer_skill(each) for each in paths):
        return None
    elif found := next(filter(around.home_of, paths), None):
        title = f"{script} loads {found}, which is outside the {skill.kind}"
        # A project's own skill is used where it lies.
        is_in_place = around.client_folder and not around.plugin
        return Hit(span, title, Severity.INFO if is_in_place else None)
    else:
        title = f"{script} loads {path}, which is outside the {skill.kind}, and is missing there"
    return None if _is_made_later(inspection, path) else Hit(span, title)


@check
def missing_import(inspection: Inspection) -> Iterator[Hit]:
    if not inspection.facts.languages or inspection.skill.unlisted:
        return
    scripts = _scripts(inspection)
    found = list(_computed_imports(inspection, scripts))
    for path, language in scripts.items():
        script = inspection.facts.documents[path]
        if language == "python":
            found += python_imports(inspection, script)
        elif language in _JAVASCRIPT:
            found += _javascript_imports(inspection.skill, script)
    yield from filter(None, (_fault(inspection, each) for each in found))
