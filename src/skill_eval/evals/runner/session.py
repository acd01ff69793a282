"""Take an agent through a case that has commands to run first, or more than one prompt."""

import json
import os
import shutil
from collections.abc import Awaitable, Callable
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from skill_eval.agents.protocol import AgentError, Shell, Task, Toolkit, Transcript
from skill_eval.agents.sandbox import bubblewrap
from skill_eval.agents.sandbox.environments import ENV_ADVICE, missing_in
from skill_eval.evals.cases import AGENT_SETTINGS, SETUP_FOLDER, Case
from skill_eval.evals.checks.command import SECONDS, why_no_commands, write_suite_files
from skill_eval.evals.checks.results import LAST_REPLY, USER_MESSAGES
from skill_eval.evals.checks.targets import compact_json, excerpt
from skill_eval.evals.trials import Attempt

USER = "user"  # the purpose of a call to the model that plays one

AskUser = Callable[[str, str], Awaitable[str]]  # from instructions and a prompt, to the reply

_DONE = "[DONE]"
_PLAY_A_USER = f"""\
You play a user who is talking to an assistant. You get the conversation as JSON. If the assistant \
asks you something or waits for you, write the user's next message and nothing else. If it has \
finished, or your brief does not let you answer, write only {_DONE}. Your brief:

"""
_RECALLED_CHARACTERS = 2000  # of a tool call's input, and of its output


async def prepare(case: Case, workspace: Path, shell: Shell, toolkit: Toolkit) -> None:
    """Run the case's setup. The files that it uses are gone before the agent starts."""
    if not (case.session and case.session.setup and toolkit.home):
        return
    if cause := why_no_commands(shell):
        raise AgentError("setup", f"The case `{case.id}` cannot be set up, as {cause}.")
    own_files = toolkit.home / PurePosixPath(SETUP_FOLDER).name
    write_suite_files(case.session.setup_files, own_files)
    for step in case.session.setup:
        done = await bubblewrap.run_command(
            step.command,
            workspace=workspace,
            readable=(),
            shell="sandboxed",
            timeout=max(SECONDS, case.timeout or 0),
            toolkit=toolkit,
        )
        has_run = not done.timed_out and done.exit_code not in (126, 127)
        if done.exit_code and not (step.may_fail and has_run):
            output = done.output.strip()
            said = f"exit code {done.exit_code}: {excerpt(output, len(output) - 90)}"
            said = "it ran out of time" if done.timed_out else said.removesuffix(': ""')
            advice = f" {ENV_ADVICE}" * bool(missing_in(output))
            command = excerpt(step.command.replace(f"{SETUP_FOLDER}/", ""))
            raise AgentError("check", f"the setup command {command} failed ({said}).{advice}")
    shutil.rmtree(own_files, ignore_errors=True)
    # A command of the agent's own could make .git too, so no agent goes by what is in it.
    made = {name.lower() for name in os.listdir(workspace)} & {*AGENT_SETTINGS} - {".git"}
    if made:
        raise AgentError("check", f"the setup made {min(made)}, which would configure the agent")


async def converse(case: Case, attempt: Attempt, ask_user: AskUser, task: Task) -> Transcript:
    """Agents take one prompt, so each turn is told what happened. The workspace carries over."""
    if not (session := case.session):
        return await attempt(task)
    for prompt in session.earlier_prompts:
        await attempt(replace(task, prompt=prompt))
    prompts, steps = [task.prompt], [await attempt(task)]
    for turn in range(len(session.follow_ups) + session.most_replies):
        if steps[-1].ending != "answered":
            break
        if turn < len(session.follow_ups):
            prompt = session.follow_ups[turn]
        else:
            heard = _conversation(prompts, steps, with_actions=False)
            prompt = (await ask_user(_PLAY_A_USER + session.user, heard)).strip()
            if not prompt or _DONE in prompt:
                break
        # A skill that the model has loaded stays in its context.
        chosen = tuple(skill for skill in task.offered if skill.name in steps[-1].activated)
        offered = tuple(skill for skill in task.offered if skill not in chosen)
        task = replace(task, loaded=(*task.loaded, *chosen), offered=offered)
        so_far = _conversation(prompts, steps, with_actions=True)
        told = f"Our conversation so far:\n{so_far}\n\nMy next message:\n{prompt}"
        steps.append(await attempt(replace(task, prompt=told)))
        prompts.append(prompt)
    details = {key: value for step in steps for key, value in step.details.items()}
    if prompts[1:]:
        details |= {USER_MESSAGES: prompts[1:], LAST_REPLY: steps[-1].text}
    return replace(
        steps[-1],
        text="\n\n".join(step.text for step in steps),
        tool_calls=tuple(call for step in steps for call in step.tool_calls),
        activated=tuple(dict.fromkeys(name for step in steps for name in step.activated)),
        turns=sum(step.turns for step in steps),
        details=details,
    )


def _conversation(prompts: list[str], steps: list[Transcript], *, with_actions: bool) -> str:
    exchanges: list[dict[str, Any]] = []
    for prompt, step in zip(prompts, steps, strict=True):
        actions = [
            {
                "tool": call.name,
                "input": compact_json(call.input)[:_RECALLED_CHARACTERS],
                "output": call.output[:_RECALLED_CHARACTERS],
            }
            for call in step.tool_calls
            if with_actions and call.name != "Skill"
        ]
        done = {"assistant_did": actions} if actions else {}
        exchanges.append({"user": prompt, **done, "assistant": step.text})
    return json.dumps(exchanges, ensure_ascii=False, indent=1)
