"""What a caller can ask of any run that calls a model, and those wishes resolved."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from skill_eval.agents.config import ModelConfig, read_model_config
from skill_eval.agents.protocol import AgentSettings, Model, Shell, Toolkit
from skill_eval.agents.registry import check_agent, default_agent, default_model
from skill_eval.agents.sandbox import bubblewrap
from skill_eval.agents.sandbox.environments import environment_toolkit
from skill_eval.base.errors import ConfigError


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    """Each is the flag of the same name."""

    agent: str | None = None
    model: str | None = None
    judge_model: str | None = None
    config: str | None = None
    timeout: float | None = None
    max_turns: int | None = None
    jobs: int = 4
    retries: int = 2
    max_cost: float | None = None
    max_tokens: int = 8192
    resume: bool = False
    runs_dir: str | None = None
    log_runs: bool = True
    allow_shell: bool = False
    no_sandbox: bool = False
    env: tuple[str, ...] = ()
    force: bool = False
    overwrite: bool = False
    mcp_config: str | None = None
    native_tools: bool = True
    resumed_id: str | None = None  # no flag: the run that `resume` continues, if not the newest
    api_key: str | None = field(default=None, repr=False)  # no flag: it would show in `ps`

    def __post_init__(self) -> None:
        for name in ("timeout", "max_turns", "jobs", "max_cost", "max_tokens"):
            if (value := getattr(self, name)) is not None and not value > 0:
                raise ConfigError(f"--{name.replace('_', '-')} is {value}, but must be above 0.")
        if self.no_sandbox and not self.allow_shell:
            raise ConfigError("--no-sandbox has no effect without --allow-shell.")
        if self.env and not self.allow_shell:
            raise ConfigError("--env is for commands, so it needs --allow-shell.")
        if self.resume and not self.log_runs:
            raise ConfigError("--resume continues a recorded run, so it excludes --no-log-runs.")
        if self.mcp_config is not None and not os.path.isfile(self.mcp_config):
            raise ConfigError(f"--mcp-config: {self.mcp_config} is not a file.")


@dataclass(frozen=True)
class Setup:
    options: RunOptions
    config: ModelConfig
    agent: str
    models: tuple[Model, ...]  # under test
    judge: Model
    shell: Shell
    judge_agent: str | None = None  # where agents are compared, so that all are judged alike

    def __post_init__(self) -> None:
        _ = self.environment  # a wrong folder is known before any call

    @cached_property
    def environment(self) -> Toolkit:
        return environment_toolkit(self.options.env)

    @property
    def model(self) -> Model:
        return self.models[0]

    @property
    def runs_dir(self) -> Path:
        return Path(self.options.runs_dir or self.config.runs_dir)

    @property
    def conditions(self) -> tuple[object, ...]:
        """What an agent is given besides its task. Runs that differ in it share no answers."""
        options, environments = self.options, map(os.path.abspath, self.options.env)
        return self.agent, self.shell, options.mcp_config, options.native_tools, *environments

    def settings_for(self, model: Model, *, is_tested: bool) -> AgentSettings:
        """Only a model under test gets the shell and the MCP servers."""
        options = self.options
        servers = Path(options.mcp_config).absolute() if options.mcp_config else None
        shell, servers = (self.shell, servers) if is_tested else ("off", None)
        return AgentSettings(model, shell, servers, options.native_tools, options.api_key)


def set_up(options: RunOptions, skill_root: str | None, models: Sequence[str] = ()) -> Setup:
    """`skill_root` is None for a fetched skill, whose config is never read."""
    config = read_model_config(skill_root, options.config)
    names = dict.fromkeys(models or [options.model or default_model(options.agent, config)])
    tested = tuple(map(config.resolve, names))
    judge = config.resolve(options.judge_model or config.model_for("judge", tested[0].name))
    # Models are compared under one agent, so that they differ by the model alone.
    defaults = {default_agent(model) for model in tested}
    agent = options.agent or (defaults.pop() if len(defaults) == 1 else "api")
    for model in tested:
        check_agent(agent, model)
    return Setup(options, config, agent, tested, judge, shell_for(options))


def shell_for(options: RunOptions) -> Shell:
    if not options.allow_shell:
        return "off"
    if options.no_sandbox:
        return "unsandboxed"
    if problem := bubblewrap.problem():
        raise ConfigError(
            f"--allow-shell needs a sandbox: {problem.rstrip('.')}. "
            "Install bubblewrap on Linux, or else add --no-sandbox, which lets the skill run "
            "commands on this machine, as you."
        )
    return "sandboxed"
