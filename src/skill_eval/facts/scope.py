"""Which of a skill's files a text leads to: by name, folder or glob, or by what its code runs."""

import posixpath
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Literal

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.model import HOLE, Fact
from skill_eval.facts.reach import Mention, Reach, by_tail, tail_of
from skill_eval.facts.scan.keywords import Keywords
from skill_eval.facts.tables.paths import PLUGIN_VARIABLES, SKILL_ROOT
from skill_eval.skill.document import Document
from skill_eval.skill.folder import Skill

# What a text leads to: only what it runs, every file that it names, or folders as well. With
# "paths", a bare `README.md` or `tests/` is the user's, as it is in a plugin's command.
Breadth = Literal["runs", "paths", "files", "folders"]

# The files that a program runs without being given their names.
_BUILD_FILES = {
    "make": r"(?:gnu)?makefile",
    "just": r"\.?justfile",
    "rake": r"rakefile",
    "task": r"taskfile\.ya?ml",
    "tox": r"tox\.ini",
    "nox": r"noxfile\.py",
}
_RUNNER_IN_TEXT = LazyPattern(rf"(?:`|[Rr]un |with )({'|'.join(_BUILD_FILES)})\b")
_PATH_BEFORE = LazyPattern(
    r"(?:(?:[.)}\"']|\$\w+)[/\\]|(?:\b(?:cd|pushd)|\s(?:-C|--prefix|--directory))[ =][\"']?)\Z"
)
_QUOTE_BEFORE = LazyPattern(r"[\"'/\\]\Z")
_NAME_GOES_ON = LazyPattern(r"[/\\]?[\w*-]|\.\w")
_ORDER_TO_RUN_ALL = LazyPattern(r"(?i)\b(?:run|execute|source) (?:each|every|all)")
_MODULE_RUN = LazyPattern(r"(?i)(?:python[\d.]*|py)[)}]?(?: -\w+)* -m +([\w.]+)")
_LOOP = LazyPattern(r"\bfor \w+ in ")
_RUN_BEFORE = LazyPattern(
    r"(?:\b(?:(?:ba|z)?sh|python3?|node|ruby|perl|source|include|for \w+ in) |[\s@]\./)\S*\Z"
)
_SCRIPTS_ANYWHERE = LazyPattern(r"\*\.(?:(?:ba|z)?sh|py|[cm]?js|ts|ps1|rb|pl)\b|\.\./\*[\w./*-]*")
_FIND_OR_LOOP = LazyPattern(r"(?m)^.{0,300}?\b(?:find|for|ls)\b.{0,300}")
_OUTWARD = LazyPattern(
    rf"(?:({'|'.join(PLUGIN_VARIABLES)})[}}\"']{{0,2}}/|(?<![\w./-])(?=\.\./))([\w./-]{{1,300}})"
)


class ScopeWalk:
    """One walk through a skill. A group of files is given once, however many texts name it."""

    def __init__(self, skill: Skill, reach: Reach, is_output: Callable[[str], bool]) -> None:
        self._skill = skill
        self._reach = reach
        self._is_output = is_output
        self._given: set[object] = set()
        self.maybe_run: set[str] = set()  # by a path that is known only when the code runs

    def led_to(self, document: Document, facts: Sequence[Fact], breadth: Breadth) -> Iterator[str]:
        """`facts` are those of the document."""
        text, near = document.text, document.path
        facts = [fact for fact in facts if fact.context != "mention"]
        if breadth == "paths":
            facts = [fact for fact in facts if SKILL_ROOT in fact.text]
        unknown = [fact for fact in facts if _runs_unknown_code(fact)]
        told = set(_RUNNER_IN_TEXT.findall(text) if breadth != "paths" else ())
        if breadth == "runs" and self._skill.kind == "plugin":
            # A maintainer's script gives `rsync` or `git` all of the repository's folders.
            facts = []
        for path in self._by_facts(document, facts, unknown, told):
            self.maybe_run.add(path)
            yield path
        for module in _MODULE_RUN.findall(text) if breadth != "runs" and " -m " in text else ():
            files = (module.replace(".", "/") + end for end in (".py", "/__main__.py"))
            yield from filter(None, (self._reach.resolve(file, near) for file in files))
        for mention in self._reach.mentions(text):
            line = text[max(mention.start - 200, 0) : mention.start].rpartition("\n")[2]
            if breadth == "runs" and not _RUN_BEFORE.search(line):
                continue
            if breadth == "paths" and not _is_a_path(mention):
                continue
            if mention.is_of_a_file:
                yield from self._reach.files(mention, near, self._given)
            elif breadth != "files":
                is_run = bool(_ORDER_TO_RUN_ALL.search(line) or (unknown and _LOOP.search(line)))
                paths = list(self._in_folder(*_split_glob(mention.path), near, is_run))
                self.maybe_run.update(paths if unknown or is_run else ())
                yield from paths
        if breadth == "folders" and self._skill.folders:
            paths = list(self._by_folder_name(document, bool(unknown)))
            self.maybe_run.update(paths if unknown else ())
            yield from paths

    def shared_files(self, document: Document) -> Iterator[str]:
        """The files of a skill's plugin that a text names. Another skill's are left to it."""
        skill, text = self._skill, document.text
        if not any(sign in text for sign in ("../", *PLUGIN_VARIABLES)) or skill.kind != "skill":
            return
        around, folder = skill.surroundings, posixpath.dirname(document.path)
        for root, path in _OUTWARD.findall(text) if around.to_plugin != "." else ():
            path = f"{SKILL_ROOT}/{around.to_plugin}/{path}" if root else path
            shared = self._reach.shared(path.rstrip("."), folder)
            if shared and around.home_of(shared) != "skill":
                yield shared

    def _is_new(self, group: object) -> bool:
        is_new = group not in self._given
        self._given.add(group)
        return is_new

    def _by_facts(
        self, document: Document, facts: Sequence[Fact], unknown: Sequence[Fact], runners: set[str]
    ) -> Iterator[str]:
        for fact in facts:
            if fact.kind == "runs" and "minor" not in fact.tags:
                runners.add(fact.subject)
                for word in fact.text.split()[1:]:  # a program given a folder may run what it holds
                    if not self._is_skipped(word):
                        yield from self._in_folders_ending(word, "*")
        for runner in sorted(runners.intersection(_BUILD_FILES)):
            yield from (path for path in self._build_files[runner] if path != document.path)
        for fact in unknown:
            read = [each.text for each in fact.origins() if each.kind == "reads"]
            for path in dict.fromkeys([fact.text, *read] if "file" in fact.tags else read):
                yield from self._could_be(path)
        if any("file" in fact.tags for fact in unknown):  # a shell's loop hides what it is over
            lines = "\n".join(_FIND_OR_LOOP.findall(document.text)) if "*" in document.text else ""
            for glob in _SCRIPTS_ANYWHERE.findall(lines):
                yield from self._could_be(glob)

    def _could_be(self, path: str) -> Iterator[str]:
        """The files that fit a path with wildcards, or with parts that are not known."""
        if "*" not in (glob := HOLE.sub("*", tail_of(path)).lstrip("/")):
            return
        if "/" not in glob and glob.endswith(".*"):  # one of a Python package's modules
            glob = glob.replace(".", "/")
        folder, inner = _split_glob(glob)
        if folder:
            yield from self._in_folders_ending(folder, inner, is_run=True)
        elif "*" in path and glob != "*":
            yield from self._matching("", glob, is_run=False)

    def _by_folder_name(self, document: Document, runs_unknown_code: bool) -> Iterator[str]:
        """A folder with no slash after it: in a path, or as a string from which one is built."""
        text = document.text
        for name, start in self._folder_names.find(text):
            before = text[max(start - 40, 0) : start]
            is_path = _PATH_BEFORE.search(before) or (
                runs_unknown_code and _QUOTE_BEFORE.search(before)
            )
            is_whole = not _NAME_GOES_ON.match(text, start + len(name))
            if is_path and is_whole and not self._is_skipped(name):
                yield from self._in_folders_ending(name, "*")

    def _in_folder(self, folder: str, glob: str, near: str, is_run: bool) -> Iterator[str]:
        # Scripts and guides often name a tool's folder, to say that it should be passed over.
        if glob.strip("*/") or is_run or not self._is_skipped(folder):
            for each in self._reach.candidates(folder, posixpath.dirname(near)):
                yield from self._matching(f"{each}/", glob, is_run)
            if folder.startswith(("/", "../")):  # after a quote, a bracket or a `cd`
                yield from self._in_folders_ending(folder, glob, is_run)

    def _in_folders_ending(self, path: str, glob: str, is_run: bool = False) -> Iterator[str]:
        """After a `cd`, or from a folder that is computed, only the end of a path is known."""
        tail = tail_of(path)
        if tail and self._is_new((tail, glob, is_run, "anywhere")):
            first, _, deeper = tail.partition("/")
            inner = [f"{each}/{deeper}" for each in self._skipped.get(first, ()) if deeper]
            for folder in (*self._folders.get(tail, ()), *inner):
                yield from self._matching(f"{folder}/", glob, is_run)

    def _matching(self, folder: str, glob: str, is_run: bool) -> Iterator[str]:
        if not self._is_new((folder, glob, is_run)):
            return
        start = folder + glob.partition("*")[0]
        first, end = (bisect_left(self._paths, start + last) for last in ("", "\U0010ffff"))
        paths = self._paths[first:end]
        if self._skill.is_skipped(folder):
            paths += self._skill.files_in_skipped(folder)
        for path in paths:
            # Naming the folder that results are saved in does not make them part of the skill.
            is_kept_here = path.startswith(("evals/", ".skill-eval/")) and glob == "*"
            is_result = is_kept_here and not is_run and self._is_output(path)
            if fnmatchcase(path[len(folder) :], glob) and not is_result:
                yield path

    def _is_skipped(self, folder: str) -> bool:
        return posixpath.basename(tail_of(folder)) in self._skipped

    @cached_property
    def _build_files(self) -> dict[str, list[str]]:
        names = [path for path in self._skill.files if "/" not in path]
        return {
            runner: [name for name in names if re.fullmatch(pattern, name.lower())]
            for runner, pattern in _BUILD_FILES.items()
        }

    @cached_property
    def _paths(self) -> list[str]:
        return sorted(self._skill.files)

    @cached_property
    def _folders(self) -> dict[str, list[str]]:
        return by_tail(sorted(self._skill.folders))

    @cached_property
    def _skipped(self) -> dict[str, list[str]]:
        return by_tail(path[:-1] for path in self._skill.skipped if path.endswith("/"))

    @cached_property
    def _folder_names(self) -> Keywords:
        return Keywords([*(n for n in self._folders if "/" not in n and n.isprintable()), "\0"])


def _is_a_path(mention: Mention) -> bool:
    is_rooted = any(name in mention.prefix for name in ("../", *PLUGIN_VARIABLES))
    return is_rooted or (mention.is_of_a_file and ("/" in mention.path or "@" in mention.prefix))


def _split_glob(path: str) -> tuple[str, str]:
    """The folder before any wildcard, and the pattern for what is below it."""
    end = path.partition("*")[0].rfind("/") + 1
    return path[:end], path[end:] or "*"


def _runs_unknown_code(fact: Fact) -> bool:
    if fact.kind != "evaluates":
        return False
    return "${__" in fact.text or ("file" in fact.tags and "*" in fact.text)
