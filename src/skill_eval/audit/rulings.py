"""Which findings are hidden or reweighted, and who is allowed to say so."""

import os
import re
from functools import cached_property
from typing import NamedTuple

from skill_eval.audit.config import Config
from skill_eval.audit.downloads import is_approved, too_wide
from skill_eval.audit.options import AuditOptions
from skill_eval.audit.policy import POLICY_RULES
from skill_eval.audit.results.findings import NEEDS_TRUST, SECURITY_CATEGORIES, Severity
from skill_eval.audit.results.result import PENALTY
from skill_eval.audit.rule import Hit, Rule
from skill_eval.audit.suppressions import Suppression, find_suppressions
from skill_eval.facts.tables.hosts import is_under
from skill_eval.skill.document import Document, Span

ONLY_THE_POLICY = "No flag, config or comment can silence this: only a change to the policy."


class Ruling(NamedTuple):
    severity: Severity
    hidden_by: str | None = None
    note: str = ""
    lowered_from: Severity | None = None


def lacks_trust(asker: str) -> str:
    return f"{asker} {NEEDS_TRUST}"


def is_trusted(folder: str, options: AuditOptions) -> bool:
    """Whether the config and comments found there may silence a CRITICAL security finding."""
    from skill_eval.audit import trust  # which most audits never need

    return not options.untrusted and (options.trust or trust.is_trusted(folder))


def is_guarded(category: str, severity: Severity) -> bool:
    return severity is Severity.CRITICAL and category in SECURITY_CATEGORIES


def _overridden(rule: Rule, config: Config) -> Severity | None:
    """A rule's own code or name outranks its prefix, in whichever order they are written."""
    prefix = rule.code.partition("-")[0].upper()
    named = [selector for selector in config.severity_overrides if rule.is_named(selector)]
    named.sort(key=lambda selector: selector.upper() == prefix)
    return config.severity_overrides[named[0]] if named else None


def _domains(listed: tuple[str, ...]) -> list[str]:
    return [re.sub(r"^(?:\w+://)?(?:\*?\.)?|[/:].*", "", domain.lower()) for domain in listed]


class Rulings:
    def __init__(self, root: str, config: Config, options: AuditOptions) -> None:
        self._root = root
        self._config = config
        self._options = options
        self._suppressions: dict[Document, dict[int, list[Suppression]]] = {}

    @cached_property
    def trusts_skill(self) -> bool:
        return is_trusted(self._root, self._options)

    @property
    def trusts_config(self) -> bool:
        return self._options.config is not None or self.trusts_skill

    def rule_on(self, rule: Rule, hit: Hit, severity: Severity) -> Ruling:
        options, config = self._options, self._config
        if rule.code in POLICY_RULES:
            is_hidden = self._config_hides(rule, hit) or self._comment_hides(rule, hit)
            is_asked = (
                is_hidden or any(map(rule.is_named, options.ignore)) or _overridden(rule, config)
            )
            return Ruling(Severity.CRITICAL, note=ONLY_THE_POLICY if is_asked else "")
        if any(map(rule.is_named, options.ignore)):
            return Ruling(severity, "--ignore")
        if hit.host and is_under(hit.host, _domains(options.allowlist)):
            return Ruling(severity, "--allowlist")
        if hit.download and is_approved(hit.download, options.approved_downloads):
            return Ruling(severity, "--approve-download")

        wanted = _overridden(rule, config) or severity
        by_config, by_comment = self._config_hides(rule, hit), self._comment_hides(rule, hit)
        if not is_guarded(rule.category, severity):
            return Ruling(wanted, by_config or by_comment)
        is_lowered = PENALTY[wanted] < PENALTY[severity]
        if (by_config and self.trusts_config) or (by_comment and self.trusts_skill):
            return Ruling(severity, by_config if by_config and self.trusts_config else by_comment)
        if is_lowered and self.trusts_config:
            return Ruling(
                wanted, note="The config lowers this from CRITICAL.", lowered_from=severity
            )
        if by_config or by_comment or is_lowered:
            asker = "A comment" if by_comment else "The config found for this skill"
            return Ruling(severity, note=lacks_trust(asker))
        approvals = (*options.approved_downloads, *config.approved_downloads)
        return Ruling(severity, note=too_wide(hit.download, approvals))

    def _config_hides(self, rule: Rule, hit: Hit) -> str | None:
        config = self._config
        if any(map(rule.is_named, config.ignore)):
            return "the config's `ignore`"
        if hit.host and is_under(hit.host, _domains(config.safe_domains)):
            return "the config's `safe_domains`"
        if hit.download and is_approved(hit.download, config.approved_downloads):
            return "the config's `approved_downloads`"
        if hit.path and config.excludes(os.path.join(self._root, hit.path), below=self._root):
            return "the config's `exclude`"
        return None

    def _comment_hides(self, rule: Rule, hit: Hit) -> str | None:
        places = () if self._options.untrusted else (hit.place, hit.statement)
        for document, start, end in (place for place in places if isinstance(place, Span)):
            by_line = self._by_line(document)
            lines = {document.position(at)[0] for at in (start, end - 1) if by_line and at >= 0}
            for suppression in (each for line in sorted(lines) for each in by_line.get(line, ())):
                if any(map(rule.is_named, suppression.selectors)):
                    return f"a comment: {suppression.reason}" if suppression.reason else "a comment"
        return None

    def _by_line(self, document: Document) -> dict[int, list[Suppression]]:
        if document not in self._suppressions:
            by_line = self._suppressions[document] = {}
            for suppression in find_suppressions(document):
                for line in range(suppression.first_line, suppression.last_line + 1):
                    by_line.setdefault(line, []).append(suppression)
        return self._suppressions[document]
