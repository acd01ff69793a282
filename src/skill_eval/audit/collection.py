"""Findings about several skills together. They never touch a score."""

import math
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from skill_eval.audit.results.findings import Finding
from skill_eval.audit.rule import Rule
from skill_eval.base.patterns import LazyPattern
from skill_eval.base.wording import first_few
from skill_eval.facts.scan.secrets import masked_name
from skill_eval.skill.clients import Client, clients
from skill_eval.skill.folder import Skill

_SIMILAR = 0.7  # the share of two descriptions' words that both have
_IN_PASSING = 3  # how many times less often a word is used
_MAX_LISTED = 20
_MAX_LEADERS_A_WORD = 50  # so that thousands of descriptions from one template stay quick
# Scripts that use no spaces are compared by overlapping pairs of characters.
_WORD = LazyPattern(r"(?P<opens>^\W*|[.!?:]\s+)?(?P<word>[^\W\u3040-\u9fff]{2,})")
_PAIR = LazyPattern(r"(?=([\u3040-\u9fff]{2}))")
_ENDING = LazyPattern(r"(?<=\w{3})(?:ie[sd]|ings?|e[sd]|(?<!s)s|[ey])$")
_COMMON_WORD = LazyPattern(
    r"an[dy]?|are|as|ask(?:s|ed)?|at|be|by|for|from|in|into|is|its?|o[fnr]|skill|should|that|the"
    r"|this|to|use[dr]?s?|using|wants?|when|with|your?"
)


class ListedSkill(NamedTuple):
    """What a client lists of a skill before it loads any."""

    path: str
    name: str
    description: str
    is_listed: bool


def read_entry(root: str, shown_as: str) -> ListedSkill:
    skill = Skill(root)
    description = f"{skill.description} {skill.frontmatter.text('when_to_use')}".strip()[:5000]
    return ListedSkill(shown_as, masked_name(skill.name)[:200], description, not skill.is_manual)


def listing_size(entries: Sequence[ListedSkill], client: Client) -> int:
    """The characters that a client puts in every prompt to list these."""
    cut = client.listing_entry_characters or None
    return sum(len(each.name) + len(each.description[:cut]) for each in entries if each.is_listed)


def collection_findings(
    entries: Sequence[ListedSkill], rules: Sequence[Rule], target: str | None
) -> dict[str, list[Finding]]:
    """The findings that involve each skill, by its path."""
    by_name = {rule.name: rule for rule in rules}
    by_path: dict[str, list[Finding]] = {}
    for name, title, involved in _problems(entries, target) if len(entries) > 1 else ():
        rule, paths = by_name[name], [entry.path for entry in involved]
        finding = rule.finding(title, None)
        if name != "listing-budget":  # which is no one skill's fault
            finding = replace(
                finding,
                subject=involved[0].name,
                file_path=os.path.join(paths[0], "SKILL.md"),
                related_skills=tuple(paths[:_MAX_LISTED]),
            )
        for path in paths:
            by_path.setdefault(path, []).append(finding)
    return by_path


def _problems(
    entries: Sequence[ListedSkill], target: str | None
) -> Iterator[tuple[str, str, list[ListedSkill]]]:
    by_name: dict[str, list[ListedSkill]] = {}
    for entry in entries:
        by_name.setdefault(entry.name.lower(), []).append(entry)
    for same in by_name.values():
        if len(same) > 1:
            title = f"{len(same)} skills have the duplicate name `{same[0].name}`"
            yield "duplicate-name", title, same

    listed = [entry for entry in entries if entry.is_listed]
    for group in _similar_groups([same[0] for same in by_name.values() if same[0].is_listed]):
        names = first_few([f"`{entry.name}`" for entry in group], 5)
        yield "competing-descriptions", f"Similar descriptions compete: {names}", group

    client = clients()[target or "claude-code"]
    size = listing_size(listed, client)
    if client.listing_characters and size > client.listing_characters:
        title = (
            f"Listing these {len(listed)} skills takes {size:,} characters, over"
            f" {client.title}'s budget of about {client.listing_characters:,}"
        )
        yield "listing-budget", title, listed


class _Wording(NamedTuple):
    words: Counter[str]
    topics: frozenset[str]  # the words that are repeated, proper nouns or acronyms

    def has_own_topic(self, other: "_Wording") -> bool:
        """Whether the other lacks one of these topics, or names it only in passing."""
        return any(self.words[topic] >= _IN_PASSING * other.words[topic] for topic in self.topics)

    def resembles(self, other: "_Wording") -> bool:
        mine, theirs = self.words.keys(), other.words.keys()
        if len(mine & theirs) < _SIMILAR * len(mine | theirs):
            return False
        # One sentence about PDF and again about Word does not compete, however much is shared.
        return not (self.has_own_topic(other) and other.has_own_topic(self))


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str | None:
    """Enough to make one word of "formats", "formatted" and "formatting". None if it is common."""
    if _COMMON_WORD.fullmatch(word.lower()):
        return None
    stem = _ENDING.sub("", word.lower())
    return stem[:-1] if len(stem) > 3 and stem[-1] == stem[-2] else stem


def _wording(description: str) -> _Wording:
    stems, names = [], set()
    for found in _WORD.finditer(description):
        opens, word = found.groups()
        if (stem := _stem(word)) is not None:
            stems.append(stem)
            if not word.islower() and any(map(str.isupper, word if opens is None else word[1:])):
                names.add(stem)
    counts = Counter(stems)
    repeated = {stem for stem, count in counts.items() if count > 1}
    counts.update(_PAIR.findall(description))
    return _Wording(counts, frozenset(names | repeated))


def _similar_groups(entries: Sequence[ListedSkill]) -> list[list[ListedSkill]]:
    """Each description joins the first earlier one that it resembles.

    Two similar sets must share one of their rarest few words, so only those are indexed.
    """
    wordings = [_wording(entry.description) for entry in entries]
    frequency = Counter(word for wording in wordings for word in wording.words)
    leaders_by_word: dict[str, list[int]] = {}
    groups: dict[int, list[ListedSkill]] = {}
    for index, (words, _) in enumerate(wordings):
        if len(words) < 3:
            continue
        rarest = sorted(words, key=lambda word: (frequency[word], word))
        del rarest[len(words) - math.ceil(_SIMILAR * len(words)) + 1 :]
        sharing = {leader for word in rarest for leader in leaders_by_word.get(word, ())}
        for leader in sorted(sharing):
            if wordings[index].resembles(wordings[leader]):
                groups[leader].append(entries[index])
                break
        else:
            groups[index] = [entries[index]]
            for word in rarest:
                leaders = leaders_by_word.setdefault(word, [])
                if len(leaders) < _MAX_LEADERS_A_WORD:
                    leaders.append(index)
    return [group for group in groups.values() if len(group) > 1]
