"""`approve`: show what would be accepted, and then record exactly that."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field

from skill_eval.base.errors import SkillEvalError
from skill_eval.installed import texts
from skill_eval.installed.approvals import ApprovalFile, ByKey, editing_own
from skill_eval.installed.auditing import audit_items
from skill_eval.installed.drift import Drift
from skill_eval.installed.item import Item, Scope
from skill_eval.installed.places import LOCK_NAME
from skill_eval.installed.record import Record, record_of
from skill_eval.installed.verify import NEEDS_TRUST, Survey
from skill_eval.store.lock import locked


@dataclass
class Proposal:
    survey: Survey
    drifts: list[Drift] = field(default_factory=list)  # all that is to be shown
    unchanged: int = 0
    accepted: dict[Item, tuple[Record, texts.Texts]] = field(default_factory=dict)
    dropped: list[tuple[Scope, list[str]]] = field(default_factory=list)  # the keys of each
    refusals: list[str] = field(default_factory=list)

    def save(self) -> list[str]:
        """Returns the files that hold the approvals. Each is read again, under its lock."""
        scopes = {item.scope for item in self.accepted} | {scope for scope, _ in self.dropped}
        project = self.survey.inventory.project
        with ExitStack() as stack:
            own = stack.enter_context(editing_own())
            files = [own] * ("user" in scopes)
            books: dict[Scope, list[ByKey]] = {"user": [own.approved]}
            if project and "project" in scopes:
                if not os.path.samefile(project, os.path.dirname(own.path)):
                    stack.enter_context(locked(project))
                files.insert(0, ApprovalFile(os.path.join(project, LOCK_NAME), is_lock=True))
                books["project"] = [files[0].approved, own.projects.setdefault(project, {})]
            for scope, keys in self.dropped:
                for book in books[scope]:
                    _replace(book, keys, None, self._installed(scope))
            for item, (record, text) in self.accepted.items():
                texts.keep(record["files"], text)
                for book in books[item.scope]:
                    _replace(book, item.keys, record, self._installed(item.scope))
            for file in dict.fromkeys((*files, own)):
                file.save()
            every = (own.approved, *own.projects.values())
            texts.keep_only(record["files"] for book in every for record in book.values())
        return [file.path for file in files]

    def _installed(self, scope: Scope) -> set[str]:
        """With the keys that cannot be judged from here, such as another project's plugins."""
        items = self.survey.inventory.items
        present = {key for item in items if item.scope == scope for key in item.keys}
        return present | self.survey.approvals.elsewhere


def _replace(book: ByKey, keys: Sequence[str], record: Record | None, installed: set[str]) -> None:
    """A copy that shared the old approval, and is not there any more, goes with it."""
    old = {id(book.pop(key)) for key in keys if key in book}
    for key in [key for key in book if id(book[key]) in old and key not in installed]:
        del book[key]
    book.update(dict.fromkeys(keys, record) if record else {})


def propose(given: Sequence[str], *, trust: bool, force: bool, only_gone: bool = False) -> Proposal:
    """With nothing given, for all that is installed or gone."""
    survey = _survey(given, trust)
    items, gone = survey.select()
    proposal = Proposal(survey)
    contents = {item: item.contents for item in items if not only_gone}  # before the audit reads
    for item, audits in audit_items(list(contents)).items():
        if survey.standing(item) == "approved" and not any(
            survey.unapproved(item, audits).values()
        ):
            proposal.unchanged += 1
            continue
        drift = survey.drift(item, audits)
        drift.notes[:] = [note for note in drift.notes if note != NEEDS_TRUST]
        proposal.drifts.append(drift)
        if faults := item.faults():
            proposal.refusals += (f"{fault} So it is not approved." for fault in faults)
        elif not force and drift.verdict == "block":
            proposal.refusals.append(
                f"{item.place} is not approved: its verdict is `block`. --force accepts it anyway."
            )
        else:
            proposal.accepted[item] = record_of(item, audits), texts.texts_of(item.contents)
            item.contents.check_unchanged()
    if not survey.errors:  # which may be why something seems to be gone
        proposal.drifts += map(Drift.of_gone, gone)
        proposal.dropped += ((each.scope, each.keys) for each in gone)
    return proposal


def propose_removal(given: Sequence[str]) -> Proposal:
    survey = _survey(given, trust=True)  # so that all of the lock is seen. Nothing is passed by it
    items, gone = survey.select(may_be_new=False)
    for item in (item for item in items if len(items) == 1 and not survey.approval(item)):
        raise SkillEvalError(f"{item.place} has no approval to remove.")
    dropped = [(item.scope, item.keys) for item in items if survey.approval(item)]
    return Proposal(survey, dropped=dropped + [(each.scope, each.keys) for each in gone])


def _survey(given: Sequence[str], trust: bool) -> Survey:
    survey = Survey(trust, given)
    if survey.approvals.damaged:
        raise SkillEvalError("\n".join(survey.errors))
    return survey
