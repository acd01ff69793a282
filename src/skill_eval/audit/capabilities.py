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


def list_capabilities(
    inspection: Inspection, evidence: Evidence
) -> dict[str, tuple[Capability, ...]]:
    places: dict[str, dict[str, dict[Span, Context]]] = {kind: {} for kind in CAPABILITY_KINDS}
    # The whole environment is recorded only where it is used, as an input of something else.
    environments = {
        origin for fact in inspection.facts.all for origin in fact.inputs if origin.subject == "*"
    }
    for fact in [*inspection.facts.all, *sorted(environments, key=Fact.sort_key)]:
        if _is_worth_listing(fact):
            places[_BY_FACT[fact.kind]].setdefault(fact.subject, {})[fact.span] = fact.context
    for tool, span in granted_tools(inspection):
        places["tools"].setdefault(tool, {})[span] = "automatic"

    def weight(entry: tuple[str, dict[Span, Context]]) -> tuple[int, str]:
        return -max(map(CONTEXT_WEIGHT.__getitem__, entry[1].values())), entry[0]

    return {
        kind: tuple(
            Capability(
                evidence.words(value, 200),
                tuple(evidence.position(*place) for place in list(spans.items())[:_MAX_LOCATIONS]),
            )
            for value, spans in sorted(entries.items(), key=weight)
        )
        for kind, entries in places.items()
    }
