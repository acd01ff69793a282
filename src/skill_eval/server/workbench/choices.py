"""What a workbench request may choose. It names a model, and never an address, agent or path."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Self

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from skill_eval.agents.config import ModelConfig
from skill_eval.agents.registry import api_problem
from skill_eval.base.errors import SkillEvalError
from skill_eval.base.validation import expecting
from skill_eval.evals.options import RunOptions
from skill_eval.facts.scan.masking import mask_output
from skill_eval.improve.optimize import MOST_CASES, MOST_ROUNDS, Goal
from skill_eval.improve.scenarios import Draft

GEMINI = "google.gemini-flash-latest"
NO_ROWS = Draft((), ())

_MOST_ROWS, _LONGEST_ROW = 50, 10_000
_SUGGESTED = ("sonnet", "haiku", "opus", "openai.gpt-5-mini", GEMINI)
_TEXT_KEYS = ("input", "prompt", "question", "criterion")


def _text_of(item: object) -> object:
    """Some clients send a scenario or a criterion as an object."""
    if not isinstance(item, dict):
        return item
    if text := next(filter(None, map(item.get, _TEXT_KEYS)), None):
        return text
    keys = ", ".join(f"`{key}`" for key in _TEXT_KEYS)
    raise ValueError(f"send a string, or an object with its text under one of {keys}")


Text = Annotated[str, Field(min_length=1, max_length=_LONGEST_ROW), BeforeValidator(_text_of)]
Texts = Annotated[list[Text], Field(max_length=_MOST_ROWS)]
Word = Annotated[
    str,
    Field(max_length=500, pattern=r"^[ -~]*$"),
    expecting("at most 500 characters, with no accented or invisible one"),
]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, str_strip_whitespace=True)


class Rows(_Request):
    scenarios: Texts
    criteria: Texts


class Pick(_Request):
    skill: str


class Wishes(_Request):
    """The body of a request that chooses. What is left out stays as it was."""

    session_id: str | None = None
    model: Word | None = None
    api_key: Word | None = Field(None, repr=False)
    gemini_api_key: Word | None = Field(None, repr=False)
    scenarios: Texts | None = None
    criteria: Texts | None = None
    evals: Texts | None = None
    seen: Rows | None = None  # which the sender edited, so that only its changes are applied
    own_tests: bool | None = None
    max_rounds: int | None = Field(None, ge=1, le=MOST_ROUNDS)
    cases: int | None = Field(None, ge=1, le=MOST_CASES)
    target: float | None = Field(
        None, gt=0, le=1, validation_alias=AliasChoices("target", "target_pass_rate")
    )
    max_cost: float | None = Field(None, gt=0, le=10**6)
    timeout: float | None = Field(None, gt=0, le=3600)
    max_tokens: int | None = Field(None, ge=1, le=128_000)

    @model_validator(mode="after")
    def _one_of_each(self) -> Self:
        for one, other in (("criteria", "evals"), ("api_key", "gemini_api_key")):
            first, second = getattr(self, one), getattr(self, other)
            if first and second and first != second:
                raise ValueError(f"`{one}` and `{other}` are one thing, and differ. Send only one")
        return self

    @property
    def key(self) -> str | None:
        return self.api_key or self.gemini_api_key or None


@dataclass(frozen=True)
class Choices:
    """What an upload remembers between requests, which is never a key."""

    model: str | None = None
    draft: Draft | None = None  # either list may be empty, while the user is still writing
    own_tests: bool = False
    goal: Goal = field(default_factory=Goal)
    max_cost: float | None = None
    timeout: float | None = None
    max_tokens: int = RunOptions.max_tokens
    drafted: frozenset[str] = frozenset()  # the rows that the model wrote, as it wrote them

    def updated(self, wishes: Wishes, config: ModelConfig) -> "Choices":
        criteria = (
            wishes.evals if wishes.criteria is None else wishes.criteria or wishes.evals or []
        )
        lists = _given(scenarios=wishes.scenarios, criteria=criteria)
        rows = (self.draft or NO_ROWS).to_dict()
        for name, sent in lists.items():
            rows[name] = _merged(rows[name], getattr(wishes.seen, name, rows[name]), sent)
        # To send rows is to choose them, but for the page, which always sends its own.
        own_tests = self.own_tests and (bool(wishes.seen) or not any(lists.values()))
        limited = self.with_limits(wishes)
        return replace(
            limited,
            goal=replace(limited.goal, **_given(cases=wishes.cases)),
            model=self._model_for(wishes, config),
            draft=_within_limits(Draft.of(**rows)) if lists else self.draft,
            own_tests=own_tests if wishes.own_tests is None else wishes.own_tests,
        )

    def with_limits(self, wishes: Wishes) -> "Choices":
        """With no change but those that a run can be resumed with."""
        goal = _given(max_rounds=wishes.max_rounds, target=wishes.target)
        # For these two, null takes the limit away.
        limits = wishes.model_dump(include={"max_cost", "timeout"}, exclude_unset=True)
        limits |= _given(max_tokens=wishes.max_tokens)
        return replace(self, goal=replace(self.goal, **goal), **limits)

    def with_more(self, more: Draft) -> "Choices":
        earlier = self.draft or NO_ROWS
        draft = Draft.of(earlier.scenarios + more.scenarios, earlier.criteria + more.criteria)
        return replace(self, draft=_within_limits(draft), own_tests=False)

    def redrafted(self, fresh: Draft) -> "Choices":
        """What the user wrote or edited stays, and comes first."""
        earlier = self.draft or NO_ROWS
        own = {*earlier.scenarios, *earlier.criteria} - self.drafted

        def joined(old: tuple[str, ...], new: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(dict.fromkeys((*(text for text in old if text in own), *new)))[:_MOST_ROWS]

        draft = Draft(
            joined(earlier.scenarios, fresh.scenarios), joined(earlier.criteria, fresh.criteria)
        )
        drafted = frozenset((*fresh.scenarios, *fresh.criteria)) - own
        return replace(self, draft=draft, drafted=drafted, own_tests=False)

    def _model_for(self, wishes: Wishes, config: ModelConfig) -> str | None:
        """A key that is said to be Google's must go to no one else."""
        model = wishes.model or self.model
        if not wishes.gemini_api_key or (model and config.resolve(model).provider == "google"):
            return model
        if wishes.model:
            raise SkillEvalError(
                f"`gemini_api_key` goes to Google alone, and `{model}` is not its model. Name one "
                f"that is, such as `{GEMINI}`, or send this model's key as `api_key`."
            )
        return GEMINI

    def draft_dict(self) -> dict[str, list[str]]:
        lists = (self.draft or NO_ROWS).to_dict()
        return {**lists, "evals": lists["criteria"]}

    def to_dict(self) -> dict[str, Any]:
        limits = {name: getattr(self.goal, name) for name in ("max_rounds", "cases", "target")}
        names = "model", "own_tests", "max_cost", "timeout", "max_tokens"
        chosen = {name: getattr(self, name) for name in names}
        return {**self.draft_dict(), **limits, **chosen}


def _merged(current: Sequence[str], seen: Sequence[str], sent: Sequence[str]) -> list[str]:
    """What was sent, less the rows that have gone since it was `seen`, and with those that came."""
    whole = {mask_output(text): text for text in current}  # as a row is sent out with no secret
    seen, sent = ([whole.get(text, text) for text in rows] for rows in (seen, sent))
    kept = [text for text in sent if text in current or text not in seen]
    return [*kept, *(text for text in current if text not in seen)]


def _within_limits(draft: Draft) -> Draft:
    for name, rows in draft.to_dict().items():
        if len(rows) > _MOST_ROWS:
            raise SkillEvalError(f"That makes {len(rows)} {name}, and {_MOST_ROWS} is the most.")
        if any(len(text) > _LONGEST_ROW for text in rows):
            raise SkillEvalError(f"One of the {name} has over {_LONGEST_ROW:,} characters.")
    return draft


def _given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def suggested_models(config: ModelConfig) -> dict[str, bool]:
    """Whether the server has a key for each. The first is the default: one that it has, if any."""
    names = dict.fromkeys((config.model_for("default"), *config.aliases, *_SUGGESTED))
    has_key = {name: not api_problem(config.resolve(name)) for name in names}
    return dict(sorted(has_key.items(), key=lambda each: not each[1]))
