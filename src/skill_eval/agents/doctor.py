"""What is usable on this machine, and what to set for the rest."""

import asyncio
import tempfile
import time
from dataclasses import dataclass, replace
from importlib.metadata import EntryPoint
from importlib.util import find_spec
from pathlib import Path

from skill_eval.agents.claude.agent import claude_version, find_claude, login_problem
from skill_eval.agents.clients.agent import client_version
from skill_eval.agents.clients.catalog import CLIENTS, not_installed
from skill_eval.agents.config import read_model_config
from skill_eval.agents.documents.content import has_extra
from skill_eval.agents.protocol import AgentSettings, Model, Shell, Task
from skill_eval.agents.providers.endpoints import PROVIDERS, find_endpoint
from skill_eval.agents.registry import (
    api_problem,
    check_agent,
    create_agent,
    default_agent,
    default_model,
    installed_agents,
    shell_problem,
)
from skill_eval.agents.sandbox import bubblewrap
from skill_eval.base.errors import SkillEvalError
from skill_eval.base.local_paths import find_program

_CALL_SECONDS = 120  # a local server may first have to load the model
_CALL_TOKENS = 1024  # with room for a reasoning model's thoughts
_CALL_PROMPT = "Use a tool to write the word OK to the file ok.txt. Then reply with the word OK."
_WITHOUT_TOOLS = (
    "{}, so trials could not write files or read a skill's other files. Choose a model that "
    "calls tools, or switch them on in its server (llama.cpp: --jinja; vLLM: "
    "--enable-auto-tool-choice)."
)


@dataclass(frozen=True)
class ClientStatus:
    path: str | None
    version: str | None
    problem: str | None


@dataclass(frozen=True)
class AgentStatus:
    problem: str | None


@dataclass(frozen=True)
class ProviderStatus:
    key_variable: str
    key_set: bool
    url_variable: str
    url: str
    problem: str | None


@dataclass(frozen=True)
class Choice:
    """The agent and model that a run with the same flags would use."""

    agent: str
    model: str
    model_id: str
    has_price: bool
    problem: str | None


@dataclass(frozen=True)
class CallStatus:
    seconds: float
    problem: str | None
    tool_problem: str | None  # such a model is still usable


@dataclass(frozen=True)
class Diagnosis:
    """Its fields are the keys of `doctor --format json`. A `problem` is None if all is well."""

    selected: Choice
    claude: ClientStatus
    clients: dict[str, ClientStatus]  # the others
    providers: dict[str, ProviderStatus]
    extras: dict[str, bool]
    sandbox_problem: str | None
    installed_agents: dict[str, AgentStatus]
    call: CallStatus | None


def diagnose(
    model_name: str | None = None, agent_name: str | None = None, shell: Shell = "off"
) -> Diagnosis:
    """Only a model that is named is called, for one small task. Nothing else uses the network."""
    config = read_model_config(None, None)
    model = config.resolve(default_model(agent_name, config) if model_name is None else model_name)
    agent = agent_name or default_agent(model)
    check_agent(agent, model)
    claude = ClientStatus(find_claude(), claude_version(), login_problem())
    built_in = {"claude": claude.problem, "api": api_problem(model)}
    installed = {name: _load_problem(entry) for name, entry in sorted(installed_agents().items())}
    problem = _client_problem(agent, model) if agent in CLIENTS else (built_in | installed)[agent]
    return Diagnosis(
        selected=Choice(agent, model.name, model.id, model.price is not None, problem),
        claude=claude,
        clients={name: _client_status(name) for name in CLIENTS},
        providers={name: _provider_status(name) for name in PROVIDERS},
        extras={"openai": find_spec("openai") is not None, "documents": has_extra()},
        sandbox_problem=bubblewrap.problem(),
        installed_agents={name: AgentStatus(cause) for name, cause in installed.items()},
        call=asyncio.run(_try_call(agent, model, shell)) if model_name and not problem else None,
    )


def _client_status(name: str) -> ClientStatus:
    if program := find_program(name):
        return ClientStatus(program, client_version(program), None)
    return ClientStatus(None, None, not_installed(name))


def _client_problem(name: str, model: Model) -> str | None:
    try:
        create_agent(name, AgentSettings(model))  # it holds nothing until it is run
    except SkillEvalError as error:
        return str(error)
    return None


def _load_problem(entry: EntryPoint) -> str | None:
    try:
        entry.load()
    except Exception as error:
        return f"`{entry.value}` failed to load: {error}. Install its package again."
    return None


def _provider_status(name: str) -> ProviderStatus:
    endpoint = find_endpoint(name)
    return ProviderStatus(
        endpoint.provider.key_variable,
        bool(endpoint.key),
        endpoint.url_variable,
        endpoint.address,
        endpoint.problem(),
    )


async def _try_call(agent_name: str, model: Model, shell: Shell) -> CallStatus:
    agent = create_agent(agent_name, AgentSettings(model, shell))
    started, problem, tool_problem = time.monotonic(), None, shell_problem(agent_name, shell)
    with tempfile.TemporaryDirectory(prefix="skill-eval-") as folder:
        task = Task(_CALL_PROMPT, Path(folder), max_turns=2, max_tokens=_CALL_TOKENS)
        if tool_problem:
            task = replace(task, prompt="Reply with the word OK.", tools=False)
        try:
            done = await asyncio.wait_for(agent.run(task), _CALL_SECONDS)
            if "without_tools" in done.details:
                tool_problem = _WITHOUT_TOOLS.format("the server refused tools")
            elif task.tools and not done.tool_calls:
                tool_problem = _WITHOUT_TOOLS.format("the model called no tool when asked to")
        except SkillEvalError as error:
            problem = str(error)
        except TimeoutError:
            problem = f"no answer came in {_CALL_SECONDS} seconds. Check the server's load."
        finally:
            await agent.close()
    return CallStatus(round(time.monotonic() - started, 2), problem, tool_problem)
