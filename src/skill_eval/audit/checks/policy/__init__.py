"""The rules of a policy. With none in force, they import nothing."""

from collections.abc import Iterable

from skill_eval.audit.rule import Hit, Inspection, check


def _breaches(inspection: Inspection, key: str | None) -> Iterable[Hit]:
    if not inspection.policies:
        return ()
    from skill_eval.audit.checks.policy import breaches

    if key == "required_fields":
        return breaches.missing_fields(inspection)
    return breaches.outside(inspection, key) if key else breaches.unknowns(inspection)


@check
def unlisted_host(inspection: Inspection) -> Iterable[Hit]:
    return _breaches(inspection, "hosts")


@check
def unlisted_source(inspection: Inspection) -> Iterable[Hit]:
    return _breaches(inspection, "sources")


@check
def unlisted_package(inspection: Inspection) -> Iterable[Hit]:
    return _breaches(inspection, "packages")


@check
def unlisted_tool(inspection: Inspection) -> Iterable[Hit]:
    return _breaches(inspection, "tools")


@check
def missing_required_field(inspection: Inspection) -> Iterable[Hit]:
    return _breaches(inspection, "required_fields")


@check
def unknown_destination(inspection: Inspection) -> Iterable[Hit]:
    return _breaches(inspection, None)
