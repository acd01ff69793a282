"""Take an agent through a case that has commands to run first, or more than one prompt."""

import json
import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from skill_eval.agents.protocol import AgentError, Shell, Task, Transcript
from skill_eval.agents.sandbox import bubblewrap
from skill_eval.evals.cases import AGENT_SETTINGS, Case
from skill_eval.evals.checks.command import SECONDS, why_no_commands
from skill_eval.evals.checks.targets import excerpt
from skill_eval.evals.runner.workspace import starting_files
from skill_eval.evals.trials import Attempt

_DONE = "[DONE]"
_RESPONDER = f"""\
You play a user who is talking to an assistant. You get the conversation as JSON. If the assistant \
asks you something or waits for you, write the user's next message and nothing else. If it has \
finished, or your brief does not let you answer, write only {_DONE}. Your brief:

"""


async def prepare(case: Case, workspace: Path, shell: Shell) -> Mapping[str, bytes]:
    """Run the case's commands, and return the files that the agent starts with."""
    if not (case.session and case.session.commands):
        return case.files
    if cause := why_no_commands(shell):
        raise AgentError("setup", f"The case `{case.id}` cannot be set up, as {cause}.")
    for command in case.session.commands:
        done = await bubblewrap.run_command(
            command, workspace=workspace, readable=(), shell="sandboxed", timeout=SECONDS
        )
        # A command may be meant to fail, as a build does whose log is the input.
        if done.timed_out or done.exit_code in (126, 127):
            said = "it ran out of time" if done.timed_out else excerpt(done.output)
            raise AgentError("check", f"the setup command {excerpt(command)} cannot run: {said}")
    if made := [name for name in os.listdir(workspace) if name.lower() in AGENT_SETTINGS]:
        raise AgentError("check", f"the setup made {made[0]}, which would configure the agent")
    return starting_files(workspace)


async def converse(case: Case, attempt: Attempt, task: Task) -> Transcript:
    """Agents take one prompt, so each turn is told what was said. The workspace carries over."""
    if not (session := case.session):
        return await attempt(task)
    for prompt in session.earlier_prompts:
        await attempt(replace(task, prompt=prompt))
    steps = [await attempt(task)]
    said = [{"user": task.prompt, "assistant": steps[0].text}]
    for turn in range(len(session.follow_ups) + session.most_replies):
        if steps[-1].ending != "answered":
            break
        so_far = json.dumps(said, ensure_ascii=False, indent=1)
        if turn < len(session.follow_ups):
            prompt = session.follow_ups[turn]
        else:
            brief = _RESPONDER + session.responder
            asking = replace(task, prompt=so_far, system=brief, loaded=(), offered=(), tools=False)
            prompt = (await attempt(asking)).text.strip()
            if not prompt or _DONE in prompt:
                break
        told = f"Our conversation so far:\n{so_far}\n\nMy next message:\n{prompt}"
        steps.append(await attempt(replace(task, prompt=told)))
        said.append({"user": prompt, "assistant": steps[-1].text})
    return replace(
        steps[-1],
        text="\n\n".join(step.text for step in steps),
        tool_calls=tuple(call for step in steps for call in step.tool_calls),
        activated=tuple(dict.fromkeys(name for step in steps for name in step.activated)),
        turns=sum(step.turns for step in steps),
    )
