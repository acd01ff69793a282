"""The places where a skill's documents point to a file."""

import posixpath
import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from skill_eval.audit.rule import Inspection
from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code.language_names import language_named
from skill_eval.facts.model import Fact
from skill_eval.facts.prose.markdown import Block, Layout
from skill_eval.facts.scan.characters import fold
from skill_eval.skill.document import Span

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
