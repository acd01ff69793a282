"""Tell from its count of tokens that a server has dropped part of a prompt, as Ollama does."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Any

import regex

from skill_eval.agents.protocol import AgentError, Model, Usage
from skill_eval.agents.providers.endpoints import Endpoint

# No usual tokenizer joins two of these: words, digits, and punctuation before a space.
# On 1,616 published skills, SmolLM2 and XLM-R gave at least 1.09 tokens a piece, and mostly 1.7.
_PIECE = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]|[\p{L}\p{M}]{1,16}|\d{1,3}|\p{P}(?=\s)")
_REPEATS = regex.compile(r"(.)\1{3,}")
_FAR_UNDER = 0.7
_TOO_FEW = 200  # no context is so small: this is a stand-in, or all but a cached part
_USUAL_CONTEXTS = [2**power for power in range(11, 19)]


def _fewest_tokens(texts: Iterable[str]) -> int:
    text = _REPEATS.sub(r"\1", "\n".join(texts))
    return min(len(_PIECE.findall(text)), len(text) // 3)


class PromptCounts:
    """Of one model on one server."""

    def __init__(self) -> None:
        self.context: int | None = None  # if the server tells
        self._largest = 0  # of the prompts that fitted

    def check(self, count: int, sent: list[str], last: Usage, added: list[str]) -> None:
        """`sent` is the whole prompt, of which `added` came after the `last` reply."""
        fewest, is_cut = _fewest_tokens(sent), False
        if count >= _TOO_FEW and fewest > self._largest:  # else it fits, however it is counted
            is_full = any(_is_cut_to(count, size) for size in _USUAL_CONTEXTS)
            is_cut = count < fewest * (1 if is_full else _FAR_UNDER)
        if self.context:
            # Ollama drops the earliest messages first, and the count then fails to grow.
            more = _fewest_tokens(added)
            may_overflow = last.tokens_with_cache + 2 * more > self.context
            has_grown = count >= last.prompt_tokens + more * _FAR_UNDER
            is_cut |= _is_cut_to(count, self.context) or (may_overflow and not has_grown)
        if not is_cut:
            self._largest = max(self._largest, count, fewest if count >= _TOO_FEW else 0)
            return
        raise AgentError(
            "context",
            f"the server cut the prompt to {count:,} tokens to fit its context, so the model did "
            "not see all of it. Give the model a larger context: for Ollama, set "
            "OLLAMA_CONTEXT_LENGTH where `ollama serve` runs.",
        )


async def ollama_context(
    get_json: Callable[[str], Awaitable[Any]], endpoint: Endpoint, model: Model
) -> int:
    """Of the model as it is loaded. 0 if that is not told, as behind a proxy."""
    url = endpoint.url.rstrip("/").removesuffix("/v1") + "/api/ps"
    names = model.id.lower(), f"{model.id.lower()}:latest"
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        for loaded in (await get_json(url))["models"]:
            if loaded["name"].lower() in names:
                return int(loaded["context_length"])
    return 0


def _is_cut_to(count: int, context: int) -> bool:
    """Ollama fills the context, or in some versions keeps half and the first few tokens."""
    return count in (context, context - 1, context // 2 + 2)
