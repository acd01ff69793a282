"""An `openai` model at another address, which may offer either of OpenAI's two APIs, or both."""

from collections.abc import Callable

from skill_eval.agents.protocol import AgentError, Bill, Model
from skill_eval.agents.providers.chat import Chat, Reply
from skill_eval.agents.providers.endpoints import REASONING_MODEL, Endpoint
from skill_eval.agents.providers.failures import asks_for_responses
from skill_eval.agents.providers.openai_api import OpenAiApi
from skill_eval.agents.providers.responses_api import ResponsesApi

_NO_ROUTE = ("setup", "request", "server", "auth")  # gateways refuse a path in all of these ways


class Gateway:
    """Tries the likelier API first, and keeps to the one that answers."""

    def __init__(self, model: Model, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self._completions = OpenAiApi(model, endpoint)
        self._responses = ResponsesApi(model, endpoint, self._completions.client)
        self._first = self._responses if REASONING_MODEL.search(model.id) else self._completions
        self._has_responses = False

    async def close(self) -> None:
        await self._completions.close()

    async def reply(self, chat: Chat, on_bill: Callable[[Bill], None]) -> Reply:
        # A conversation's earlier replies are in the form of the API that gave them.
        if earlier := next((each for each in chat.history if isinstance(each, Reply)), None):
            api = self._responses if "output" in earlier.message else self._completions
            return await api.reply(chat, on_bill)
        api = self._first
        try:
            reply = await api.reply(chat, on_bill)
        except AgentError as error:
            if not self._may_lack_route(api, error):
                raise
            api = self._completions if api is self._responses else self._responses
            try:
                reply = await api.reply(chat, on_bill)
            except AgentError as second:
                raise _more_telling(error, second) from None
        self._has_responses |= api is self._responses
        self._first = self._responses if self._has_responses else api
        return reply

    def _may_lack_route(self, api: OpenAiApi, error: AgentError) -> bool:
        if error.retry_after is not None or error.usage.tokens_with_cache:
            return False
        if api is self._completions:
            return _points_elsewhere(error)
        return error.kind in _NO_ROUTE and not self._has_responses


def _points_elsewhere(error: AgentError) -> bool:
    return error.kind == "setup" or asks_for_responses(error)


def _more_telling(first: AgentError, second: AgentError) -> AgentError:
    if not _points_elsewhere(second) or str(first) == str(second):
        return second
    if not _points_elsewhere(first):
        return first
    return AgentError("setup", f"neither of OpenAI's APIs worked. First {first} Then {second}")
