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
        for result in results:
            self.add(result)

    def add(self, result: AuditResult) -> None:
        self._entries.update(result.approvals)
        self._is_untrusted |= result.untrusted

    def steps(self) -> list[tuple[str, str]]:
        """Two ways to do it, each as advice and the lines to paste, if any download waits."""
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
