"""`verify --review`: the model reads what is not as approved, and what an update would bring."""

import posixpath
from dataclasses import replace

from skill_eval.audit.jobs import Job
from skill_eval.audit.options import AuditOptions
from skill_eval.audit.results.result import AuditResult
from skill_eval.changes.versions import AuditedVersion, compare
from skill_eval.evals.options import RunOptions
from skill_eval.evals.runner.trial_runner import OnProgress
from skill_eval.installed.claude_plugins import MARKETPLACE
from skill_eval.installed.contents import differing
from skill_eval.installed.drift import Drift, SkillChange
from skill_eval.installed.item import Item
from skill_eval.installed.texts import Texts, approved_texts, texts_of
from skill_eval.installed.verify import Survey, Verification
from skill_eval.review.reading import Past, Reading
from skill_eval.review.reviewer import Reviewer, failures
from skill_eval.review.settings import review_setup


class VerifyReview:
    """Give `add` to `verify`, and its result to `finish`."""

    def __init__(self, survey: Survey, options: RunOptions, trust: bool) -> None:
        roots = [item.root for item in survey.inventory.items]
        self.reviewer = Reviewer(
            review_setup(options, AuditOptions(trust=trust, include_all=True), roots)
        )
        self._survey, self._api_key = survey, options.api_key
        self._places: list[tuple[bool, str, str]] = []  # for each reading
        self._pasts: dict[Item, tuple[Texts, set[str]] | None] = {}

    def add(
        self, item: Item, inner: str, job: Job, result: AuditResult, installed: Item | None = None
    ) -> None:
        """With `installed`, the item is an update to that."""
        if item not in self._pasts:
            self._pasts[item] = self._past_of(item, installed)
        past = None
        if known := self._pasts[item]:
            texts, same = known
            past = Past(
                {_from(inner, path): text for path, text in texts.items() if text is not None},
                {_from(inner, path) for path in same},
            )
        if result.is_skill:
            self.reviewer.add(Reading(job, result, past, self._api_key))
            self._places.append((bool(installed), (installed or item).place, inner))

    def _past_of(self, item: Item, installed: Item | None) -> tuple[Texts, set[str]] | None:
        """The old text of the files that changed, as far as it is known, and those that did not."""
        record, new = self._survey.approval(item), item.contents
        if not (old := installed.contents.files if installed else record and record["files"]):
            return None
        changed = {*differing(old, new.files), *new.unread}
        changed |= {MARKETPLACE} if item.entry else set()  # the audit read its entry there
        texts = (
            texts_of(installed.contents) if installed else approved_texts(old, changed, item.root)
        )
        return {path: texts.get(path) for path in changed}, new.files.keys() - changed

    async def finish(self, verification: Verification, on_progress: OnProgress | None) -> None:
        results = await self.reviewer.run(on_progress)
        verification.notes += self.reviewer.notes(results)
        verification.errors += map(str, failures(results))
        for (is_update, place, inner), result in zip(self._places, results, strict=True):
            for drift in verification.drifts:
                if (drift.status == "update", drift.place) == (is_update, place):
                    _add_to(drift, inner, result)


def _from(inner: str, path: str) -> str:
    """A path in an item, from the folder of one of its skills."""
    return posixpath.relpath(f"/{path}", f"/{inner}")


def _add_to(drift: Drift, inner: str, result: AuditResult) -> None:
    drift.reviews |= {inner: result.review} if result.review else {}
    if drift.verdict == "pass":
        drift.verdict = result.verdict
    if not (found := [finding for finding in result.findings if finding.model]):
        return
    if not any(each.change.path.new == inner for each in drift.skills):
        now = AuditedVersion(inner, result)
        drift.skills.append(SkillChange(result.skill_name, result.skill_path, compare(now, now)))
    for index, (name, path, change) in enumerate(drift.skills):
        if change.path.new == inner:
            change = replace(change, added_findings=(*found, *change.added_findings))
            drift.skills[index] = SkillChange(name, path, change)
