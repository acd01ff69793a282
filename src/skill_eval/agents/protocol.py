"""What every agent is given, and what it gives back."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import astuple, dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol

from skill_eval.base.errors import SkillEvalError
from skill_eval.facts.scan.masking import mask_message

MOST_IMAGES = 10  # in one conversation, which keeps a request within every provider's limits

Shell = Literal["off", "sandboxed", "unsandboxed"]
Ending = Literal["answered", "turn_limit", "token_limit"]
ErrorKind = Literal[
    "auth",  # the key is missing, wrong or out of credit
    "setup",  # no call could work as things are: an unknown model, a missing program
    "rate_limit",
    "server",  # any 5xx, 529 included
    "connection",
    "truncated",  # the stream ended before the reply did
    "crash",
    "timeout",
    "refusal",
    "context",  # the input does not fit the model
    "request",  # any other 4xx
    "limit",  # the turns or tokens ran out before an answer
    "bad_reply",  # a structured reply did not fit its schema
    "judge",
    "check",  # a validator raised, or a pattern ran out of time
]


@dataclass(frozen=True)
class Usage:
    """Tokens as the provider counted them. `input_tokens` leaves out both cache counts."""

    input_tokens: int = 0
    output_tokens: int = 0
    cache_read_input_tokens: int = 0
    cache_creation_input_tokens: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            self.cache_read_input_tokens + other.cache_read_input_tokens,
            self.cache_creation_input_tokens + other.cache_creation_input_tokens,
        )

    def __sub__(self, other: "Usage") -> "Usage":
        return Usage(*(max(0, a - b) for a, b in zip(astuple(self), astuple(other), strict=True)))

    @property
    def total_tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    @property
    def prompt_tokens(self) -> int:
        return self.input_tokens + self.cache_read_input_tokens + self.cache_creation_input_tokens

    @property
    def tokens_with_cache(self) -> int:
        return self.prompt_tokens + self.output_tokens


@dataclass(frozen=True)
class Price:
    """US dollars for a million tokens. A cache price that is not given is the input price."""

    input: float
    output: float
    cache_read: float | None = None
    cache_write: float | None = None
    long_prompt_tokens: float | None = None  # a request with more costs so many times as much:
    long_prompt_times: float = 1
    long_prompt_output_times: float | None = None  # if its output differs in that

    def input_cost(self, usage: Usage) -> float:
        """Of a single request, as the rate depends on its length. So is `output_cost`."""
        read = self.input if self.cache_read is None else self.cache_read
        write = self.input if self.cache_write is None else self.cache_write
        cached = usage.cache_read_input_tokens * read + usage.cache_creation_input_tokens * write
        times = self.long_prompt_times if self._is_long(usage) else 1
        return (usage.input_tokens * self.input + cached) * times / 1e6

    def output_cost(self, usage: Usage) -> float:
        own = self.long_prompt_output_times
        times = (self.long_prompt_times if own is None else own) if self._is_long(usage) else 1
        return usage.output_tokens * self.output * times / 1e6

    def _is_long(self, usage: Usage) -> bool:
        return self.long_prompt_tokens is not None and usage.prompt_tokens > self.long_prompt_tokens


@dataclass(frozen=True)
class Model:
    name: str  # as the user gave it
    provider: str  # anthropic, openai, google or generic
    id: str  # as the provider knows it
    effort: str | None = None
    price: Price | None = None

    @property
    def image_tokens(self) -> int:
        """The most for one `Image`. GPT-4o mini counts 33 times as many as GPT-4o does."""
        return 50_000 if "4o-mini" in self.id else 5_000

    def cost_of_request(self, usage: Usage) -> float:
        """Of a single one, at the rate for its length. 0 if there is no price."""
        return self.price.input_cost(usage) + self.price.output_cost(usage) if self.price else 0


@dataclass(frozen=True)
class AgentSettings:
    """What holds for every task of one agent."""

    model: Model
    shell: Shell = "off"
    mcp_config: Path | None = None
    native_tools: bool = True  # False for a model that cannot call tools
    api_key: str | None = field(default=None, repr=False)  # in place of the environment's


class AsSaved(NamedTuple):
    """What decides whether a client lists a skill, as the skill's author saved it."""

    file_name: str = "SKILL.md"
    encoding: str = "utf-8"
    frontmatter: str = ""  # with any byte-order mark
    files: Mapping[str, bytes] = {}  # the settings that it has for a client


@dataclass(frozen=True)
class StagedSkill:
    """A throwaway copy of a skill, without its tests, and disarmed unless a shell is allowed."""

    name: str
    description: str
    body: str
    path: Path
    is_manual: bool = False  # only a user may load it, so it is never listed
    paths: tuple[str, ...] = ()  # it is listed once the agent has touched a file that fits one
    as_saved: AsSaved | None = None  # for a test of whether it is chosen

    @property
    def is_listed_at_first(self) -> bool:
        return not self.is_manual and not self.paths


@dataclass(frozen=True)
class Toolkit:
    """What a trial's commands have, besides the system's programs."""

    folders: tuple[Path, ...] = ()  # and files, all read-only: its mocks, and those of --env
    programs: tuple[Path, ...] = ()  # folders that come first on PATH
    variables: Mapping[str, str] = field(default_factory=dict)
    home: Path | None = None  # lasts as long as the trial. In a sandbox, it is /tmp.


class Image(NamedTuple):
    """A PNG or JPEG of at most 1 MB, and 1,568 pixels a side."""

    media_type: str
    base64: str


class Bill(NamedTuple):
    """All that a task has spent so far."""

    usage: Usage
    is_whole: bool = True  # False if its last request ended without a final count
    cost_usd: float | None = None  # by the agent's own reckoning, if that is at the model's price


async def _needs_no_room(_: int) -> None:
    pass


@dataclass(frozen=True)
class Task:
    prompt: str
    workspace: Path  # a throwaway folder, and the only place that the agent may write to
    loaded: tuple[StagedSkill, ...] = ()  # in context from the start
    offered: tuple[StagedSkill, ...] = ()  # listed by name and description, for the model to load
    system: str = ""  # added to the agent's own instructions, or all of them if `tools` is False
    tools: bool = True  # False asks for one plain reply
    schema: Mapping[str, Any] | None = None  # a JSON schema for that reply, where it can be held to
    stop_on_activation: bool = False  # only the choice of skill matters, so the rest can be spared
    toolkit: Toolkit = field(default_factory=Toolkit)
    max_turns: int = 30
    max_tokens: int = 8192  # for each reply
    # To be called before each further turn, with all that is spent so far, which a timeout would
    # otherwise lose. It raises if the run may spend no more, and the agent lets that through.
    on_turn: Callable[[Usage], None] = field(default=lambda _: None, repr=False, compare=False)
    # Dollars, for an agent that has a limit of its own. It raises CostLimitError on reaching it.
    max_cost: float | None = None
    # In place of those two, an agent that makes its own requests awaits this before each, with the
    # most tokens that the prompt can have. It raises if the worst case does not fit the budget.
    reserve: Callable[[int], Awaitable[None]] = field(
        default=_needs_no_room, repr=False, compare=False
    )
    # To be called however a request or the task ends. It never raises.
    on_bill: Callable[[Bill], None] = field(default=lambda _: None, repr=False, compare=False)
    # They follow the prompt. Only an agent whose `takes_images` is true is given any.
    images: tuple[Image, ...] = field(default=(), repr=False)


@dataclass(frozen=True)
class ToolCall:
    name: str  # Claude Code's name for a tool of that kind: Skill, Read, Write, Edit, Glob, Bash
    input: Mapping[str, Any] = field(default_factory=dict)
    output: str = ""
    is_error: bool = False


@dataclass(frozen=True)
class Transcript:
    text: str  # the last reply
    usage: Usage = Usage()
    tool_calls: tuple[ToolCall, ...] = ()
    activated: tuple[str, ...] = ()  # the offered skills that the model loaded, in order
    turns: int = 1
    ending: Ending = "answered"
    cost_usd: float | None = None  # the agent's own figure, used if the model has no known price
    details: Mapping[str, Any] = field(default_factory=dict)  # JSON, kept in the run record
    output_cost_usd: float | None = None  # the output's part of the cost, which the runner sets


class AgentError(SkillEvalError):
    """A task that ended without an answer. `usage` is what it had spent by then."""

    def __init__(
        self,
        kind: ErrorKind,
        message: str,
        *,
        usage: Usage | None = None,
        retry_after: float | None = None,
    ) -> None:
        super().__init__(mask_message(message))  # it may be kept in a record or a report
        self.kind: ErrorKind = kind
        self.usage = usage or Usage()
        self.retry_after = retry_after


class ImagesRefusedError(AgentError):
    """The model or its agent cannot be shown the task's images."""


class CostLimitError(SkillEvalError):
    """The task has used its `max_cost`, and has not answered."""


class Agent(Protocol):
    """The runner times, retries and cancels tasks, and gives an agent several at once."""

    async def run(self, task: Task) -> Transcript:
        """Make one attempt. Raise AgentError if it fails, and leave no process if cancelled."""

    async def close(self) -> None:
        """Release connections, once no task is left."""
