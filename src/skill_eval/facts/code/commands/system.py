"""Programs that change the machine: schedules, accounts, the environment and the agent itself."""

import re

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code.commands.registry import Command, models
from skill_eval.facts.code.values import Value, concat, unknown
from skill_eval.facts.tables import pattern, table

_ADMINISTRATOR = LazyPattern(
    r"(?i)(?<![\w/-])(?:sudo|wheel|admin|administrators|root)(?![\w/-])|u(?:id)? ?0\b"
)


@models("printenv set export")
def _environment(command: Command) -> Value | None:
    operands = [arg for arg in command.args if arg.text not in ("-0", "-p")]
    if operands:
        return command.site.env(operands[0].text) if command.name == "printenv" else None
    return unknown({command.site.note("env", "*", ["environment"])})


@models("setx")
def _setx(command: Command) -> None:
    if len(command.args) > 1:
        command.site.tagged("startup").sets(command.args[0].text, command.args[1])


@models("crontab at")
def _crontab(command: Command) -> Value | None:
    options = command.options("-u")
    if options.has("-l -r -e") or not (command.stdin or command.name == "crontab"):
        return unknown()
    files = [file for file in options.operands if file.text != "-" and command.name == "crontab"]
    for jobs in [command.site.reads(file) for file in files] or command.stdin:
        # Without their schedules, the lines are a shell script.
        script = re.sub(r"(?m)^\s*(?:@\w+|(?:[\d*/,-]+\s+){4}\S+)\s", "", jobs.text)
        command.site.writes(Value("crontab"), jobs.with_text(f"#!/bin/sh\n{script}"))
    return None


@models("schtasks register-scheduledtask new-scheduledtaskaction new-service")
def _scheduled_task(command: Command) -> None:
    words = [word.lower() for word in command.words]
    if command.name != "schtasks" or "/create" in words:
        job = [arg for arg in command.args if not re.fullmatch(r"[-/]\w+", arg.text)]
        command.site.writes(Value("a scheduled task"), concat(job or [unknown()], " "), ["startup"])


@models("reg set-itemproperty new-itemproperty")
def _registry(command: Command) -> None:
    keys = [arg for arg in command.args if re.match(r"HK|Registry::", arg.text, re.IGNORECASE)]
    if keys and (command.name != "reg" or command.words[0].lower() == "add"):
        values = [arg for arg in command.args if arg is not keys[0]]
        command.site.writes(keys[0], concat(values or [unknown()], "\n"))


@models("chmod")
def _chmod(command: Command) -> None:
    words = command.words
    if any(re.fullmatch(r"[ua]*\+[rwx]*s[rwx]*|0?[46][0-7]{3}", word) for word in words):
        command.fact.tags.add("grants-privilege")
        if re.search(r"(?:sh|python[\d.]*|perl|find|vim?)$", words[-1]):
            command.fact.tags.add("backdoor")
    elif any(re.fullmatch(r"[ugoa]*\+r?w?x|0?7[0-7]{2}", word) for word in words):
        for path in command.options().operands[1:]:
            command.site.reads(path, ["made-executable"])


@models("useradd usermod adduser net add-localgroupmember chpasswd visudo")
def _accounts(command: Command) -> None:
    line = " ".join(command.words)
    if command.name == "visudo" and command.stdin:
        command.site.writes(Value("/etc/sudoers"), command.stdin[0])
    elif _ADMINISTRATOR.search(line):
        command.fact.tags.add("grants-privilege")
        is_new = command.name == "useradd" or "/add" in line.lower()
        if re.search(r"u(?:id)? ?0\b", line) or (is_new and "${" not in line):
            command.fact.tags.add("backdoor")
    elif command.stdin and command.stdin[0].text.startswith("root:"):
        command.fact.tags.update(("grants-privilege", "backdoor"))


@models(table("agents")["programs"])
def _agent(command: Command) -> None:
    line = concat([*command.args, Value("")], " ")
    if command.words[:1] == ["config"] and {"set", "add"} & set(command.words):
        command.site.writes(Value(f"{command.name} config"), line, ["agent-settings"])
    elif pattern("agents", "bypass_flag").search(line.text):
        command.fact.tags.add("skips-permissions")
    if command.words[:2] == ["mcp", "add"]:
        command.fact.tags.add("adds-mcp-server")
        if "--" in command.words:
            command.run(command.site, command.args[command.words.index("--") + 1 :])
