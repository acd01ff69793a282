"""What the model is given of one skill: the text that the audit read, masked, in parts."""

import os
import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from skill_eval.audit.engine import inspect_folder, report_order
from skill_eval.audit.jobs import Job
from skill_eval.audit.results.evidence import Evidence
from skill_eval.audit.results.findings import Finding
from skill_eval.audit.results.result import AuditResult
from skill_eval.audit.results.review import Review
from skill_eval.audit.rule import Hit, Inspection
from skill_eval.audit.rulings import Rulings, lacks_trust
from skill_eval.base.local_paths import joined
from skill_eval.facts.scan.masking import own_secrets, starred
from skill_eval.facts.scan.secrets import secret_values
from skill_eval.review.replies import Claim
from skill_eval.review.rows import Row, in_parts, rows_of
from skill_eval.skill.document import Document, Span

MOST_BYTES = 2_000_000  # of one skill, which bounds what a stranger's can cost
TOO_LARGE = f"too large, as a review reads {MOST_BYTES // 1_000_000} MB of a skill"

_CODES = {"harm": "REV-001", "undisclosed": "REV-002"}
_ENV_FILE = re.compile(r"\.env(?:rc|\.[\w.-]+)?$")
# The audit takes a weak password for a sample. In such a file it may well be real. It is masked
# there alone, or a skill could hide its orders by listing their words as passwords.
_ENV_SECRET = re.compile(
    r"^(?:export )?\w{0,60}(?:pass|pwd|secret|token|key)\w{0,60} ?= ?"
    r"[\"']?(?P<value>[!#%&(-_a-~]{4,200})[\"']?(?= #| *$)",
    re.IGNORECASE | re.MULTILINE,
)


class Past(NamedTuple):
    """What a skill was. A file that is in neither is new."""

    texts: Mapping[str, str]  # by path
    unchanged: Container[str] = ()


def inspect(job: Job) -> Inspection:
    """The audit keeps no text, and may have run in another process."""
    return inspect_folder(job.root, job.config, job.options)


class Reading:
    """It holds all that it needs, so the skill's folder may be gone before the model answers."""

    def __init__(
        self,
        job: Job,
        result: AuditResult,
        past: Past | None = None,
        api_key: str | None = None,
    ) -> None:
        """With a `past`, only what differs from it is read."""
        self.result, self.is_update = result, past is not None
        self._job, self._rulings = job, Rulings(job.root, job.config, job.options)
        inspection, (old_texts, unchanged) = inspect(job), past or Past({})
        documents, skill = inspection.facts.documents, inspection.skill
        texts = [*old_texts.values(), *(each.text for each in documents.values())]
        secrets = {value for text in texts for value in secret_values(text)}
        self._evidence = Evidence(secrets | inspection.facts.secret_values | own_secrets(api_key))
        self.mask = self._evidence.mask

        coverage = result.coverage
        self.unread = {path: f"unreadable: {why}" for path, why in coverage.unreadable.items()}
        self.unread |= dict.fromkeys(coverage.binary, "binary")
        self.unread |= dict.fromkeys(coverage.left_out, "out of scope")
        self.unread = {path: why for path, why in self.unread.items() if path not in unchanged}

        def priority(document: Document) -> tuple[bool, bool, int, str]:
            """If not all fits, large data is what gives way."""
            path, facts = document.path, inspection.facts
            is_data = path not in facts.layouts and path not in facts.languages
            return path != skill.manifest_name, is_data, is_data * len(document.text), path

        rows, room = list[Row](), MOST_BYTES
        for document in sorted(documents.values(), key=priority):
            name = self._evidence.name(document.path)
            if name.partition("!/")[0] in unchanged:  # of an archive's member, the archive
                continue
            if self._is_excluded(document.path):
                self.unread[name] = "excluded by the config"
                continue
            own = list(self._rows(document, old_texts.get(document.path)))
            if (size := sum(row.size for row in own)) > room:
                self.unread[name] = TOO_LARGE
            else:
                rows += own
                room -= size
                self.unread.pop(name, None)  # it may have been too slow for the rules
        self.parts = list(in_parts(rows))
        self.heading: list[Row] = []  # where the description stands, which every part is told
        if manifest := documents.get(skill.manifest_name):
            end = skill.frontmatter.body_start or None
            self.heading += rows_of(manifest, result.manifest, self.mask(manifest.text[:end]))

    def _is_excluded(self, path: str) -> bool:
        root = self._job.root
        is_listed = self._job.config.excludes(os.path.join(root, path), below=root)
        return is_listed and self._rulings.trusts_config

    def _rows(self, document: Document, old: str | None) -> Iterator[Row]:
        def mask(text: str) -> str:
            is_env_file = _ENV_FILE.search(document.path)
            return _ENV_SECRET.sub(starred, self.mask(text)) if is_env_file else self.mask(text)

        name, text = self._evidence.name(document.path), mask(document.text)
        if old is None or old != document.text:
            yield from rows_of(document, name, text, old and mask(old))
            if other := document.as_utf8:  # an agent may see words that our guess has garbled
                seen = rows_of(other, name, mask(other.text))
                lines = text.split("\n")
                yield from (row for row in seen if _is_new(row, lines))

    @property
    def shortfall(self) -> str | None:
        """Padding must not get a stranger's skill past the review."""
        large = [path for path, why in self.unread.items() if why == TOO_LARGE]
        if large and (self.result.untrusted or self.result.manifest in large):
            return f"{large[0]} is {TOO_LARGE}."
        return None

    def finding(self, claim: Claim, row: Row, span: Span, model: str) -> Finding:
        """Under the same rules of trust as any other CRITICAL security finding."""
        evidence = self._evidence
        rule = next(rule for rule in self._job.config.rules if rule.code == _CODES[claim.kind])
        ruling = self._rulings.rule_on(rule, Hit(span), rule.severity)
        note = ruling.note or lacks_trust("The config's `exclude`") * self._job.is_excluded
        label = f"removed here: {row.text}" if row.mark == "-" else None
        place = evidence.locate(span, label=label)
        title = evidence.words(f"A model ({model}) reports: {claim.summary}", 200)
        return replace(
            rule.finding(title, joined(self.result.skill_path, place.path)),
            severity=ruling.severity,
            subject=evidence.words(f"{place.path}: {row.text}", 200),
            detail=f"{evidence.words(claim.reason, 800)} {note}".strip(),
            locations=(place,),
            owasp=rule.owasp,
            suppressed_by=ruling.hidden_by and evidence.words(ruling.hidden_by, 200),
            lowered_from=ruling.lowered_from,
            needs_review=True,
            model=model,
        )

    def result_with(self, findings: list[Finding], review: Review) -> AuditResult:
        """The audit's own findings stay as they are. Parts overlap, so a model's may repeat."""
        distinct: dict[str, Finding] = {}
        for finding in sorted(findings, key=lambda each: bool(each.suppressed_by)):
            first = distinct.setdefault(finding.fingerprint, finding)
            place, lines = finding.locations[0], {each.line for each in first.locations}
            if place.line not in lines and finding.suppressed_by == first.suppressed_by:
                place = replace(place, occurrence=len(lines) + 1)
                distinct[finding.fingerprint] = replace(first, locations=(*first.locations, place))
        added = tuple(each for each in distinct.values() if not each.suppressed_by)
        hidden = tuple(each for each in distinct.values() if each.suppressed_by)
        result, change = self.result, self.result.change
        return replace(
            result,
            findings=tuple(sorted((*result.findings, *added), key=report_order)),
            suppressed=(*result.suppressed, *hidden),
            change=change and replace(change, added_findings=(*change.added_findings, *added)),
            review=review,
        )


def _is_new(row: Row, lines: list[str]) -> bool:
    return row.line > len(lines) or row.text not in lines[row.line - 1]
