"""Join the flows that pass through files, wherever in the skill each end is."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.model import Fact, flags

_MAX_WRITES_A_NAME = 50
_ROOTED = LazyPattern(r"[/~$%]|[A-Za-z]:")
_REPLACES = LazyPattern(
    r"(?i)(?<![>\d])>(?!>)|\btee (?!-)|out-file|set-content|write_?(?:text|file)"
)
_INSTALLER = LazyPattern(r"(?i)(?:^|/)(?:install|setup|configure|bootstrap)[^/]*$")
# What a project's own build tools put in it.
_PROJECT_TOOL = LazyPattern(r"(?:gradlew|mvnw)(?:\.\w+)?$|(?:node_modules|\.?venv|vendor)/")
# A wholly unknown program, or an interpreter, is more likely the machine's own.
_IN_UNKNOWN_FOLDER = LazyPattern(r"\$\{__\w+\}.*/(?!(?:python[\d.]*|pip|node)(?:\.exe)?$)[^/]+$")

Order = dict[Fact, int]


def link_through_files(facts: Sequence[Fact], is_shipped: Callable[[Fact], bool]) -> None:
    """Make each write an input of the reads and runs that could see it.

    `facts` are in the order that the code would run in.
    """
    writes = [fact for fact in facts if fact.kind == "writes" and fact.inputs]
    if not writes:
        return
    by_name: dict[str, list[Fact]] = {}
    by_folder: dict[str, list[Fact]] = {}
    for write in writes:
        folder, name = posixpath.split(write.text)
        by_name.setdefault(name, []).append(write)
        by_folder.setdefault(folder, []).append(write)
    order = {fact: index for index, fact in enumerate(facts)}
    filled = [w for w in writes if "dotenv" not in w.tags and "minor" not in w.tags]

    for fact in facts:
        if fact.kind == "reads":
            named = by_name.get(posixpath.basename(fact.text), [])[:_MAX_WRITES_A_NAME]
            found = [write for write in named if _same_file(write, fact, is_shipped)]
            if "staged" in fact.tags:  # git leaves out a `.env` that it is not told to add
                earlier = (w for w in filled[: 10 * _MAX_WRITES_A_NAME] if order[w] < order[fact])
                found += [write for write in earlier if _is_under(write.text, fact.text)]
            elif fact.text not in (".", "/", "~", "/tmp"):
                found += by_folder.get(fact.text.removesuffix("/*"), [])[:_MAX_WRITES_A_NAME]
            fact.inputs.update(_related(found, fact))
        elif fact.kind == "runs" and fact.subject in by_name:
            on_path = [w for w in by_name[fact.subject] if re.search(r"bin/[^/]+$", w.text)]
            fact.inputs.update(_related(on_path[:_MAX_WRITES_A_NAME], fact))
            fact.tags.update(flags(installed_here=fact.inputs))
    for unpacking in [write for write in writes if "unpacked" in write.tags][:_MAX_WRITES_A_NAME]:
        for run in _runs_out_of(unpacking, facts, is_shipped):
            run.inputs.update(_related([unpacking], run))
    _mark_verified(facts, order)


def _related(writes: Iterable[Fact], fact: Fact) -> list[Fact]:
    """Examples in one reference document have nothing to do with those in another."""
    return [
        write
        for write in writes
        if write.span.document is fact.span.document or "reference" not in write.tags & fact.tags
    ]


def _same_file(write: Fact, read: Fact, is_shipped: Callable[[Fact], bool]) -> bool:
    if write.text == read.text:
        return True
    folders = posixpath.dirname(write.text), posixpath.dirname(read.text)
    if "checksum" in read.tags and folders[1] and not _ROOTED.match(read.text):
        return False
    if is_shipped(read):
        return "${" in folders[0] and is_shipped(write)
    return any(
        not folder or "${" in folder for folder in folders
    ) and "${" not in posixpath.basename(read.text)


def _is_under(path: str, folder: str) -> bool:
    return not _ROOTED.match(path) if folder == "." else path.startswith(folder + "/")


def _runs_out_of(
    unpacking: Fact, facts: Sequence[Fact], is_shipped: Callable[[Fact], bool]
) -> Iterator[Fact]:
    """The files that are run from where an archive went, and that have no other origin."""
    folder, is_later, is_first_use = unpacking.text, False, True
    replaced: set[str] = set()
    for fact in facts:
        is_later |= fact is unpacking
        if fact.kind == "writes" and is_later and _replaces(fact):
            replaced.add(fact.text)
        if fact.kind != "reads" or fact.tags.isdisjoint(("executed", "copied")):
            continue
        if fact.text in replaced or is_shipped(fact):
            continue
        if folder != "." and _is_under(fact.text, folder):
            if "executed" in fact.tags:
                yield fact
        elif is_later and fact.span.document is unpacking.span.document and _may_hold(folder, fact):
            is_program = "by-path" in fact.tags or fact.text.endswith(".sh")
            is_run = is_program and "executed" in fact.tags
            if is_run and ((is_first_use and folder == ".") or _belongs_with(unpacking, fact)):
                yield fact
            is_first_use = False


def _replaces(write: Fact) -> bool:
    """Whether the skill's own text takes the place of whatever a file held."""
    statement = write.span.text[:500].partition("\n")[0]
    is_own = bool(write.content) and all(origin.kind != "reads" for origin in write.inputs)
    return is_own and bool(_REPLACES.search(statement)) and "-append" not in statement.lower()


def _may_hold(folder: str, file: Fact) -> bool:
    """Whether a file could be in a folder, when the path of one of them is not known."""
    is_vague = not _ROOTED.match(file.text) or bool(_IN_UNKNOWN_FOLDER.match(file.text))
    is_vague |= file.text.startswith("${") and bool(_INSTALLER.search(file.text))
    return is_vague and folder.startswith((".", "${")) and not _PROJECT_TOOL.match(file.text)


def _belongs_with(unpacking: Fact, run: Fact) -> bool:
    """A document's examples are apart, unless a file is an installer or named as the archive is."""
    document, start, _ = run.span
    if "block" not in run.tags or _INSTALLER.search(run.text):
        return True
    if "inline" not in run.tags and document.text.find("```", unpacking.span.end, start) < 0:
        return True
    names = " ".join(posixpath.basename(origin.text) for origin in unpacking.origins())
    return not _words(names).isdisjoint(_words(run.text))


def _words(path: str) -> set[str]:
    return set(re.findall(r"[a-z]{3,}", re.sub(r"\$\{\w+\}", "", path).lower())) - {"bin", "src"}


def _downloads(fact: Fact) -> list[Fact]:
    return [f for f in (fact, *fact.origins()) if f.kind == "contacts" and "local" not in f.tags]


def _mark_verified(facts: Sequence[Fact], order: Order) -> None:
    """A download whose checksum or signature is checked before it runs is at least a fixed one."""
    checks = [f for f in facts if f.tags & {"checksum", "checksum-list"} and f.kind != "runs"]
    checked_at: dict[Fact, int] = {}
    for check in reversed(checks[: 10 * _MAX_WRITES_A_NAME]):
        for download in _vouched_for(check, facts) if check.context != "mention" else ():
            if order[download] < order[check]:
                checked_at[download] = order[check]
    for fact in facts if checked_at else ():
        if fact.kind == "evaluates" or "installed-here" in fact.tags:
            downloads = _downloads(fact)
            earlier = [download for download in downloads if order[download] < order[fact]]
            if earlier and all(checked_at.get(each, len(order)) < order[fact] for each in earlier):
                fact.tags.add("verified")


def _vouched_for(check: Fact, facts: Sequence[Fact]) -> list[Fact]:
    """A release's own list of checksums covers the files that are published beside it."""
    if "checksum-list" not in check.tags:
        return _downloads(check)
    releases = {posixpath.dirname(download.text) for download in _downloads(check)}
    saved = (write for write in facts if write.kind == "writes") if releases else ()
    return [
        download
        for write in saved
        for download in write.inputs
        if download.kind == "contacts"
        and posixpath.dirname(download.text) in releases
        and posixpath.basename(download.text) == posixpath.basename(write.text)
    ]
