"""The model and its settings, on which the skills under review have no say."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from skill_eval.agents.config import ModelConfig, read_model_config
from skill_eval.agents.registry import api_problem, check_agent, default_agent
from skill_eval.audit.config import find_config
from skill_eval.audit.options import AuditOptions
from skill_eval.audit.rulings import is_trusted
from skill_eval.base.errors import ConfigError, SkillEvalError
from skill_eval.base.local_paths import is_inside
from skill_eval.evals.options import RunOptions, Setup
from skill_eval.skill.work_tree import work_tree
from skill_eval.store.files import config_folder

_AGENTS = ("api", "claude")  # which are known to run with no tools, and to attach no files


def review_setup(options: RunOptions, audit: AuditOptions, roots: Sequence[str]) -> Setup:
    """`roots` are the folders of what is reviewed."""
    config = _config(options, audit, roots)
    if audit.reads_everything and any(is_inside(config.runs_dir, root) for root in roots):
        # The next audit would take the record for a part of the skill.
        config = replace(config, runs_dir=str(config_folder() / "runs"))
    model = config.resolve(options.model or config.model_for("default"))
    needs_login = api_problem(model, options.api_key) and default_agent(model) == "claude"
    agent = options.agent or ("claude" if needs_login else "api")
    check_agent(agent, model)
    if agent not in _AGENTS:
        raise ConfigError(f"a review needs a model with no tools. Use --agent {_AGENTS[0]}.")
    return Setup(options, config, agent, (model,), model, "off")


def _config(options: RunOptions, audit: AuditOptions, roots: Sequence[str]) -> ModelConfig:
    """An alias could choose a weak model, a price defeat --max-cost, and a path write anywhere."""
    path = find_config(os.getcwd())
    if options.config or not path or _is_the_users(os.path.dirname(path), audit, roots):
        return read_model_config(None, options.config)
    with suppress(SkillEvalError):
        if read_model_config(None, None) == ModelConfig():
            return ModelConfig()
    note = f"The review takes `models` and `paths` from {path} only with --config or trust."
    if not options.model:  # or the text would go to a provider that the user never chose
        raise ConfigError(f"{note} Name the model with -m.")
    return ModelConfig(notes=(note,))


def _is_the_users(folder: str, audit: AuditOptions, roots: Sequence[str]) -> bool:
    if Path(folder).resolve() == Path.home().resolve():
        return True
    top = work_tree(folder) or folder
    if any(is_inside(root, top) or is_inside(folder, root) for root in roots):
        return is_trusted(folder, audit)
    return not audit.untrusted or is_trusted(folder, audit._replace(untrusted=False))
