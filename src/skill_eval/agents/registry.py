"""The agents by name: those that are built in, and those that installed packages add."""

from importlib.metadata import EntryPoint, entry_points

from skill_eval.agents.clients.catalog import CLIENTS
from skill_eval.agents.config import ModelConfig
from skill_eval.agents.protocol import Agent, AgentError, AgentSettings, Model, Shell
from skill_eval.agents.providers.endpoints import find_endpoint
from skill_eval.base.errors import ConfigError, SkillEvalError
from skill_eval.base.wording import suggestion

_GROUP = "skill_eval.agents"
_BUILT_IN = ("claude", "api", *CLIENTS)


def installed_agents() -> dict[str, EntryPoint]:
    """A package cannot replace a built-in agent."""
    found = entry_points(group=_GROUP)
    return {entry.name: entry for entry in found if entry.name not in _BUILT_IN}


def default_agent(model: Model) -> str:
    from skill_eval.agents.claude.agent import find_claude

    is_claude = model.provider == "anthropic" and "claude" in model.id
    return "claude" if is_claude and find_claude() else "api"


def check_known(name: str) -> None:
    if name not in _BUILT_IN and name not in (installed := installed_agents()):
        raise ConfigError(f"unknown agent `{name}`.{suggestion(name, [*_BUILT_IN, *installed])}")


def check_agent(name: str, model: Model) -> None:
    """Raise if there is no such agent, or it cannot serve the model. No key is needed."""
    check_known(name)
    if name == "claude" and model.provider != "anthropic":
        raise ConfigError(f"the claude agent cannot run `{model.name}`. Use `--agent api`.")
    if not can_run(name, model):
        facts = CLIENTS[name]
        forms = " or ".join(f"{provider}.MODEL" for provider in facts.providers)
        raise ConfigError(
            f"the {name} agent cannot run `{model.name}`. Name it {forms}, "
            f"such as `-m {facts.default_model}`, or use `--agent api`."
        )


def can_run(name: str, model: Model) -> bool:
    if name in CLIENTS:
        return model.provider in CLIENTS[name].providers
    return name != "claude" or model.provider == "anthropic"


def shell_problem(name: str, shell: Shell) -> str | None:
    """Why that agent could not be given a task with tools."""
    is_refused = name in CLIENTS and CLIENTS[name].needs_shell and shell == "off"
    return CLIENTS[name].without_shell if is_refused else None


def default_model(agent: str | None, config: ModelConfig) -> str:
    """The config's, unless that is one which this client cannot run."""
    usual = config.model_for("default")
    if agent in CLIENTS and not can_run(agent, config.resolve(usual)):
        return CLIENTS[agent].default_model
    return usual


def agent_names() -> list[str]:
    return [*_BUILT_IN, *installed_agents()]


def api_problem(model: Model, api_key: str | None = None) -> str | None:
    """Why the api agent could not call that model."""
    return find_endpoint(model.provider, api_key).problem()


def create_agent(name: str, settings: AgentSettings) -> Agent:
    check_agent(name, settings.model)
    if settings.mcp_config and name in ("api", *CLIENTS):
        cause = "has no MCP client" if name == "api" else "is given no MCP servers"
        raise ConfigError(f"the {name} agent {cause}. Use `--agent claude` with --mcp-config.")
    if name == "api":
        return _api_agent(settings)
    if name in CLIENTS:
        from skill_eval.agents.clients.agent import ClientAgent

        return ClientAgent(name, settings)
    if name == "claude":
        from skill_eval.agents.claude.agent import ClaudeCodeAgent

        return ClaudeCodeAgent(settings)
    return _installed_agent(installed_agents()[name], settings)


def _api_agent(settings: AgentSettings) -> Agent:
    if problem := api_problem(settings.model, settings.api_key):
        raise AgentError("setup", f"cannot call `{settings.model.name}`: {problem}")
    from skill_eval.agents.api.agent import ApiAgent

    try:
        return ApiAgent(settings)
    except Exception as error:  # the SDKs read more variables, and fail on them in many ways
        cause = find_endpoint(settings.model.provider, settings.api_key).hide_key(str(error))
        advice = "Check the base URL, and any proxy or certificate variables."
        raise AgentError("setup", f"cannot set up the API client: {cause}. {advice}") from None


def _installed_agent(entry: EntryPoint, settings: AgentSettings) -> Agent:
    try:
        agent: Agent = entry.load()(settings)
        if missing := [name for name in ("run", "close") if not hasattr(agent, name)]:
            raise TypeError(f"what it returned has no `{missing[0]}`")
    except SkillEvalError:
        raise
    except Exception as error:
        advice = "It should name a callable from AgentSettings to an Agent."
        raise ConfigError(
            f"the plug-in `{entry.value}` failed to load: {error}. {advice}"
        ) from error
    return agent
