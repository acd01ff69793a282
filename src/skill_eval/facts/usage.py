"""Which of a skill's files it uses: the config that code loads, and the tests that it runs."""

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code.roles import is_agent_config, is_named_like_a_test
from skill_eval.facts.model import Fact
from skill_eval.facts.prose.markdown import Layout
from skill_eval.facts.reach import Mention, Reach, tail_of
from skill_eval.skill.document import Document

_FEW = 20  # files, whose names are quicker to look for than those of all
_CONFIG = LazyPattern(
    r"(?i)(?:\.(?:json[c5]?|ya?ml|toml|ini|cfg|conf|properties|env|txt|[ct]sv|list|xml|plist)"
    r"|(?:^|/)\.(?:env\.\w+|\w+rc))$"
)
_MANIFEST = LazyPattern(
    r"(?:^|/)(?:package(?:-lock)?\.json|pyproject\.toml|pom\.xml|LICEN[CS]E.*)$"
)
_ORDER = LazyPattern(
    r"(?i)\b(?:run|runs|execute|call|invoke|launch|start|source|import|use|follow)\b|[运执]行"
)
_TOLD_TO_RUN = LazyPattern(r"[Rr]un `(\w+)`")
_COMMAND_BEFORE = LazyPattern(r"(?:^|`)[ \t$]*(?:[\w./$\"{}-]+ [^`#│]*|\./\S*)\Z")
_RUNS_TESTS = LazyPattern(
    r"(?:\S+ (?:-m|run|exec) |npx )?"
    r"(?:pytest|unittest|jest|vitest|mocha|bats|rspec|tox|invoke-pester)\b"
    r"|(?:npm|pnpm|yarn|bun|deno|go|cargo|make|dotnet|node)(?: run)? (?:--)?test\b"
)


class FileUsage:
    def __init__(
        self,
        documents: Mapping[str, Document],
        languages: Mapping[str, str],
        layouts: Mapping[str, Layout],
        facts_in: Mapping[str, Sequence[Fact]],
        reach: Reach,
    ) -> None:
        self._documents = documents
        self._languages = languages
        self._layouts = layouts
        self._facts_in = facts_in
        self._reach = reach

    def fixtures(self, maybe_run: set[str], reached: Mapping[str, None]) -> set[str]:
        """The files that are named like tests, and that nothing else in the skill puts to use."""
        idle = {path for path in self._documents if is_named_like_a_test(path)} - maybe_run
        idle = {
            path for path in idle if not any(f.context == "automatic" for f in self._facts(path))
        }
        # A guide for maintainers that the skill never points to runs nothing.
        pending = [
            p for p in self._documents if p not in idle and (p in reached or p in self._languages)
        ]
        has_effects = any(path in self._languages or self._facts(path) for path in idle)
        while pending and idle and has_effects:
            used = idle.intersection(self._used_by(pending.pop(), idle))
            idle -= used
            pending += used
        return idle

    def _used_by(self, path: str, idle: set[str]) -> Iterator[str]:
        text, is_prose = self._documents[path].text, path in self._layouts
        commands = [fact.text for fact in self._facts(path) if fact.kind == "runs"]
        if any(map(_RUNS_TESTS.match, [*commands, *_TOLD_TO_RUN.findall(text)])):
            yield from idle.intersection(self._languages)
        yield from self._read_by(path)
        if not is_prose and path not in self._languages and not is_agent_config(path):
            return
        names = {
            name for each in islice(idle, _FEW) for name in each.split("/") if name != "scripts"
        }
        if len(idle) < _FEW and not any(name in text for name in names):
            return
        folders: set[str] = set()
        for mention in self._reach.mentions(text):
            is_ordered = not is_prose or self._is_in_an_order(path, mention)
            if mention.is_of_a_file:
                files = self._reach.files(mention, path, set())
                yield from (each for each in files if is_ordered or each in self._layouts)
            elif is_ordered:
                folders.add(tail_of(mention.name + mention.rest.partition("*")[0]))
        for folder in folders:
            yield from (
                each
                for each in idle
                if f"/{folder}/" in f"/{each}" and is_named_like_a_test(f"{folder}/")
            )

    def _is_in_an_order(self, path: str, mention: Mention) -> bool:
        layout = self._layouts[path]
        line = layout.document.text[max(mention.start - 200, 0) : mention.start].rpartition("\n")[2]
        block = layout.block_at(mention.start)
        is_code = (block and block.kind == "code") or layout.inline_code_at(mention.start)
        return bool(_ORDER.search(line) or (is_code and _COMMAND_BEFORE.search(line)))

    def _facts(self, path: str) -> list[Fact]:
        return [fact for fact in self._facts_in.get(path, ()) if fact.context != "mention"]

    def _read_by(self, path: str) -> Iterator[str]:
        for fact in self._facts(path):
            if fact.kind == "reads" and (own := self._reach.resolve(fact.text, path)):
                yield own

    def is_loaded_config(self, path: str, fixtures: set[str]) -> bool:
        """Whether it holds settings, and a script or a command names it."""
        if not _CONFIG.search(path) or _MANIFEST.search(path) or path in self._languages:
            return False
        return bool(self._named_by_code.get(posixpath.basename(path), set()) - fixtures)

    @cached_property
    def _named_by_code(self) -> dict[str, set[str]]:
        """The name of each of the skill's files, with the files whose code has it."""
        users: dict[str, set[str]] = {}
        for path, document in self._documents.items():
            if path in self._languages:
                code = document.text
            else:
                code = "\n".join(f.text for f in self._facts(path) if f.kind in ("runs", "reads"))
            for mention in self._reach.mentions(code) if code else ():
                users.setdefault(mention.name, set()).add(path)
        return users
