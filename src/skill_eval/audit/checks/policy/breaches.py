"""Hold all that a skill uses against every policy in force."""

from collections.abc import Iterator

from skill_eval.audit.checks.policy.declared import declared_uses, has_field
from skill_eval.audit.checks.policy.destinations import destinations
from skill_eval.audit.checks.policy.orders import ordered_uses
from skill_eval.audit.checks.policy.packages import package_uses
from skill_eval.audit.checks.policy.programs import program_uses
from skill_eval.audit.checks.policy.unfollowed import gaps
from skill_eval.audit.checks.policy.uses import At, Reached, Use, short_source, source_use
from skill_eval.audit.policy.model import OPEN_ENDED, UNKNOWN, Policy
from skill_eval.audit.rule import Hit, Inspection
from skill_eval.base.wording import first_few


def outside(inspection: Inspection, key: str) -> Iterator[Hit]:
    """The uses that some policy's list of this name leaves out."""
    for use in _uses(inspection, key):
        if refusing := [p for p in inspection.policies if use.name and not _allows(p, use)]:
            is_source = use.key == "sources" or use.is_address
            name = short_source(use.name) if is_source else use.name.removeprefix(":")
            listed = "sources" if use.is_address else key
            if key == "hosts" and all(_lists_another_port(each, use) for each in refusing):
                name += f":{use.port or '?'}"
            fix = f"Remove it, or have `{name}` added to the policy's `{listed}`."
            title = f"{use.title}, which the policy does not allow"
            yield _hit(use.at, title, name, key, refusing)._replace(fix=fix)


def unknowns(inspection: Inspection) -> Iterator[Hit]:
    """Each names every list that refuses it, so that one edit to a policy settles it."""
    policies, by_subject = inspection.policies, dict[str, list[Use]]()
    for use in (use for key in OPEN_ENDED for use in _uses(inspection, key) if not use.name):
        subject = f"${use.variable}" if use.variable else use.title.partition(":")[0]
        by_subject.setdefault(subject, []).append(use)
    for subject, uses in by_subject.items():
        refusals = [(use, each) for use in uses for each in policies if not _allows(each, use)]
        held = list({(use.key, each.path): (use.key, each) for use, each in refusals}.values())
        for use in (use for use, _ in refusals):
            entry = subject if use.variable else UNKNOWN
            yield _unknown(use.at, use.title, subject, held, "Write it out", entry)
    held = [(key, each) for key in OPEN_ENDED for each in policies if not each.allows_unknown(key)]
    for title, at in gaps(_reached(inspection)) if held else ():
        yield _unknown(at, title, title, held, "Replace it with code that can be followed", UNKNOWN)


def _unknown(
    at: At, title: str, subject: str, held: list[tuple[str, Policy]], remedy: str, entry: str
) -> Hit:
    *others, last = (f"`{key}`" for key in dict.fromkeys(key for key, _ in held))
    lists = f"{', '.join(others)} and {last}" if others else last
    fix = f"{remedy}, or have `{entry}` added to the policy's {lists}."
    fix += " That entry accepts all that cannot be worked out, in any skill." * (entry == UNKNOWN)
    detail = _held_to(lists, [policy for _, policy in held])
    hit = Hit(at.place, title, detail=detail, subject=subject, context=at.context)
    return hit._replace(needs_review=True, fix=fix)


def missing_fields(inspection: Inspection) -> Iterator[Hit]:
    for policy in inspection.policies:
        for field in policy.lists.get("required_fields", ()):
            if not has_field(inspection.frontmatter, field):
                at = At(inspection.at_field(field.partition(".")[0]))
                title = f"The frontmatter has no `{field}`, which the policy requires"
                yield _hit(at, title, field, "required_fields", [policy])


def _hit(at: At, title: str, subject: str, key: str, policies: list[Policy]) -> Hit:
    detail = _held_to(f"`{key}`", policies)
    return Hit(at.place, title, detail=detail, subject=subject, context=at.context)


def _held_to(lists: str, policies: list[Policy]) -> str:
    paths = list(dict.fromkeys(each.path for each in policies))
    return f"It is held to {lists} in {first_few(paths, 3)}."


def _lists_another_port(policy: Policy, use: Use) -> bool:
    return any(entry.startswith(f"{use.name}:") for entry in policy.lists["hosts"])


def _allows(policy: Policy, use: Use) -> bool:
    if use.is_address and "packages" in policy.lists and "sources" not in policy.lists:
        return not use.name and policy.allows_unknown("packages", use.variable)
    if use.is_address:  # which is judged once, as a source
        return True
    if not use.name:
        return policy.allows_unknown(use.key, use.variable)
    return policy.allows(use.key, use.name, use.port)


def _reached(inspection: Inspection) -> Reached:
    if "reached" not in inspection.memo:
        inspection.memo["reached"] = Reached(inspection)
    reached: Reached = inspection.memo["reached"]
    return reached


def _uses(inspection: Inspection, key: str) -> list[Use]:
    given = {name for policy in inspection.policies for name in policy.lists}
    if key not in given:
        return []
    if "policy" not in inspection.memo:
        reached = _reached(inspection)
        uses = list(declared_uses(reached))
        if inspection.origin:
            uses.append(source_use(inspection.origin, At(None), "It comes from {}"))
        for find in (destinations, program_uses, package_uses, ordered_uses):
            uses += find(reached) if not given.isdisjoint(OPEN_ENDED) else ()
        inspection.memo["policy"] = _once_a_line(uses)
    return [use for use in inspection.memo["policy"] if use.key == key]


def _once_a_line(uses: list[Use]) -> list[Use]:
    """Several readers may see one use. Any that takes it for meant outranks a mention."""
    kept: dict[object, Use] = {}
    for use in sorted(uses, key=lambda use: use.at.context == "mention"):
        place = use.at.place
        line = place if not isinstance(place, tuple) else (place[0], place[0].position(place[1])[0])
        kept.setdefault((use.key, use.name or use.variable or use.title, use.port, line), use)
    return list(kept.values())
