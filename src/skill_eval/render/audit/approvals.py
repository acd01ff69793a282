"""What ends a report in which downloads wait for a person: the lines that would approve them."""

import json
import re
import shlex
from collections.abc import Iterable

from skill_eval.audit.results.result import AuditResult


class Approvals:
    def __init__(self, results: Iterable[AuditResult] = ()) -> None:
        self._entries: set[str] = set()
        self._is_untrusted = False
        self._lacks_trust = False
        for result in results:
            self.add(result)

    def add(self, result: AuditResult) -> None:
        waiting = [each for each in result.findings if each.waits_for_trust]
        given = {entry for finding in waiting for entry in finding.approvals}
        self._entries.update(entry for entry in result.approvals if entry not in given)
        self._lacks_trust |= bool(waiting) and result.verdict == "review"
        self._is_untrusted |= result.untrusted

    def steps(self) -> list[tuple[str, str]]:
        """Each is advice, and the lines to paste."""
        advice = (
            "A config or comment that would settle this counts only in a checkout that you trust. "
            "If this one is your own, run:"
        )
        return [(advice, "skill-eval trust")] * self._lacks_trust + self._ways_to_approve()

    def _ways_to_approve(self) -> list[tuple[str, str]]:
        if not (entries := sorted(self._entries)):
            return []
        flags = " ".join(f"--approve-download {shlex.quote(entry)}" for entry in entries)
        items = (
            each if re.fullmatch(r"\w[^?&]*\w/?", each) else json.dumps(each) for each in entries
        )
        config = "audit:\n  approved_downloads:\n" + "\n".join(f"    - {item}" for item in items)
        where = (
            "in a file of your own, and name it with --config"
            if self._is_untrusted
            else "in .skilleval.yaml, which counts with --trust or after `skill-eval trust`"
        )
        sources = "these sources" if len(entries) > 1 else "this source"
        return [
            (f"If you trust {sources} to run code on your machine, add to the command:", flags),
            (f"Or put this {where}:", config),
        ]

    def text(self) -> str:
        return "".join(f"\n{advice}\n\n{lines}\n" for advice, lines in self.steps())
