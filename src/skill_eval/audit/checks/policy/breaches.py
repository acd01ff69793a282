"""Hold all that a skill uses against every policy in force."""

from collections.abc import Iterator

from skill_eval.audit.checks.policy.declared import declared_uses, has_field
from skill_eval.audit.checks.policy.destinations import destinations
from skill_eval.audit.checks.policy.orders import ordered_uses
from skill_eval.audit.checks.policy.packages import package_uses
from skill_eval.audit.checks.policy.programs import program_uses
from skill_eval.audit.checks.policy.unfollowed import gaps
from skill_eval.audit.checks.policy.uses import At, Reached, Use, short_source, source_use
from skill_eval.audit.policy.model import Policy
from skill_eval.audit.rule import Hit, Inspection
from skill_eval.base.wording import first_few

_FROM_CODE = ("hosts", "sources", "packages")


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
    for key in _FROM_CODE:
        for use in (use for use in _uses(inspection, key) if not use.name):
            if refusing := [p for p in inspection.policies if not _allows(p, use)]:
                subject = f"${use.variable}" if use.variable else use.title.partition(":")[0]
                hit = _hit(use.at, use.title, subject, key, refusing)
                fix = f"Write it out, or have `{subject}` added to the policy's `{key}`."
                yield hit._replace(needs_review=True, fix=fix if use.variable else "")
    for key in _FROM_CODE:
        if refusing := [each for each in inspection.policies if not each.allows_unknown(key)]:
            for title, at in gaps(Reached(inspection)):
                yield _hit(at, title, title, key, refusing)._replace(needs_review=True)
            break


def missing_fields(inspection: Inspection) -> Iterator[Hit]:
    for policy in inspection.policies:
        for field in policy.lists.get("required_fields", ()):
            if not has_field(inspection.frontmatter, field):
                at = At(inspection.at_field(field.partition(".")[0]))
                title = f"The frontmatter has no `{field}`, which the policy requires"
                yield _hit(at, title, field, "required_fields", [policy])


def _hit(at: At, title: str, subject: str, key: str, policies: list[Policy]) -> Hit:
    detail = f"It is held to `{key}` in {first_few([each.path for each in policies], 3)}."
    return Hit(at.place, title, detail=detail, subject=subject, context=at.context)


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


def _uses(inspection: Inspection, key: str) -> list[Use]:
    given = {name for policy in inspection.policies for name in policy.lists}
    if key not in given:
        return []
    if "policy" not in inspection.memo:
        reached = Reached(inspection)
        uses = list(declared_uses(reached))
        if inspection.origin:
            uses.append(source_use(inspection.origin, At(None), "It comes from {}"))
        for find in (destinations, program_uses, package_uses, ordered_uses):
            uses += find(reached) if not given.isdisjoint(_FROM_CODE) else ()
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
