"""Which skill a test is for, and which one its request should load."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from skill_eval.evals.cases import Query
from skill_eval.evals.suites import keys
from skill_eval.evals.suites.files import entries
from skill_eval.evals.suites.keys import Keys, as_list, text_in
from skill_eval.skill.discovery import is_skill_folder
from skill_eval.skill.folder import Skill
from skill_eval.skill.surroundings import Surroundings

_VERB = r"(?:read|load|activate|invoke|select|use|open|consult|trigger|reference)(?:s|e?d)?"
_VERBS = rf"{_VERB}(?: \({_VERB}\)| (?:or|and) {_VERB})?"
_SKILL = (
    r"(?:(?:[\w.-]*/)*(?P<name>[\w.:-]+)(?: skill|(?:'s | skill's | |/)skill\.md)"
    r"|(?:skill's )?skill(?:\.md)?)(?: file)?"
)
_WHEN = r"(?: \(| (?:before|first|for|since|because|to|as|in response|when)\b).*"
# A sentence that says only whether a skill is loaded, with when or why at most.
_ON_LOADING = (
    rf"(?:(?:the )?(?:agent|model|claude) )?(?:(?P<not>(?:did|does|should|must)(?: not|n't)|never) "
    rf"|should |must )?{_VERBS} (?:the |this )?{_SKILL}(?:{_WHEN})?",
    rf"(?:the )?(?P<name>[\w.:-]+)(?: skill)? (?:is|was)(?P<not> not)? {_VERBS}"
    rf"(?:{_WHEN}| and its skill\.md.*)?",
)


def is_nothing(name: str) -> bool:
    return name.strip().lower() in ("", "none", "null", "n/a", "-")


def bare(name: str) -> str:
    """Without a plugin, a slash or a path."""
    path = name.strip().lower().removesuffix("/skill.md").rstrip("/")
    return path.rpartition("/")[2].rpartition(":")[2]


@dataclass
class Names:
    """What tests may call the skill."""

    root: str
    others_for_it: set[str] = field(default_factory=set)

    @cached_property
    def own(self) -> set[str]:
        names = os.path.basename(os.path.abspath(self.root)), Skill(self.root).name
        return set(map(bare, filter(None, names)))

    @cached_property
    def siblings(self) -> set[str]:
        beside = filter(is_skill_folder, entries(os.path.dirname(os.path.abspath(self.root))))
        return {bare(os.path.basename(path)) for path in beside} - self.own

    @cached_property
    def prefixes(self) -> list[str]:
        """A plugin's skill is called `plugin:skill`."""
        plugin = Surroundings(self.root).plugin
        names = [os.path.basename(plugin.root), plugin.name] if plugin else []
        return ["", *(f"{name}:" for name in names)]

    def is_own(self, name: str) -> bool:
        return bare(name) in self.own | self.others_for_it

    def former(self, expected: Iterable[str]) -> set[str]:
        """A catalogue puts a prefix on a skill's name, and leaves its tests as they were."""
        names = set(map(bare, expected))
        if any(map(self.is_own, names)):
            return set()
        ends = {name for name in names if any(own.endswith(f"-{name}") for own in self.own)}
        return ends - self.siblings if ends else ends


@dataclass
class Routing:
    """Gathered from a case's labels, and from its checks on which skill is loaded."""

    names: Names
    should_trigger: bool | None = None
    expected: list[str] = field(default_factory=list)
    acceptable: list[str] = field(default_factory=list)

    def read(self, case: Keys) -> None:
        if case.has(*keys.EXPECTED_SKILL):
            key, value = case.find(*keys.EXPECTED_SKILL)
            self.expect(text_in(key, each) for each in as_list(value or None) if each)
        if (label := case.take(bool, *keys.SHOULD_TRIGGER)) is not None:
            self.should_trigger = label
        elif (label := case.take_if(bool, "should_not_trigger", "negative")) is not None:
            self.should_trigger = not label
        self.acceptable = case.texts(*keys.ACCEPTABLE_SKILLS)

    def expect(self, skills: Iterable[str]) -> None:
        self.expected = [name for name in skills if not is_nothing(name)]
        if self.should_trigger is None:
            self.should_trigger = any(map(self.names.is_own, self.expected))

    def takes(self, sentence: str) -> bool:
        """Whether a check is a label. The judge is never shown that a skill was loaded."""
        words = " ".join(sentence.lower().replace("`", "").split()).rstrip(".")
        found = next(filter(None, (re.fullmatch(each, words) for each in _ON_LOADING)), None)
        if not found or not (found["name"] in (None, "the") or self.names.is_own(found["name"])):
            return False
        if self.should_trigger is None:
            self.should_trigger = not found["not"]
        return self.should_trigger != bool(found["not"])

    @property
    def is_open(self) -> bool:
        """Another skill should take it, but this one may, so neither outcome is wrong."""
        return not self.should_trigger and any(map(self.names.is_own, self.acceptable))

    def query(self, text: str) -> Query | None:
        if self.should_trigger is None or self.is_open:
            return None
        others = [name for name in self.expected if not self.names.is_own(name)]
        expected = None if self.should_trigger or not others else others.pop(0)
        acceptable = (name for name in self.acceptable if not self.names.is_own(name))
        return Query(text, self.should_trigger, None, expected, (*others, *acceptable))
