"""Which of several agents runs which models, and whether each of them could."""

from collections.abc import Sequence
from contextlib import aclosing
from dataclasses import dataclass, replace
from typing import NamedTuple

from skill_eval.agents.config import read_model_config
from skill_eval.agents.protocol import Model
from skill_eval.agents.registry import api_problem, can_run, check_known
from skill_eval.base.errors import ConfigError, SkillEvalError
from skill_eval.evals.options import RunOptions, Setup, set_up, shell_for
from skill_eval.evals.runner.calls import Agents


class Mismatch(NamedTuple):
    agent: str
    model: str


@dataclass(frozen=True)
class Lineup:
    setups: Sequence[Setup]  # one for each agent, all with one judge
    skipped: Sequence[Mismatch]

    async def check_usable(self) -> None:
        """So that no agent is paid for before another is found to be missing, or to lack a key."""
        problems = [
            f"{setup.agent}: {problem}"
            for setup in self.setups
            if (problem := await _problem(setup))
        ]
        if problems:
            cause = "No model was called, as not every agent is usable."
            raise SkillEvalError("\n  ".join([cause, *problems]))


def line_up(
    options: RunOptions, skill_root: str | None, agents: Sequence[str], models: Sequence[str]
) -> Lineup:
    """Without `models`, each agent gets the one that it would get alone."""
    for agent in agents:
        check_known(agent)
    shell_for(options)  # whose error is no agent's fault
    config = read_model_config(skill_root, options.config)
    wanted = [config.resolve(name) for name in dict.fromkeys(models)]
    served = {agent: [each.name for each in wanted if can_run(agent, each)] for agent in agents}
    for model in wanted:
        if not any(model.name in names for names in served.values()):
            raise ConfigError(
                f"None of the agents {', '.join(agents)} can run `{model.name}`. "
                "Leave it out, or add `--agent api`."
            )
    setups = []
    for agent, names in served.items():
        if wanted and not names:
            raise ConfigError(
                f"The {agent} agent can run none of the models given: {', '.join(models)}. "
                "Add one for it with -m, or leave it out."
            )
        try:
            setups.append(set_up(replace(options, agent=agent), skill_root, names))
        except ConfigError as error:
            if wanted or can_run(agent, config.resolve(config.model_for("default"))):
                raise
            raise ConfigError(f"{error} Or repeat -m, with a model for each agent.") from None
    first = wanted[0] if wanted else setups[0].model
    judge = config.resolve(options.judge_model or config.model_for("judge", first.name))
    judging = _judge_agent(judge, agents, options.api_key)
    skipped = [
        Mismatch(a, each.name) for a in agents for each in wanted if each.name not in served[a]
    ]
    return Lineup([replace(each, judge=judge, judge_agent=judging) for each in setups], skipped)


def _judge_agent(judge: Model, agents: Sequence[str], api_key: str | None) -> str:
    """Without a key, one of the agents may have a login of its own."""
    others = (name for name in agents if name != "api" and can_run(name, judge))
    return next(others, "api") if api_problem(judge, api_key) else "api"


async def _problem(setup: Setup) -> str | None:
    from skill_eval.agents.claude.agent import login_problem

    try:
        async with aclosing(Agents(setup)) as agents:
            agents.prepare(setup.models, ())
    except SkillEvalError as error:
        return str(error)
    # Alone, it finds that out in its first call, which costs nothing.
    return login_problem() if setup.agent == "claude" and not setup.options.api_key else None
