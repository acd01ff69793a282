"""A rule, what it is shown, and what it reports."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from skill_eval.audit.results.findings import Finding, Severity
from skill_eval.base.yamlio import Node
from skill_eval.facts.collect import Facts
from skill_eval.facts.model import Context, Fact
from skill_eval.skill.clients import Client
from skill_eval.skill.document import Span
from skill_eval.skill.folder import Skill

if TYPE_CHECKING:
    from skill_eval.audit.policy.model import Policy

ENTRY_POINT_GROUP = "skill_eval.rules"


class Hit(NamedTuple):
    """One place where a rule applies. Hits with the same subject make one finding."""

    place: Span | str | None  # a span, a file's path, or None for the whole skill
    title: str = ""  # these three default to the rule's own
    severity: Severity | None = None
    fix: str = ""
    detail: str = ""
    subject: str = ""
    context: Context | None = None
    source: Fact | None = None  # the other end of a flow
    host: str = ""  # set if listing this host as safe should hide the hit
    statement: Span | None = None  # all of the code, if `place` is only the part that offends
    label: str | None = None  # shown beside the place
    download: str = ""  # an address, if approving it should hide the hit
    needs_review: bool = False  # a CRITICAL that honest skills have too, so a person decides

    @property
    def path(self) -> str:
        """Empty for the whole skill."""
        return self.place.document.path if isinstance(self.place, Span) else self.place or ""


class Inspection:
    """A skill as the rules see it."""

    def __init__(
        self,
        skill: Skill,
        facts: Facts,
        target: Client | None,
        untrusted: bool,
        policies: Sequence["Policy"] = (),
        origin: str = "",
    ) -> None:
        self.skill = skill
        self.facts = facts
        self.target = target
        self.untrusted = untrusted
        self.policies = policies
        self.origin = origin  # the repository that it came from, if that is known
        self.frontmatter = skill.frontmatter
        self.memo: dict[str, Any] = {}  # for work that several checks share
        self._by_kind: dict[str, list[Fact]] = {}
        for fact in facts.all:
            self._by_kind.setdefault(fact.kind, []).append(fact)
        self.tags_by_kind = {
            kind: set().union(*[fact.tags for fact in same]) for kind, same in self._by_kind.items()
        }

    @property
    def kinds(self) -> set[str]:
        """A skill whose folder has a plugin's manifest is both."""
        return {self.skill.kind, "plugin"} if self.skill.own_plugin else {self.skill.kind}

    def of_kind(self, kind: str) -> Sequence[Fact]:
        return self._by_kind.get(kind, ())

    @cached_property
    def executed(self) -> list[Fact]:
        """The reads of files that are run, without those that are only mentioned."""
        reads = self.of_kind("reads")
        return [fact for fact in reads if "executed" in fact.tags and fact.context != "mention"]

    @cached_property
    def excuses(self) -> dict[object, str]:
        """Why each place that is only a mention is taken to be one."""
        return {fact.span: fact.excuse for fact in self.facts.all if fact.excuse}

    def at(self, start: int, end: int) -> Span | str:
        """A place in the manifest."""
        manifest = self.skill.manifest
        return manifest.span(start, end) if manifest else self.skill.manifest_name

    def at_node(self, node: Node) -> Span | str:
        return self.at(node.start, node.end)

    def at_field(self, key: str) -> Span | str:
        field = self.frontmatter.fields.get(key)
        if field is None:
            return self.at(0, 3)
        return self.at_node(field.value if field.value.end > field.value.start else field.key)

    @property
    def blocking(self) -> Severity:
        """The severity of what is only a defect in one's own skill, but a stop in a stranger's."""
        return Severity.CRITICAL if self.untrusted else Severity.WARNING


Check = Callable[[Inspection], Iterable[Hit]]
CHECKS: dict[str, Check] = {}


def check(function: Check) -> Check:
    """Let a built-in rule's file name this function."""
    CHECKS[function.__name__] = function
    return function


class Rule(NamedTuple):
    code: str
    name: str
    category: str
    severity: Severity
    title: str
    why: str
    remedy: str
    check: Check | None  # None for the rules on a whole collection, and on paths with no skill
    owasp: str | None = None
    path: str | None = None  # of its file, which also has its examples
    applies_to: tuple[str, ...] = ("skill",)

    def is_named(self, selector: str) -> bool:
        """Whether a selector is this rule's code, its name, or its code's prefix such as SEC."""
        return selector.upper() in (self.code.upper(), self.code.partition("-")[0].upper()) or (
            selector == self.name
        )

    def finding(self, title: str, path: str | None) -> Finding:
        """One that has no place inside a skill."""
        about = self.code, self.name, self.severity, self.category
        return Finding(*about, "", title, self.why, self.remedy, path, why=self.why)

    def is_selected(self, select: Sequence[str]) -> bool:
        """Selecting nothing selects every rule."""
        return not select or any(map(self.is_named, select))
