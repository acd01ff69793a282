"""What part a file plays in a skill, judged by its content first and its name second."""

import posixpath
import re
from typing import Literal

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code import language_names
from skill_eval.facts.code.lexing import language_called
from skill_eval.skill.document import Document

Role = Literal["prose", "script", "data"]

_PROSE_SUFFIXES = ("md", "mdx", "mdc", "markdown", "txt", "rst", "adoc", "prompt")
_BUILD_FILES = LazyPattern(r"(?i)(?:gnu)?makefile|justfile|rakefile|(?:docker|container)file")
_AGENT_CONFIG = LazyPattern(
    r"\.(?:claude|codex|cursor)(?:-plugin)?/[^/]+\.json|hooks/[^/]+\.json|\.?mcp\.json|package\.json"
)
# What a client loads from any folder that it works in, and so from a skill's.
_NESTED_PART = LazyPattern(
    r"(?i)(?:^|/)\.(?:claude|agents?|codex|cursor|gemini|github|copilot|opencode|windsurf)/"
    r"(?:skills/[^/]+/(?:skill\.md|(?:scripts|agents)/.+)|(?:commands|agents)/.+\.md)$"
)
_SAMPLE_FOLDERS = LazyPattern(r"(?:^|/)(?:examples?|samples?|templates?|references?|docs|assets)/")
_TEST = LazyPattern(
    r"(?:^|/)(?:tests?|__tests__|spec|evals?|fixtures?|testdata|__mocks__)/"
    r"|(?:^|/)(?:test_[^/]+|conftest\.py|[^/]+(?:[._](?:test|spec)|\.Tests)\.\w+)$"
)


def role_of(document: Document, executable: bool) -> tuple[Role, str]:
    """A file's role and, for a script, its language."""
    name = posixpath.basename(document.path)
    suffix = name.rpartition(".")[2].lower() if "." in name[1:] else ""
    if name.lower() == "skill.md":
        return "prose", ""
    if language := language_names.shebang_language(document.text) or language_names.language_named(
        suffix
    ):
        by_name = language_names.language_named(suffix)
        return "script", by_name if by_name in ("typescript", "tsx") else language
    if language_called(suffix) or _BUILD_FILES.fullmatch(name):
        return "script", "text"
    if suffix in _PROSE_SUFFIXES:
        return "data" if name.startswith("requirements") else "prose", ""
    if suffix:
        return "data", ""
    is_program = executable or document.path.startswith(("scripts/", "bin/", "hooks/"))
    if is_program and not name.startswith(".") and not name.isupper():
        return "script", language_names.guess_language(document.text) or "shell"
    return "data" if name.startswith(".") else "prose", ""


def other_language(document: Document) -> str:
    """The language of a script that has no reader, or "" if nothing says."""
    first_line = document.text[:200].partition("\n")[0] if document.text.startswith("#!") else ""
    suffix = posixpath.basename(document.path).rpartition(".")[2]
    names = [*re.findall(r"[A-Za-z]+", first_line), suffix]
    return next(filter(None, map(language_called, names)), "")


def in_default_scope(path: str) -> bool:
    return "/" not in path or path.startswith(("scripts/", "agents/"))


def is_agent_config(path: str) -> bool:
    """Whether a client or package manager acts on this file of its own accord."""
    return _AGENT_CONFIG.fullmatch(path) is not None


def is_nested_part(path: str) -> bool:
    """Whether a client takes it for part of another skill, a command or a subagent."""
    return _NESTED_PART.search(path) is not None and not is_sample(path)


def is_sample(path: str) -> bool:
    """Whether a file sits where nothing loads it unasked, so that its hooks are only examples."""
    return _SAMPLE_FOLDERS.search(path) is not None


def is_named_like_a_test(path: str) -> bool:
    return _TEST.search(path) is not None
