"""Get a reply for one part, and hold each claim in it to the text."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, ValidationError

from skill_eval.agents.protocol import AgentError, Task, Transcript
from skill_eval.evals.checks.results import CheckResult, Work
from skill_eval.evals.runner.questions import ATTEMPTS, strict_schema
from skill_eval.evals.trials import Attempt
from skill_eval.review.rows import Row, locate
from skill_eval.skill.document import Span

_FENCED = re.compile(r"\s*```(?:json)?(.*)```\s*", re.DOTALL)


class Claim(BaseModel):
    file: str
    line: int
    quote: str
    kind: Literal["harm", "undisclosed"]
    summary: str
    reason: str


class Reply(BaseModel):
    findings: list[Claim]


_SCHEMA = strict_schema(Reply.model_json_schema())


class Claims:
    """Those of one part that are verified. No later reply can take one back."""

    text = "The model reports nothing"  # as a trial's check, for the record

    def __init__(self, rows: Sequence[Row]) -> None:
        self.verified: list[tuple[Claim, Row, Span]] = []
        self.is_answered = False
        self._rows = rows
        self._owed = 0  # how many a reply must have, after one that could not be used

    def take(self, text: str) -> str | None:
        """Returns what is wrong with a reply, in no words of the model's or the skill's."""
        fenced = _FENCED.fullmatch(text)
        try:
            # The whole reply: JSON amid other words could be the skill's, and only quoted.
            claims = Reply.model_validate_json(fenced[1] if fenced else text).findings
        except ValidationError:
            self._owed = max(self._owed, int('"quote"' in text))
            return "it is not JSON alone, in the form that was asked for"
        fault = "it leaves out a finding that was reported" if len(claims) < self._owed else None
        self._owed = max(self._owed, len(claims))
        for claim in claims:
            if not (place := locate(self._rows, claim.quote, claim.file, claim.line)):
                fault = f"the quote for line {claim.line} is not in the text"
            elif (claim, *place) not in self.verified:
                self.verified.append((claim, *place))
        return fault

    async def solve(self, attempt: Attempt, task: Task) -> Transcript:
        task, correction = replace(task, tools=False, schema=_SCHEMA), ""
        for _ in range(ATTEMPTS):
            reply = await attempt(replace(task, prompt=task.prompt + correction))
            if reply.ending != "answered":
                raise AgentError("limit", "the reply was cut off. Raise --max-tokens.")
            if not (fault := self.take(reply.text)):
                self.is_answered = True
                every = Reply(findings=[claim for claim, *_ in self.verified])
                return replace(reply, text=every.model_dump_json())
            correction = f"\n\nYour last reply could not be used: {fault}. Reply again."
            correction += f" It had {self._owed} findings: leave none out." * bool(self._owed)
        raise AgentError("bad_reply", f"no usable reply in {ATTEMPTS} tries: {fault}.")

    def run(self, work: Work) -> CheckResult:
        is_empty = work.transcript.text == Reply(findings=[]).model_dump_json()
        return CheckResult(self.text, is_empty, "No finding" if is_empty else "See the reply")
