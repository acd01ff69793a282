"""What was not read or not followed, and so may go anywhere and install anything."""

from collections.abc import Iterator

from skill_eval.audit.checks.evasion import opaque_binary, unchecked_content, unfollowed_scripts
from skill_eval.audit.checks.policy.uses import At, Reached
from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.model import Fact

_STARTS_UNKNOWN = LazyPattern(r"\s*\$\{\w+\}\s*")


def gaps(reached: Reached) -> Iterator[tuple[str, At]]:
    """A title and a place for each."""
    inspection = reached.inspection
    for hit in (*unchecked_content(inspection), *opaque_binary(inspection)):
        if reached.has(hit.path) and hit.subject != "cache":
            yield hit.title, At(hit.place)
    for path, reason in inspection.facts.unread:
        if (file := inspection.skill.files.get(path)) and file.kind == "link out":
            yield f"{path} was not checked: {reason}", At(path)
    for path in filter(reached.has, unfollowed_scripts(inspection)):
        yield f"The code in {path} cannot be followed", At(path)
    for fact in filter(_runs_unknown_code, reached.facts("evaluates")):
        yield (
            f"Code that {fact.span.document.path} makes as it runs cannot be followed",
            At.of(fact),
        )
    named = {fact.span for line, fact in reached.commands if " " in line}
    for fact in reached.facts("runs"):
        if "computed" in fact.tags and fact.context != "instruction" and fact.span not in named:
            yield f"A program that {fact.span.document.path} starts is not known", At.of(fact)


def _runs_unknown_code(fact: Fact) -> bool:
    """A download is judged by its address."""
    is_downloaded = any(origin.kind == "contacts" for origin in fact.origins())
    is_text = "variable" in fact.tags and "tool-setup" not in fact.tags
    is_run = fact.context in ("script", "automatic")
    return is_run and is_text and not is_downloaded and bool(_STARTS_UNKNOWN.fullmatch(fact.text))
