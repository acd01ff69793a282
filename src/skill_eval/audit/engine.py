"""Audit one skill or plugin: facts, then rules, then rulings."""

import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from skill_eval.audit.capabilities import CAPABILITY_KINDS, list_capabilities
from skill_eval.audit.config import Config
from skill_eval.audit.downloads import QUESTION, approval_for
from skill_eval.audit.matching import REGEX_SECONDS, RuleTimeoutError
from skill_eval.audit.options import AuditOptions
from skill_eval.audit.policy import POLICY_RULES
from skill_eval.audit.results.evidence import Evidence
from skill_eval.audit.results.findings import Finding, Location, Severity
from skill_eval.audit.results.result import PENALTY, AuditResult, Coverage
from skill_eval.audit.rule import Hit, Inspection, Rule
from skill_eval.audit.rulings import Ruling, Rulings
from skill_eval.base import disk
from skill_eval.base.clock import OutOfTimeError, check_time, time_limit
from skill_eval.base.local_paths import joined
from skill_eval.facts.code.language_names import has_reader
from skill_eval.facts.collect import Facts, collect_facts
from skill_eval.facts.model import Fact
from skill_eval.facts.tables import hosts
from skill_eval.skill import limits
from skill_eval.skill.clients import clients
from skill_eval.skill.document import Span, estimate_tokens
from skill_eval.skill.folder import Skill
from skill_eval.skill.plugin_folder import open_folder

UNCHECKED = "SEC-025"
# So that `--select` cannot turn a failure to look, or a breach of policy, into a pass.
_ALWAYS_ON = ("STR-003", UNCHECKED, *POLICY_RULES)
_SECRET = "SEC-001"
_COMMAND_RULES = ("SEC-004", "SEC-013", "SEC-015", "SEC-021")  # which set-up steps and demos meet
_UNATTENDED_AGENT = ("SEC-021", "command")  # as in a plugin's own tests
_MAX_LOCATIONS = 1000
_SOURCE_LABELS = {
    "contacts": "data from {} arrives here",
    "listens": "a connection is accepted here",
    "decodes": "{} is decoded here",
    "reads": "{} is read here",
    "env": "the environment ({}) is read here",
    "runs": "{} prints a credential here",
}


class _Ruled(NamedTuple):
    hit: Hit
    ruling: Ruling


def inspect_skill(skill: Skill, config: Config, options: AuditOptions) -> Inspection:
    target = options.target or config.target
    facts = collect_facts(skill, options.reads_everything, options.also_read)
    client = clients()[target] if target else None
    return Inspection(skill, facts, client, options.untrusted, config.policies, options.origin)


def inspect_folder(root: str, config: Config, options: AuditOptions) -> Inspection:
    skill = open_folder(
        root, skip=options.skips, ignored=options.uncommitted, copy_of=options.copy_of
    )
    return inspect_skill(skill, config, options)


def audit_skill(root: str, config: Config, options: AuditOptions, shown_as: str) -> AuditResult:
    """`shown_as` is the skill's path in the report, which differs for a fetched copy."""
    inspection = inspect_folder(root, config, options)
    skill, facts = inspection.skill, inspection.facts
    plugin = skill.surroundings.plugin if skill.kind == "skill" else None
    disk.note_secrets(facts.secret_values)
    rulings, evidence = Rulings(root, config, options), Evidence(facts.secret_values)

    groups: dict[tuple[str, str, str | None], tuple[Rule, list[_Ruled]]] = {}
    mentions: dict[Rule, list[Hit]] = {}
    for rule, found in _all_hits(inspection, config.rules, options.select):
        if found.context == "mention":
            if (found.severity or rule.severity) is not Severity.INFO:
                mentions.setdefault(rule, []).append(found)
        elif hit := _weigh(rule, found, inspection):
            ruling = rulings.rule_on(rule, hit, hit.severity or rule.severity)
            group = groups.setdefault((rule.code, hit.subject, ruling.hidden_by), (rule, []))
            group[1].append(_Ruled(hit, ruling))
    findings = sorted(
        (_finding(rule, ruled, evidence, shown_as) for rule, ruled in groups.values()),
        key=report_order,
    )
    return AuditResult(
        skill_name=evidence.words(skill.name, 200),
        skill_path=shown_as,
        findings=tuple(finding for finding in findings if not finding.suppressed_by),
        description=evidence.words(skill.description, 5000),
        tokens=estimate_tokens(skill.manifest.text) if skill.manifest else 0,
        suppressed=tuple(finding for finding in findings if finding.suppressed_by),
        excused=tuple(_excused(*each, inspection, evidence, shown_as) for each in mentions.items()),
        capabilities=list_capabilities(inspection, evidence),
        coverage=_coverage(facts, evidence),
        min_score=config.min_score if options.min_score is None else options.min_score,
        target=inspection.target.name if inspection.target else None,
        untrusted=options.untrusted,
        config_path=config.path,
        policies=tuple(policy.path for policy in config.policies),
        kind=skill.kind,
        plugin_name=evidence.words(plugin.name, 200) if plugin else None,
        manifest=evidence.name(skill.manifest_name),
    )


def report_order(finding: Finding) -> tuple[int, str, int, str, str]:
    path = finding.locations[0].path if finding.locations else ""
    return -PENALTY[finding.severity], path, finding.line_number or 0, finding.code, finding.subject


def failed_audit(rule: Rule, path: str, title: str) -> AuditResult:
    """The result for a path that gave nothing to audit."""
    path = path.encode("utf-8", "replace").decode()
    finding = replace(rule.finding(title, path), severity=Severity.CRITICAL)
    capabilities = dict.fromkeys(CAPABILITY_KINDS, ())
    return AuditResult(
        os.path.basename(path), path, (finding,), capabilities=capabilities, is_skill=False
    )


def _all_hits(
    inspection: Inspection, rules: tuple[Rule, ...], select: tuple[str, ...]
) -> Iterator[tuple[Rule, Hit]]:
    reporter = next(rule for rule in rules if rule.code == UNCHECKED)
    limit, kinds = time_limit(limits.SECONDS_A_FILE), inspection.kinds
    for rule in rules:
        is_selected = not select or rule.code in _ALWAYS_ON or rule.is_selected(select)
        if rule.check is None or not is_selected or kinds.isdisjoint(rule.applies_to):
            continue
        unchecked = rule if rule.code in POLICY_RULES else reporter  # which a config could hide
        try:
            with limit:
                for hit in rule.check(inspection):
                    check_time()
                    yield rule, hit
        except OutOfTimeError:
            title = f"The rule {rule.code} took more than {limits.SECONDS_A_FILE} seconds"
            yield unchecked, Hit(None, title, inspection.blocking, subject=rule.code)
        except RuleTimeoutError as error:
            disk.note_accident()
            title = (
                f"The pattern of {rule.code} timed out after {REGEX_SECONDS:.0f} s on {error.path}"
            )
            fix = "Simplify the pattern: a repeat inside a repeat can backtrack without end."
            yield unchecked, Hit(error.path, title, inspection.blocking, fix, subject=rule.code)
        except Exception as error:  # a plug-in's or our own: either way, no pass
            disk.note_accident()
            title = f"The rule {rule.code} failed: {type(error).__name__}: {error}"
            fix = "Report this to the rule's author."
            yield unchecked, Hit(None, title, Severity.CRITICAL, fix, subject=rule.code)


def _weigh(rule: Rule, hit: Hit, inspection: Inspection) -> Hit | None:
    """Adjust a hit for its place and for the client in question, or drop it."""
    if rule.code in POLICY_RULES:
        return hit
    if _is_installed(hit, inspection.skill) and not _matters_in_a_package(rule, hit):
        return None
    if hit.path in inspection.facts.idle and _is_for_people(rule, hit, inspection):
        detail = f"{hit.detail or rule.why} No part of the plugin loads or runs this file."
        title = (hit.title or "").removesuffix(QUESTION)
        hit = hit._replace(
            severity=Severity.WARNING, needs_review=False, detail=detail, title=title
        )
    target = inspection.target
    if target and rule.name in target.tolerates:
        return None
    refusing = [
        c.title for c in ([target] if target else clients().values()) if rule.name in c.refuses
    ]
    if not refusing:
        return hit
    detail = f"{hit.detail or rule.why} Not accepted by: {'; '.join(refusing)}."
    return hit._replace(detail=detail, severity=Severity.CRITICAL if target else hit.severity)


def _is_for_people(rule: Rule, hit: Hit, inspection: Inspection) -> bool:
    """A plugin is often a whole repository, with a README, an installer and tests."""
    if (hit.severity or rule.severity) is not Severity.CRITICAL or hit.context == "automatic":
        return False
    if has_reader(inspection.facts.languages.get(hit.path, "")):
        is_release = hit.needs_review and "forge" in hosts.describe(hit.download)[1]
        return is_release or (rule.code, hit.subject) == _UNATTENDED_AGENT
    is_command = rule.code in _COMMAND_RULES and hit.path in inspection.facts.layouts
    return hit.needs_review or (is_command and not inspection.untrusted)


def _is_installed(hit: Hit, skill: Skill) -> bool:
    """Whether it is in a package that was installed here, and that git does not track."""
    return "node_modules/" in hit.path and skill.is_skipped(hit.path)


def _matters_in_a_package(rule: Rule, hit: Hit) -> bool:
    """Its style and its sample passwords are not the author's to mend. What harm it does is."""
    is_critical = (hit.severity or rule.severity) is Severity.CRITICAL
    return rule.code == UNCHECKED or (is_critical and rule.code != _SECRET)


def _place_order(ruled: _Ruled) -> tuple[int, bool, bool, str, int]:
    place, path = ruled.hit.place, ruled.hit.path
    start = place.start if isinstance(place, Span) else 0
    gravity = -PENALTY[ruled.ruling.severity], ruled.hit.needs_review
    return *gravity, path.lower() != "skill.md", path, start


def _finding(rule: Rule, ruled: list[_Ruled], evidence: Evidence, shown_as: str) -> Finding:
    ruled.sort(key=_place_order)
    hit, ruling = ruled[0]
    locations = list(_locations([each.hit for each in ruled], evidence))
    sources = {each.hit.source.span: each.hit.source for each in ruled[:20] if each.hit.source}
    waiting = [each.hit for each in ruled if hit.needs_review and each.hit.needs_review]
    approvals = {evidence.mask(approval_for(each.download)) for each in waiting}
    return Finding(
        code=rule.code,
        rule=rule.name,
        severity=ruling.severity,
        category=rule.category,
        subject=evidence.words(evidence.name(hit.subject), 200),
        title=evidence.words(hit.title or rule.title, 200),
        detail=evidence.words(f"{hit.detail or rule.why} {ruling.note}", 1000),
        fix=evidence.words(hit.fix or rule.remedy, 500) or None,
        file_path=joined(shown_as, locations[0].path) if locations else shown_as,
        locations=tuple(locations),
        sources=tuple(
            evidence.locate(span, source.context, _source_label(source))
            for span, source in sources.items()
        ),
        why=" ".join(rule.why.split()),
        owasp=rule.owasp,
        suppressed_by=ruling.hidden_by and evidence.words(ruling.hidden_by, 200),
        lowered_from=ruling.lowered_from,
        needs_review=hit.needs_review,
        approvals=tuple(sorted(filter(None, approvals))),
        note=evidence.words(ruling.note, 1000),
    )


def _excused(
    rule: Rule, hits: list[Hit], inspection: Inspection, evidence: Evidence, shown_as: str
) -> Finding:
    """What a rule would have reported, had the text meant it."""
    title = f"Mentioned, not ordered: {rule.title[0].lower()}{rule.title[1:]}"
    base = Hit(None, title, subject="mention", context="mention")
    marks = (
        base._replace(place=hit.place, label=inspection.excuses.get(hit.statement or hit.place))
        for hit in hits
    )
    ruled = [_Ruled(mark, Ruling(Severity.INFO)) for mark in marks]
    return replace(_finding(rule, ruled, evidence, shown_as), fix=None)


def _locations(hits: list[Hit], evidence: Evidence) -> Iterator[Location]:
    """Each is given its whole identity here, as a comparison may later keep only some of them."""
    by_place: dict[Span | str, list[Hit]] = {}
    for hit in hits:
        if hit.place is not None:
            by_place.setdefault(hit.place, []).append(hit)
    seen: Counter[tuple[str, ...]] = Counter()
    for place, here in list(by_place.items())[:_MAX_LOCATIONS]:
        sources = {f"{hit.source.kind} {hit.source.subject}" for hit in here if hit.source}
        inflow = tuple(sorted(map(evidence.mask, sources)))
        location = replace(evidence.locate(place, here[-1].context, here[-1].label), inflow=inflow)
        seen[location.identity] += 1
        yield replace(location, occurrence=seen[location.identity])


def _source_label(source: Fact) -> str:
    return _SOURCE_LABELS.get(source.kind, "{} starts here").replace("{}", source.subject)


def _coverage(facts: Facts, evidence: Evidence) -> Coverage:
    def listed(paths: Iterator[str] | list[str]) -> tuple[str, ...]:
        return tuple(sorted(map(evidence.name, paths)))

    unreadable = {evidence.name(item.path): evidence.mask(item.reason) for item in facts.unread}
    return Coverage(
        read=listed(path for path in facts.documents if evidence.name(path) not in unreadable),
        text_only=listed(path for path, name in facts.languages.items() if not has_reader(name)),
        binary=listed(binary.path for binary in facts.binaries),
        left_out=listed(facts.left_out),
        unreadable=unreadable,
        unreached=listed(facts.unreached),
    )
