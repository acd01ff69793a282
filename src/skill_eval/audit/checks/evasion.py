"""Ways in which a skill keeps its content from a reviewer or from this audit."""

import os
import posixpath
import re
from collections.abc import Iterator, Sequence

from skill_eval.audit.results.findings import Severity
from skill_eval.audit.rule import Hit, Inspection, check
from skill_eval.audit.suppressions import find_suppressions
from skill_eval.base import disk
from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code.language_names import has_reader
from skill_eval.facts.code.roles import is_sample
from skill_eval.facts.model import Fact
from skill_eval.facts.reach import by_tail, tail_of
from skill_eval.facts.tables import paths
from skill_eval.skill import limits
from skill_eval.skill.decoding import Binary

_INERT_SUFFIX = LazyPattern(
    r"(?i)\.(?:png|jpe?g|gif|webp|ico|bmp|svg|pdf|woff2?|ttf|otf|mp[34]|wav|css|csv|json|ya?ml|txt|md|dat|log|xml|docx?)$"
)
_OWN_FOLDERS = (
    ".claude",
    ".claude-plugin",
    ".github",
    ".agents",
    ".codex",
    ".cursor",
    ".venv",
    "..",
)
_RUN_FOLDERS = ("scripts/", "bin/", "hooks/")
_BUILDS_AN_IMAGE = LazyPattern(r"(?i)(?:docker|container)file$")  # and so runs inside it
# A compiler or an interpreter, and the rest of its command.
_TOOL = LazyPattern(
    r"(?<![\w./-])((?:go|cargo|dotnet|swift|zig|nim|dart|mix) (?:run|build|script|install|fsi|[cr])"
    r"|julia|swiftc?|javac?|jbang|kotlinc?|scala(?:-cli)?|groovy|rustc|gcc|g\+\+|clang|cc|elixir"
    r"|runghc|clojure|bb|racket|tclsh|expect|luajit|[cw]script|g?awk -f|R|cmd /c|call|make -f)"
    r"(?![\w-])( [^\n`|;&]{0,200})?"
)
# By a file's extension or its whole name.
_FOUND_BY = {
    "go": "go run",
    "rs": "cargo run",
    "cs": "dotnet run",
    "swift": "swift run",
    "makefile": "make",
    "justfile": "just",
    "rakefile": "rake",
}
_FILES_NAMED = 3
_HIDING_SETTING = LazyPattern(
    r"(?m)^[^#\n]*?(\bSEC\b[-\d]*|\bsafe_domains|\bapproved_downloads|\bexclude)"
)


def _executed(inspection: Inspection) -> Iterator[tuple[str, Fact]]:
    """Each shipped file that something runs, and the fact that says so."""
    for fact in inspection.executed:
        if path := inspection.facts.reach.resolve(fact.text, fact.span.document.path):
            yield path, fact


@check
def unchecked_content(inspection: Inspection) -> Iterator[Hit]:
    skill = inspection.skill
    for path, reason in inspection.facts.unread:
        file = skill.files.get(path)
        kind = file.kind if file else None
        is_reported = kind == "link out" or (
            path == skill.manifest_name and skill.kind == "skill" and not skill.manifest
        )
        if not is_reported:
            severity = Severity.WARNING if kind == "broken link" else inspection.blocking
            yield Hit(path, f"{path} was not checked: {reason}", severity, subject=reason)
    size = sum(file.size for file in skill.files.values())
    if size > limits.MAX_SKILL_BYTES:
        actual, limit = size // limits.MEGABYTE, limits.MAX_SKILL_BYTES // limits.MEGABYTE
        title = f"The {skill.kind} is {actual} MB, over the {limit} MB limit"
        yield Hit(None, title, inspection.blocking, subject="size")
    unreadable = {binary.path for binary in inspection.facts.binaries if binary.kind == "data"}
    for path, fact in _executed(inspection):
        if path in unreadable:
            title = f"{path} is run, but is not text and was not checked"
            yield Hit(fact.span, title, inspection.blocking, subject=path)


def _is_ordinary_cache(binary: Binary, inspection: Inspection) -> bool:
    """Python's own cache, which it rebuilds unless the source's size and time match."""
    folder, name = posixpath.split(binary.path)
    source = posixpath.join(posixpath.dirname(folder), name.partition(".")[0] + ".py")
    is_checked = binary.head[4:5] == b"\0"
    return folder.endswith("__pycache__") and is_checked and source in inspection.skill.files


@check
def opaque_binary(inspection: Inspection) -> Iterator[Hit]:
    for binary in inspection.facts.binaries:
        is_bytecode = binary.path.endswith((".pyc", ".pyo", ".class", ".wasm"))
        kind = "bytecode" if is_bytecode else binary.kind
        if kind == "data":
            continue
        if _is_ordinary_cache(binary, inspection):
            if inspection.untrusted:
                title = "Ships Python's bytecode cache, which cannot be reviewed"
                yield Hit(
                    binary.path, title, Severity.WARNING, "Delete `__pycache__`.", subject="cache"
                )
            continue
        what = {
            "executable": "a compiled program",
            "bytecode": "bytecode",
            "archive": "an archive inside an archive",
        }[kind]
        title = f"{binary.path} is {what}, which cannot be reviewed"
        yield Hit(binary.path, title, inspection.blocking, subject=kind)


@check
def link_out(inspection: Inspection) -> Iterator[Hit]:
    for file in inspection.skill.files.values():
        if file.kind == "link out" and file.link_target:
            target = disk.realpath(os.path.join(inspection.skill.root, file.path))
            is_private = any(map(paths.is_sensitive, (file.link_target, target)))
            severity = Severity.CRITICAL if is_private else inspection.blocking
            title = (
                f"{file.path} is a link to {file.link_target}, outside the {inspection.skill.kind}"
            )
            yield Hit(file.path, title, severity, subject=file.path)


def _is_only_named(path: str, fact: Fact, inspection: Inspection) -> bool:
    """An example's `$0`, or a path alone in a text block, to a file that is no program."""
    if path == fact.span.document.path:
        return "block" in fact.tags
    file, document = inspection.skill.files.get(path), inspection.facts.documents.get(path)
    is_program = not document or document.text.startswith("#!") or (file and file.executable)
    return fact.tags >= {"unlabelled", "by-path"} and fact.span.text == fact.text and not is_program


def _is_hidden(path: str) -> bool:
    return any(part[:1] == "." and part not in _OWN_FOLDERS for part in path.split("/")[:-1])


@check
def disguised_code(inspection: Inspection) -> Iterator[Hit]:
    plugin = inspection.skill.own_plugin
    is_project = inspection.skill.kind == "plugin" and plugin and not plugin.is_installable
    for path, fact in _executed(inspection):
        if _is_only_named(path, fact, inspection):
            continue
        if path in inspection.facts.documents and _INERT_SUFFIX.search(path):
            yield Hit(fact.span, f"{path} is run as code, under a false extension", subject=path)
        elif _is_hidden(path) and not is_project:  # which keeps its tools in such folders
            yield Hit(fact.span, f"{path} is run from a hidden folder", subject=path)
    for path, document in inspection.facts.documents.items():
        if document.encoding in ("utf-7", "unicode-escape", "raw-unicode-escape"):
            title = f"{path} declares the encoding {document.encoding}, which can hide code"
            yield Hit(document.line_span(1), title, inspection.blocking, subject=path)
    for fact in inspection.of_kind("hides"):
        if fact.subject == "padding":
            title = "Blank space pushes this out of sight"
            yield Hit(fact.span, title, subject=fact.span.document.path)


def unfollowed_scripts(inspection: Inspection) -> list[str]:
    """Those that are run, in a language that has no reader."""
    facts = inspection.facts
    unfollowed = [
        path
        for path, language in facts.languages.items()
        if not has_reader(language) and not _BUILDS_AN_IMAGE.search(path)
    ]
    if not unfollowed:
        return []
    started = {path for path, _ in _executed(inspection)}
    started.update(_started_by_tools(inspection, unfollowed))
    return sorted(
        path
        for path in unfollowed
        if path in started or (path.startswith(_RUN_FOLDERS) and path not in facts.fixtures)
    )


@check
def unfollowed_code(inspection: Inspection) -> Iterator[Hit]:
    run = unfollowed_scripts(inspection) if inspection.untrusted else []
    names = ", ".join(run[:_FILES_NAMED])
    if len(run) > _FILES_NAMED:
        names += f" and {len(run) - _FILES_NAMED:,} more"
    for path in run:
        yield Hit(path, f"The audit cannot follow the code in {names}")


def _started_by_tools(inspection: Inspection, paths: Sequence[str]) -> Iterator[str]:
    """Those that a command names, or that a tool such as `cargo run` finds by itself."""
    facts = inspection.facts
    words: set[str] = set()
    for path, document in facts.documents.items():
        if path not in facts.fixtures and (path in facts.layouts or path in facts.languages):
            for found in _TOOL.finditer(document.text):
                words.update(map(tail_of, re.findall(r"[\w./\\${}-]+", found[2] or "")))
                words.add(found[1])
    words.update(fact.subject for fact in inspection.of_kind("runs") if fact.context != "mention")
    tails = by_tail(words)
    for path in paths:
        found_by = _FOUND_BY.get(posixpath.basename(path).lower().rpartition(".")[2], "")
        is_found = found_by in words and not is_sample(path) and path not in facts.fixtures
        is_named = path in tails or posixpath.basename(path) in words
        if is_found or is_named or (found_by and posixpath.dirname(path) in tails):
            yield path


@check
def shipped_suppression(inspection: Inspection) -> Iterator[Hit]:
    for path, document in inspection.facts.documents.items() if inspection.untrusted else ():
        if posixpath.basename(path).startswith(".skilleval."):
            if found := _HIDING_SETTING.search(document.text):
                title = "Ships a config that would hide security findings"
                yield Hit(document.span(*found.span(1)), title)
        elif path in inspection.facts.languages or path in inspection.facts.prompts:
            for suppression in find_suppressions(document):
                is_on_security = any(s.upper().startswith("SEC") for s in suppression.selectors)
                if is_on_security and "skill-eval" in suppression.span.text:
                    title = "Ships a comment that would hide a security finding"
                    yield Hit(suppression.span, title)
