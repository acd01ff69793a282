"""The files that a skill points to: which of them it should ship, and whether it does."""

import os
import posixpath
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple
from urllib.parse import unquote

from skill_eval.audit.results.findings import Severity
from skill_eval.audit.rule import Hit, Inspection, check
from skill_eval.base import disk
from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code.language_names import language_named
from skill_eval.facts.model import Fact
from skill_eval.facts.prose.markdown import Block, Layout
from skill_eval.facts.reach import Mention
from skill_eval.facts.scan.characters import fold
from skill_eval.skill.document import Span
from skill_eval.skill.surroundings import Surroundings

_USUAL_FOLDERS = ("scripts", "references", "reference", "assets")
_ROOT = LazyPattern(r"\$\{?CLAUDE_SKILL_DIR\}?/|\{baseDir\}/")
_PATH = LazyPattern(
    rf"(?<![\w./\\$}}>*~-])(?P<root>{_ROOT.pattern})?"
    r"(?P<path>(?:\.\./)*+(?:\./)?(?:[\w.-]{1,80}+/)*+[\w-][\w.-]{0,80}\.[A-Za-z]\w{0,5})"
    r"(?![\w/*<{\[-]|\.\w)"
)
_NOT_RELATIVE = LazyPattern(r"[A-Za-z][\w+.-]*:|/|~|www\.|[^/]*@")
_FILE_OR_FOLDER = LazyPattern(r"\.\w+$|/$|^\.\.")
_TEMPLATE = LazyPattern(r"[<>{}$*\[\]…]|\.\.\.")
_HOME = LazyPattern(
    r"(?:file://(?:localhost)?)?(?:~|(?:/?[A-Za-z]:)?/(?:Users|home)/(?P<user>[^/]+))/(?P<rest>.+)"
)
# The literal comes first, which lets a search skip ahead.
_FILE_URL = LazyPattern(r"file://(?<![(<\w]file://)[^\s`\"')]{1,300}(?<![.,;:])")
# Stand-ins for the reader's name, and the accounts of containers and hosted machines.
_NOBODY = LazyPattern(
    r"(?i)(?:your|my)[\w-]*|user[_-]?(?:name)?\d?|you|me|name|example|someone|x+|%\w+%|shared"
    r"|public|claude|agent|sandbox|ubuntu|runner|node|vscode|jovyan|app(?:user)?|linuxbrew"
)
_SCRIPT_SUFFIXES = (".py", ".sh", ".js", ".mjs", ".ts", ".ps1", ".rb")

_PROJECT = r"(?:project|repo|repository|workspace|codebase)"
_IN_PROJECT = (
    rf"(?:in|from|of|at) (?:the root of )?(?:the|this|their|your) (?:[\w']+ )?{_PROJECT}\b"
)
_PROJECTS_OWN = (
    rf"\b(?:{_PROJECT}|user|app|skill`?)(?:'s|’s| root)(?<!this skill's)(?<!the skill's)"
)
_OPENING_MARKS = r"[ `*\"'\[(@]*$"

_WRITES = LazyPattern(
    r"(?i)\b(?:creat|writ|sav|generat|output|produc|stor|export|emit|scaffold|renam|nam|mov)"
    r"(?:e|es|ed|ing|s|ten)?\b|\b(?:add|put|place|make|append)s?\b"
)
_USE = r"(?:run|execute|call|invoke|read|see|consult|refer to|follow|load|use|according to)"
_SOURCE = r"(?:template|script|schema|guide|guideline|format|rule|instruction|checklist|step)s?"
_USES = LazyPattern(
    # A verb counts where a clause starts or next to the path, as "a test run" is no order.
    rf"(?i)(?:^|[,:;(—–*]|\b(?:and|then|or|first|must|should|always|please))\s*{_USE}\b"
    rf"|\b(?:{_USE}|using|via|from|per|following|based on|running|reading){_OPENING_MARKS}"
    rf"|\b(?:using|with|from|per|following|based on) (?:[\w-]+ ){{0,3}}{_SOURCE}"
    rf"(?: in| at| from|:)?{_OPENING_MARKS}"
    rf"|\b(?:generate|produce|export|save) [^`]{{1,60}} with{_OPENING_MARKS}"
    r"|\b(?:python[\d.]*|bash|sh|node|pwsh|ruby|uv run)(?: -[\w-]+)* [\"']?$"
)
_DESTINATION = LazyPattern(rf"(?i)(?<!refer )(?<!according )\b(?:to|into|as){_OPENING_MARKS}")
_REDIRECT = r"(?:>|\s-o|--out[\w-]*|\btee|\btouch|\bmkdir[^`]*)[ =]*[\"']?$"
_CODE_WRITES = LazyPattern(_REDIRECT)
_OF_PROJECT = LazyPattern(rf"(?i){_PROJECTS_OWN} (?:own )?(?:[\w-]+ )?(?:script|tool|command)s?\b")
_NEEDS = LazyPattern(
    rf"(?i)\b(?:with|copy|open|import|apply|{_SOURCE}(?: is| are)?(?: in| at)?)\W*$"
)
_CLOSED_CODE = LazyPattern(r"`[^`]*`")
_SENTENCE_END = LazyPattern(r"(?<!e\.g)[.!?]\s")

# Anywhere before a path in its sentence: it is the project's, an example, or optional.
_NOT_SHIPPED = LazyPattern(
    rf"(?i){_PROJECTS_OWN}|\b{_IN_PROJECT}|\byour\b|\be\.g\.|\bexamples?\**:|→ ?`?$|{_REDIRECT}"
    r"|\b(?:for example|such as|existing|optional|if (?:it |they )?(?:exists?|present|available))"
    rf"|(?:\bnot|n't|\bnever)\W{{1,3}}(?:ship|include|have|bundle|{_USE})\b[^,;:]*$"
    rf"|\b(?:no|pending|planned|todo:?){_OPENING_MARKS}"
)
_NOT_SHIPPED_AFTER = LazyPattern(
    r"(?i)[`*\"' (]*(?:if (?:it )?(?:exists|present|available|there)|exists"
    r"|(?:does not|doesn't) exist|is (?:missing|absent|present|not (?:there|present|found))"
    r"|planned\)|coming soon"
    rf"|(?:is|are|will be|gets) (?:created|written|generated|saved)|{_IN_PROJECT})"
)
_HYPOTHETICAL_AFTER = LazyPattern(r"(?i)(?:[^.\n]|\.\w){0,60}\bwould\b")
_DISOWNED = LazyPattern(
    r"(?i)(?:\b(?:save|write|append|record|store)\b[^.\n]{0,50} (?:to|as|in)"
    rf"|\b(?:update|create|write|append to)(?: the| an?)?|{_PROJECTS_OWN}) [`*]*$"
)
_AS_SHIPPED = LazyPattern(
    r"(?i)\b(?:bundled|(?:included|provided) (?:script|helper)|(?:this|the) skill's)\b"
)
# A text clones a repository, or says that its paths or commands start in one.
_AT_PROJECT_ROOT = LazyPattern(
    rf"(?i)\b(?:(?:git|gh repo) clone|{_PROJECT}(?:'s)?[ _-]root"
    rf"|(?:root|top) of (?:[\w-]+ ){{1,3}}{_PROJECT}"
    r"|(?:in|from|inside|of) (?:the|an?|your) (?:[\w-]+ ){0,2}(?:checkout|clone))\b"
)

_MAX_REFERENCES = 2000
PLACEHOLDER = LazyPattern(
    r"(?i)[<>{}$*\[\]…|]|\.\.\."
    r"|(?:^|[/_-])(?:path/to|your|my|foo|bar|xxx+|nnn+|yyyy|name|file(?:name)?\d?)(?:[/_.-]|$)"
    r"|(?-i:[a-z_-][NX]\.)"
)
_SKILL_NAME = LazyPattern(r"[`*/]([a-z0-9][a-z0-9-]{1,63})[`*]")
_SKILLS_FOLDER = LazyPattern(r"/(?:scripts|references?|shared)/")


class Reference(NamedTuple):
    path: str  # normalised, from the skill's root
    span: Span
    is_explicit: bool  # a link, or a path that starts at the skill's own folder


def _target_path(target: str) -> str:
    return unquote(target.partition("#")[0].partition("?")[0]).replace("\\", "/")


def links(layout: Layout) -> Iterator[Reference]:
    """Relative links, which start beside their document."""
    for target, start, end in layout.links:
        if target.startswith(("#", "https://")):  # most of them
            continue
        path, is_rooted = _ROOT.subn("", _target_path(target))
        is_relative = path and not _NOT_RELATIVE.match(path)
        if is_relative and _FILE_OR_FOLDER.search(path) and not _TEMPLATE.search(path):
            folder = "" if is_rooted else posixpath.dirname(layout.document.path)
            path = posixpath.normpath(posixpath.join(folder, path))
            yield Reference(path, layout.document.span(start, end), True)


def written_paths(inspection: Inspection, layout: Layout) -> Iterator[Reference]:
    """Paths in prose and shell code that start in one of a skill's folders, or above it."""
    own = {folder.lower() for folder in inspection.skill.folders if "/" not in folder}
    text, starts = layout.document.text, (*own.union(_USUAL_FOLDERS), "..")
    # What such a path must hold. With very many folders, looking costs more than it saves.
    signs = [f"{start}/" for start in starts] if len(starts) < 20 else ["/"]
    lower = fold(text)
    signs = [sign for sign in (*map(fold, signs), "claude_skill_dir", "{basedir}") if sign in lower]
    link_starts = [link.start for link in layout.links]
    for block in _blocks_with(layout, lower, signs):
        if block.kind == "code" and block.label and language_named(block.label) != "shell":
            continue
        for found in _PATH.finditer(text, block.start, block.end):
            path = posixpath.normpath(found["path"])
            is_own = found["root"] or ("/" in path and path.partition("/")[0].lower() in starts)
            link = bisect_right(link_starts, found.start()) - 1
            if is_own and not (link >= 0 and found.start() < layout.links[link].end):
                yield Reference(path, layout.document.span(*found.span()), bool(found["root"]))


def _blocks_with(layout: Layout, text: str, signs: list[str]) -> list[Block]:
    blocks = set()
    for sign in signs:
        at = text.find(sign)
        while at >= 0:
            if block := layout.block_at(at):
                blocks.add(block)
            at = text.find(sign, block.end if block else at + 1)
    return sorted(blocks, key=lambda block: block.index)


def guides(inspection: Inspection) -> Iterator[Layout]:
    """The Markdown documents that the manifest leads to. A template's links are for its copy."""
    layouts, pending = inspection.facts.layouts, [inspection.skill.manifest_name]
    reach, seen, given = inspection.facts.reach, set(pending), set[object]()
    for near in pending:
        text = layouts[near].document.text if near in layouts else ""
        mentions = (mention for mention in reach.mentions(text) if mention.is_of_a_file)
        for path in (path for mention in mentions for path in reach.files(mention, near, given)):
            is_guide = path.endswith(".md") and not re.search("(?i)template|example|asset", path)
            if is_guide and path in layouts and path not in seen:
                seen.add(path)
                pending.append(path)
                yield layouts[path]


def home_paths(inspection: Inspection, layout: Layout) -> Iterator[Reference]:
    """Links to, and runs of, a file that only its author's home folder holds."""
    for target, start, end in layout.links:
        if _is_personal(inspection, path := _target_path(target)):
            yield Reference(path, layout.document.span(start, end), True)
    for found in _FILE_URL.finditer(layout.document.text):
        block = layout.block_at(found.start())
        if block and block.kind != "code" and _is_personal(inspection, found[0]):
            yield Reference(found[0], layout.document.span(*found.span()), False)
    for fact in inspection.executed:
        is_script = fact.span.document is layout.document and fact.text.endswith(_SCRIPT_SUFFIXES)
        is_personal = is_script and _is_personal(inspection, path := _as_written(fact))
        if is_personal and not _is_set_up(path, layout.document.text):
            yield Reference(path, fact.span, False)


def _is_set_up(path: str, text: str) -> bool:
    """Whether the skill installs or clones into its folder in `~`, or has that as a default."""
    if not path.startswith("~/"):
        return False
    folder = re.escape(path.split("/")[1])
    alone = rf"(?:~|\$\{{?HOME\}}?)/{folder}/?(?![\w./-]*\w)"
    return bool(re.search(rf"{alone}|\bclone\b.{{0,200}}/{folder}\b", text))


def _as_written(fact: Fact) -> str:
    """A fact calls every home folder `~`, which hides whether it was a placeholder."""
    source = fact.span.text[:2000].replace("\\", "/")
    named = re.search(rf"/(?:Users|home)/[^/]+{re.escape(fact.text[1:])}", source)
    return named[0] if named and fact.text.startswith("~/") else fact.text


def _is_personal(inspection: Inspection, path: str) -> bool:
    home = _HOME.fullmatch(path)
    if not home or _TEMPLATE.search(path) or _NOBODY.fullmatch(home["user"] or ""):
        return False
    folders = home["rest"].split("/")[:-1]
    is_installed_copy = {inspection.skill.folder_name, inspection.skill.name} & set(folders)
    # Every user's tools keep the same hidden files, such as ~/.nvm/nvm.sh.
    is_everyones = not home["user"] and home["rest"].startswith(".") and "skills" not in folders
    return not is_installed_copy and not is_everyones


def introduction(layout: Layout, span: Span) -> str:
    """A path's sentence up to it. In code, the sentence before the block, and the code so far."""
    block = layout.block_at(span.start)
    if block is None:
        return ""
    before = layout.document.text[max(block.start, span.start - 300) : span.start]
    if block.kind != "code":
        return _SENTENCE_END.split(before)[-1]
    return f"{_SENTENCE_END.split(layout.text_of(block.lead)[-200:])[-1]}\n{before}"


def is_called_for(words: str) -> bool:
    """Whether the words before a path say to run or read it, or it heads an entry in a list."""
    is_entry = not re.search(r"\w", words.rpartition("|")[2])
    is_in_another_script = any(letter.isalpha() and not letter.isascii() for letter in words)
    return is_entry or is_in_another_script or _is_used(words) or bool(_NEEDS.search(words))


def is_plainly_elsewhere(span: Span) -> bool:
    """Whether the very next words disown a path. Nothing less excuses a link."""
    text = span.document.text
    before = text[max(span.start - 80, 0) : span.start]
    is_written = _DISOWNED.search(before) and not _is_used(before)
    return bool(is_written or _NOT_SHIPPED_AFTER.match(text, span.end))


def is_for_elsewhere(layout: Layout, span: Span) -> bool:
    """Whether its sentence shows that a path is written, an example, or the project's."""
    text, block = layout.document.text, layout.block_at(span.start)
    if block is None:
        return False
    before = text[max(block.start, span.start - 200) : span.start]
    if block.kind == "code":
        line = before.rpartition("\n")[2]
        return bool(_CODE_WRITES.search(line) or _OF_PROJECT.search(introduction(layout, span)))
    return bool(
        _disowns(_governing_words(layout, block, before))
        or _NOT_SHIPPED_AFTER.match(text, span.end)
        or _HYPOTHETICAL_AFTER.match(text, span.end)
    )


def _governing_words(layout: Layout, block: Block, before: str) -> str:
    """A path that opens a list item or a row is governed by what introduces the list."""
    sentence = _SENTENCE_END.split(before)[-1]
    is_bare = len(sentence.strip("-*` |")) < 3
    return layout.text_of(block.lead)[-200:] if block.lead and is_bare else sentence


def _disowns(words: str) -> bool:
    return bool(_NOT_SHIPPED.search(words) or (_WRITES.search(words) and not _is_used(words)))


def _is_used(before: str) -> bool:
    """Whether the verb nearest to a path runs or reads it, rather than writes it."""
    words = _CLOSED_CODE.sub("``", before)  # an earlier `scripts/run.sh` holds no verb
    if _DESTINATION.search(words):
        return False
    return _last_end(_USES, words) > _last_end(_WRITES, words)


def _last_end(pattern: re.Pattern[str], words: str) -> int:
    return max((found.end() for found in pattern.finditer(words)), default=0)


def _manifest_layout(inspection: Inspection) -> Layout | None:
    return inspection.facts.layouts.get(inspection.skill.manifest_name)


def _unresolved(inspection: Inspection, found: Iterable[Reference]) -> list[Reference]:
    """The references that lead to no file or folder of that exact name."""
    skill = inspection.skill
    return [
        reference
        for reference in islice(found, _MAX_REFERENCES)
        if not skill.find(reference.path)
        and reference.path != "."
        and reference.path not in skill.folders
    ]


def _in_manifest(inspection: Inspection) -> list[Reference]:
    if "references" not in inspection.memo:
        layout = _manifest_layout(inspection)
        found = chain(links(layout), written_paths(inspection, layout)) if layout else ()
        inspection.memo["references"] = _unresolved(inspection, found)
    references: list[Reference] = inspection.memo["references"]
    return references


def _in_guides(inspection: Inspection) -> list[Reference]:
    if "guide links" not in inspection.memo:
        # Finding the guides is slower than seeing that no document's links are broken.
        manifest = _manifest_layout(inspection)
        others = (layout for layout in inspection.facts.layouts.values() if layout is not manifest)
        is_any_broken = any(_unresolved(inspection, links(each)) for each in others if each.links)
        found = chain.from_iterable(map(links, guides(inspection))) if is_any_broken else ()
        inspection.memo["guide links"] = _unresolved(inspection, found)
    references: list[Reference] = inspection.memo["guide links"]
    return references


def _is_needed(inspection: Inspection, layout: Layout, reference: Reference) -> bool:
    """In a code block, only a file that is run must already be there."""
    block = layout.block_at(reference.span.start)
    is_prose = block is None or block.kind != "code"
    return reference.is_explicit or is_prose or _is_run(inspection, reference.path)


def _is_run(inspection: Inspection, path: str) -> bool:
    if "executed" not in inspection.memo:
        inspection.memo["executed"] = {
            fact.text.removeprefix("${SKILL}/") for fact in inspection.executed
        }
    return path in inspection.memo["executed"]


def _is_disowned(layout: Layout, reference: Reference) -> bool:
    if reference.is_explicit:
        return is_plainly_elsewhere(reference.span)
    return is_for_elsewhere(layout, reference.span)


def _expected(inspection: Inspection, references: list[Reference]) -> Iterator[Reference]:
    """Those that should exist. What one sentence writes, another may read."""
    layouts = inspection.facts.layouts
    elsewhere = {fact.text for fact in inspection.of_kind("writes")}
    elsewhere |= {r.path for r in references if _is_disowned(layouts[r.span.document.path], r)}
    for reference in references:
        if reference.path not in elsewhere and not PLACEHOLDER.search(reference.path):
            yield reference


def _is_another_trees(inspection: Inspection, layout: Layout, reference: Reference) -> bool:
    """Whether a path that is no link starts in a project, a clone or another skill."""
    skill, (path, span, _) = inspection.skill, reference
    block = layout.block_at(span.start)
    paragraph = layout.text_of(block)[:2000] if block and block.kind != "code" else ""
    owners = (f"../{name}/{path}" for name in _SKILL_NAME.findall(paragraph)[:10])
    in_subfolders = inspection.facts.reach.files(Mention("", path, "", 0), "", set())
    if in_subfolders or any(map(inspection.skill.surroundings.home_of, owners)):
        return True
    words = introduction(layout, span)
    # Projects seldom have a folder of this name.
    if path.startswith(("references/", "reference/")) or _AS_SHIPPED.search(words):
        return False
    is_code = block is not None and block.kind == "code"
    if _AT_PROJECT_ROOT.search(words) or not (is_code or is_called_for(words)):
        return True
    if "in a project" not in inspection.memo:
        inspection.memo["in a project"] = bool(_AT_PROJECT_ROOT.search(layout.document.text))
    folder = posixpath.dirname(path)
    return folder not in skill.folders and ("/" in folder or inspection.memo["in a project"])


def _missing(inspection: Inspection, layout: Layout) -> Iterator[Hit]:
    skill, reach = inspection.skill, inspection.facts.reach
    absent = [
        reference
        for reference in (*_in_manifest(inspection), *_in_guides(inspection))
        if not reference.path.startswith("..")
        and reference.path.lower() not in skill.paths_by_lower_case
    ]
    for reference in _expected(inspection, absent):
        path, span, is_explicit = reference
        if not _is_needed(inspection, layout, reference):
            continue
        if "/" in path and inspection.skill.surroundings.has_from_above(path):
            continue
        if not is_explicit and _is_another_trees(inspection, layout, reference):
            continue
        moved = reach.resolve(posixpath.basename(path), "")
        if moved and span.document is not layout.document:
            continue  # a guide's link often has the wrong folder, but only one file fits it
        title = f"{path} is referred to, but is missing from the skill"
        yield Hit(span, title, fix=f"Did you mean `{moved}`?" if moved else "", subject=path)


@check
def missing_reference(inspection: Inspection) -> Iterator[Hit]:
    layout = _manifest_layout(inspection)
    hits = list(_missing(inspection, layout)) if layout and not inspection.skill.unlisted else []
    paths = list(dict.fromkeys(hit.subject for hit in hits))
    for hit in hits:
        if len(paths) == 1:
            yield hit
        else:  # one finding, as they are mostly lost together, by a move or in packing
            yield hit._replace(title=f"{hit.title} (1 of {len(paths)} such files)", subject="")


@check
def wrong_case_reference(inspection: Inspection) -> Iterator[Hit]:
    for path, span, _ in (*_in_manifest(inspection), *_in_guides(inspection)):
        actual = inspection.skill.paths_by_lower_case.get(path.lower())
        if actual and actual != inspection.skill.manifest_name:
            title = f"{path} differs in letter case from the file, {actual}"
            root = disk.realpath(inspection.skill.root)  # the document may be above it
            start = os.path.join(root, posixpath.dirname(span.document.path))
            written = os.path.relpath(os.path.join(root, actual), start).replace(os.sep, "/")
            yield Hit(span, title, fix=f"Write `{written}`.", subject=actual)


def _is_relied_on(inspection: Inspection, layout: Layout, reference: Reference) -> bool:
    """Unless it is a link, `../lib/a.ts` may as well be a path in the user's project."""
    path, span, is_explicit = reference
    if is_explicit:
        return not is_plainly_elsewhere(span) and not PLACEHOLDER.search(path)
    is_skills = path.endswith(".md") or _SKILLS_FOLDER.search(path) or _is_run(inspection, path)
    is_meant = is_skills and not is_for_elsewhere(layout, span)
    return bool(is_meant) and _is_needed(inspection, layout, reference)


def _outside(inspection: Inspection, reference: Reference) -> Hit | None:
    path, span, _ = reference
    around = inspection.skill.surroundings
    is_run = _is_run(inspection, path)
    if around.is_in_plugin(path) or (around.is_in_outer_skill(path) and not is_run):
        return None
    if around.path_in_plugin(path):
        return Hit(span, f"{path} is missing from the skill's plugin", fix="Correct the path.")
    if (home := around.home_of(path)) is None:
        return Hit(span, f"{path} is outside the skill, and is missing there")
    owner = "another skill" if home == "skill" else f"its {home}"
    return Hit(
        span,
        f"{path} is outside the skill, in {owner}, and was not audited with it",
        None if is_run and inspection.untrusted else Severity.INFO,
        fix="Ship them together, or copy the file into the skill.",
    )


def _is_to_a_sibling(around: Surroundings, path: str) -> bool:
    """Of a guide's links out of the skill, the rest are mostly for the pages it was copied from."""
    sibling = "/".join(path.split("/")[:2])
    return around.is_in_plugin(f"{sibling}/SKILL.md") or (
        path == f"{sibling}/SKILL.md" and bool(around.path_in_plugin(path))
    )


@check
def outside_reference(inspection: Inspection) -> Iterator[Hit]:
    layout = _manifest_layout(inspection)
    if layout is None:
        return
    own = f"../{inspection.skill.folder_name}/"
    personal = list(islice(home_paths(inspection, layout), _MAX_REFERENCES))
    hits = [
        Hit(span, f"{path} is in someone's home folder, outside the skill")
        for path, span, _ in _expected(inspection, personal)
    ]
    around = inspection.skill.surroundings
    siblings = [
        reference
        for reference in _in_guides(inspection)
        if reference.path.startswith("..") and _is_to_a_sibling(around, reference.path)
    ]
    for reference in (*_in_manifest(inspection), *siblings):
        is_outside = reference.path.startswith("..") and not reference.path.startswith(own)
        if is_outside and _is_relied_on(inspection, layout, reference):
            hits += filter(None, [_outside(inspection, reference)])
    yield from [hit for hit in hits if hit.severity is None] or hits
