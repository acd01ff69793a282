"""Read Claude Code's stream of events into a transcript, or into the error that ended it."""

import os
import re
from collections.abc import Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from skill_eval.agents.claude.shell import UNCONFINED_HOOKS
from skill_eval.agents.protocol import (
    AgentError,
    CostLimitError,
    Ending,
    ErrorKind,
    StagedSkill,
    ToolCall,
    Transcript,
    Usage,
)
from skill_eval.agents.providers.failures import is_out_of_credit
from skill_eval.skill.folder import MANIFEST

Json = dict[str, Any]

HOW_TO_LOG_IN = "Set ANTHROPIC_API_KEY, or run `claude auth login`."

_COUNTS = [field.name for field in fields(Usage)]
_TOTALS = ("inputTokens", "outputTokens", "cacheReadInputTokens", "cacheCreationInputTokens")
_BY_LABEL: dict[str, ErrorKind] = {
    "authentication_failed": "auth",
    "billing_error": "auth",
    "cloud_credential_error": "auth",
    "model_not_found": "setup",
    "rate_limit": "rate_limit",
}
_BY_STATUS: dict[int, ErrorKind] = {
    **dict.fromkeys((401, 402, 403), "auth"),
    404: "setup",
    408: "timeout",
    413: "context",
    429: "rate_limit",
}
_AT_A_LIMIT = "The account is at a usage or spending limit. Add --resume once that is lifted."
_ADVICE = {"auth": HOW_TO_LOG_IN, "setup": "Check the model's name, and ANTHROPIC_BASE_URL."}


class Conversation:
    """Give `add` each event until `is_over`, then take the `transcript`."""

    def __init__(self, offered: Mapping[str, StagedSkill], workspace: Path) -> None:
        self.retry_after: float | None = None  # which no event tells
        self._offered = offered
        self._workspace = workspace
        self._clients_own: set[str] = set()  # the skills that come with the CLI
        self._usages: list[Usage] = []  # one for each reply
        self._texts: list[str] = []  # of the last reply
        self._calls: dict[str, ToolCall] = {}
        self._stop_reason: str | None = None
        self._is_requesting = False
        self._is_replying = False
        self._failure: Json = {}
        self._result: Json = {}
        self._details: Json = {}

    @property
    def is_over(self) -> bool:
        # Left alone, the CLI would ask up to three times for the rest of a reply that was cut.
        is_cut = self._stop_reason in ("max_tokens", "model_context_window_exceeded")
        return is_cut or self.has_result

    @property
    def has_result(self) -> bool:
        return bool(self._result)

    @property
    def wants_another_turn(self) -> bool:
        return self._stop_reason == "tool_use" and not self._is_replying

    @property
    def awaits_count(self) -> bool:
        """Whether a request has been made, and has been neither refused nor counted in full."""
        return self._is_replying or (self._is_requesting and not self._result)

    @property
    def cost_usd(self) -> float | None:
        """The CLI's own figure, unless it had no price and made one up."""
        models = (self._result.get("modelUsage") or {}).values()
        is_known = models and all(model.get("costBasis") == "list" for model in models)
        return self._result.get("total_cost_usd") if is_known else None

    @property
    def usage(self) -> Usage:
        """The CLI's totals include its side calls, but come only at the end of a whole run."""
        models = (self._result.get("modelUsage") or {}).values()
        totals = [Usage(*(model.get(key) or 0 for key in _TOTALS)) for model in models]
        return sum(totals or self._usages, Usage())

    def add(self, event: Json) -> None:
        match event.get("type"):
            case "system" if event.get("subtype") == "init":
                self._check_start(event)
            case "system" if event.get("status") == "requesting":
                self._is_requesting = True
            case "stream_event":
                self._add_partial(event["event"])
            case "assistant" if event.get("error"):
                self._failure = event
            case "assistant" | "user" if isinstance(event["message"]["content"], list):
                for block in event["message"]["content"]:
                    self._add_block(block, by_model=event["type"] == "assistant")
            case "result":
                self._result = event

    def _check_start(self, event: Json) -> None:
        """A run without its skill or its servers would be scored as if it had had them."""
        self._details["claude_code_version"] = event.get("claude_code_version")
        expected = {name for name, skill in self._offered.items() if skill.is_listed_at_first}
        for name in expected - set(event.get("skills", expected)):
            cause = f"Claude Code did not list the skill `{self._offered[name].name}`"
            raise AgentError("setup", f"{cause}. Rename it, or use `--agent api`.")
        self._clients_own = set(event.get("skills", ())) - self._offered.keys()
        for server in event.get("mcp_servers") or []:
            if server["status"] != "connected":
                cause = f"the MCP server `{server['name']}` did not connect ({server['status']})"
                raise AgentError("setup", f"{cause}. Check that it works with `claude` itself.")

    def _add_partial(self, event: Json) -> None:
        if event["type"] == "message_start":
            self._usages.append(Usage())
            self._texts, self._is_requesting, self._is_replying = [], False, True
        elif event["type"] == "message_delta":
            self._stop_reason, self._is_replying = event["delta"].get("stop_reason"), False
        reported = event.get("message", event).get("usage") or {}
        if counts := {name: reported[name] for name in _COUNTS if reported.get(name)}:
            self._usages[-1] = replace(self._usages[-1], **counts)

    def _add_block(self, block: Json, by_model: bool) -> None:
        if block["type"] == "text" and by_model:
            self._texts.append(block["text"])
        elif block["type"] == "tool_use":
            given = block["input"] if isinstance(block["input"], dict) else {}
            self._calls[block["id"]] = ToolCall(block["name"], given)
        elif block["type"] == "tool_result" and (call := self._calls.get(block["tool_use_id"])):
            output = block.get("content") or ""
            if isinstance(output, list):
                output = "\n".join(part["text"] for part in output if "text" in part)
            done = replace(call, output=output, is_error=bool(block.get("is_error")))
            self._calls[block["tool_use_id"]] = done

    def transcript(self) -> Transcript:
        ending = self._ending()
        calls = tuple(self._calls.values())
        activated = dict.fromkeys(filter(None, map(self._loaded_by, calls)))
        text, turns = "".join(self._texts), max(len(self._usages), 1)
        if not self._usages:  # a server that does not stream
            text = self._result.get("result") or ""
        return Transcript(
            text, self.usage, calls, tuple(activated), turns, ending, details=self._details
        )

    def _ending(self) -> Ending:
        result = self._result
        said = str(result.get("result") or "; ".join(result.get("errors") or ["no reason given"]))
        if self._stop_reason == "max_tokens":
            return "token_limit"
        if self._stop_reason == "model_context_window_exceeded":
            raise AgentError("context", "the reply ran past the model's context window.")
        if result.get("subtype") == "error_max_turns":
            return "turn_limit"
        if result.get("subtype") == "error_max_budget_usd" and self._stop_reason != "refusal":
            if self._stop_reason in ("end_turn", "stop_sequence"):  # it is paid for, and whole
                return "answered"
            raise CostLimitError(said)
        if result.get("is_error"):
            kind = self._kind_of_failure(said)
            if kind == "refusal":
                raise AgentError(kind, "the model refused to answer.")
            said = re.sub(r" · Please run /login| Run --model to .*", "", said).rstrip(".")
            if is_out_of_credit(f"{said} {result.get('api_error')} {result.get('api_error_code')}"):
                raise AgentError("auth", f"Claude Code: {said}. {_AT_A_LIMIT}")
            raise AgentError(kind, f"Claude Code: {said}. {_ADVICE.get(kind, '')}".strip())
        if not self._usages and self.usage == Usage():
            if UNCONFINED_HOOKS in said:
                raise AgentError("setup", f"{UNCONFINED_HOOKS}. Use `--agent api`.")
            raise AgentError("request", f"Claude Code never called the model: {said}")
        return "answered"

    def _kind_of_failure(self, said: str) -> ErrorKind:
        status, label = self._result.get("api_error_status"), self._failure.get("error", "")
        if self._stop_reason == "refusal":
            return "refusal"
        if self._result.get("terminal_reason") in ("prompt_too_long", "blocking_limit"):
            return "context"
        if kind := _BY_STATUS.get(status or 0) or _BY_LABEL.get(label):
            return kind
        if status:
            return "request" if 400 <= status < 500 else "server"
        if self._failure.get("api_error") == "connection_failed" or "connect" in said.lower():
            return "truncated" if self._is_replying else "connection"
        return "server" if self._failure else "crash"

    def _loaded_by(self, call: ToolCall) -> str | None:
        if call.name == "Skill":
            asked = str(call.input.get("skill", "")).strip().removeprefix("/")
            by_own_name = (skill for skill in self._offered.values() if skill.name == asked)
            if skill := self._offered.get(asked) or next(by_own_name, None):
                # A call for a skill that is not listed is refused, and loads nothing.
                return skill.name if skill.is_listed_at_first or not call.is_error else None
            is_chosen = asked in self._clients_own and "<tool_use_error>" not in call.output
            return asked if is_chosen else None
        if call.name == "Read" and call.output and not call.is_error:
            read = os.path.realpath(self._workspace / str(call.input.get("file_path", "")))
            for skill in self._offered.values():
                if read == os.path.realpath(skill.path / MANIFEST):
                    return skill.name
        return None
