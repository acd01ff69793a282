"""What a skill can do, summed up from its facts."""

import re

from skill_eval.audit.checks.tools import granted_tools
from skill_eval.audit.evidence import Evidence
from skill_eval.audit.results import Capability
from skill_eval.audit.rule import Inspection
from skill_eval.facts.model import CONTEXT_WEIGHT, Context, Fact
from skill_eval.skill.document import Span

CAPABILITY_KINDS = ("hosts", "commands", "env", "reads", "writes", "packages", "tools", "automatic")

_BY_FACT = {
    "contacts": "hosts",
    "runs": "commands",
    "env": "env",
    "reads": "reads",
    "writes": "writes",
    "deletes": "writes",
    "installs": "packages",
    "triggers": "automatic",
}
_MAX_LOCATIONS = 100


def _is_worth_listing(fact: Fact) -> bool:
    if fact.kind not in _BY_FACT or fact.context == "mention" or "minor" in fact.tags:
        return False
    if fact.kind == "triggers":
        return fact.context == "automatic"
    if fact.kind == "contacts":
        return "unknown" not in fact.tags or fact.context != "instruction"
    is_path = _BY_FACT[fact.kind] in ("reads", "writes")
    return not is_path or (
        "made-executable" not in fact.tags and bool(re.search(r"[\w~]|^/\*?$", fact.subject))
    )


def _detail(fact: Fact) -> str:
    if fact.kind == "installs":
        return fact.text
    return {"writes": "write", "deletes": "delete"}.get(fact.kind, "")


def list_capabilities(
    inspection: Inspection, evidence: Evidence
) -> dict[str, tuple[Capability, ...]]:
    places: dict[str, dict[str, dict[Span, Context]]] = {kind: {} for kind in CAPABILITY_KINDS}
    # The whole environment is recorded only where it is used, as an input of something else.
    environments = {
        origin for fact in inspection.facts.all for origin in fact.inputs if origin.subject == "*"
    }
    facts = [*inspection.facts.all, *sorted(environments, key=Fact.sort_key)]
    details: dict[tuple[str, str], set[str]] = {}
    # Reports name an entry's first place, which should be the delete if there is one.
    for fact in sorted(filter(_is_worth_listing, facts), key=lambda fact: fact.kind != "deletes"):
        kind = _BY_FACT[fact.kind]
        places[kind].setdefault(fact.subject, {})[fact.span] = fact.context
        if detail := _detail(fact):
            details.setdefault((kind, fact.subject), set()).add(evidence.words(detail, 200))
    for tool, span in granted_tools(inspection):
        places["tools"].setdefault(tool, {})[span] = "automatic"

    def weight(entry: tuple[str, dict[Span, Context]]) -> tuple[int, str]:
        return -max(map(CONTEXT_WEIGHT.__getitem__, entry[1].values())), entry[0]

    return {
        kind: tuple(
            Capability(
                evidence.words(value, 200),
                tuple(evidence.position(*place) for place in list(spans.items())[:_MAX_LOCATIONS]),
                tuple(sorted(details.get((kind, value), ()))),
            )
            for value, spans in sorted(entries.items(), key=weight)
        )
        for kind, entries in places.items()
    }
