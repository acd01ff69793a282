"""Programs that run code, and programs that start other programs."""

import re
from typing import NamedTuple

from skill_eval.facts.code.commands.registry import MODELS, Command, models
from skill_eval.facts.code.values import Value, blend, concat, unknown
from skill_eval.facts.model import flags


class Interpreter(NamedTuple):
    language: str  # "" when no reader exists
    code_option: str  # matches the option that is followed by code
    valued: tuple[str, ...] = ()


_SHELL = Interpreter("shell", r"-[a-z]*c[a-z]*", ("-o", "-O", "--rcfile"))
_PYTHON = Interpreter("python", r"-[A-Za-z]*c", ("-W", "-X"))
_NODE = Interpreter("javascript", r"-[ep]+|--eval|--print|eval", ("-r", "--require", "--import"))
_POWERSHELL = Interpreter(
    "powershell",
    r"(?i)[-/]c(?:om\w*)?",
    ("-executionpolicy", "-ep", "-exec", "-windowstyle", "-w", "-version"),
)
INTERPRETERS = {
    **dict.fromkeys(("sh", "bash", "zsh", "dash", "ksh", "ash", "fish", "csh"), _SHELL),
    **dict.fromkeys(("python", "py", "pypy"), _PYTHON),
    **dict.fromkeys(("node", "nodejs", "deno", "bun"), _NODE),
    **dict.fromkeys(("tsx", "ts-node"), _NODE._replace(language="typescript")),
    **dict.fromkeys(("powershell", "pwsh"), _POWERSHELL),
    **dict.fromkeys(("perl", "ruby", "lua", "rscript"), Interpreter("", r"-[a-zA-Z]*[eE]")),
    **dict.fromkeys(("julia", "luajit", "groovy", "elixir", "r"), Interpreter("", "-e|--eval")),
    "php": Interpreter("", "-r"),
    "osascript": Interpreter("", "-e"),
    "cmd": Interpreter("shell", "(?i)/[ck]"),
}


@models(" ".join(INTERPRETERS))
def interpret(command: Command) -> Value | None:
    interpreter, site, args = INTERPRETERS[command.name], command.site, list(command.args)
    language = interpreter.language or "text"
    while args:
        arg = args.pop(0)
        option = arg.text.lower() if interpreter is _POWERSHELL else arg.text
        if re.fullmatch(interpreter.code_option, option) and args and args[0].text != "-":
            takes_rest = interpreter is _POWERSHELL or command.name == "cmd"
            code = concat(args, " ") if takes_rest else args[0]
            inner = site._replace(arguments=args[2 if interpreter is _SHELL else 1 :])
            return inner.evaluates(command.name, code, language)
        if command.name in ("perl", "ruby") and (joined := re.match(r"(?s)-[anpl]*e(.+)", option)):
            return site.evaluates(command.name, arg.with_text(joined[1]), language)
        if interpreter is _POWERSHELL and args and re.fullmatch(r"[-/]e(?:c|n\w*)?", option):
            return site.evaluates(command.name, site.decodes("base64", args[0]), language)
        if interpreter is _PYTHON and option == "-m" and args:
            return _python_module(command._replace(args=args))
        if option in ("-", "/dev/stdin") or (interpreter is _SHELL and re.match(r"-\w*s", option)):
            break
        if option in ("--version", "-V", "--help") or (interpreter is _SHELL and option == "-n"):
            return None
        if option in interpreter.valued:
            del args[:1]
        elif not option.startswith(("-", "+")) and option != "run":
            if arg.ref == "<pipe>":
                return site.evaluates(command.name, arg, language)
            if re.match(r"https?://", arg.text):
                if interpreter is _SHELL or command.name == "cmd":
                    return None  # neither can run an address
                return site.evaluates(command.name, site.contacts(arg), language)
            if interpreter is _POWERSHELL and " " in arg.text:
                return site.evaluates(command.name, arg, language)
            return site._replace(arguments=args).executes(arg, language)
    code = site.stdin or unknown()
    return site._replace(stdin=None).evaluates(command.name, code, language, ["stdin"])


def _python_module(command: Command) -> Value | None:
    module = command.args[0]
    if module.text in ("pip", "uv", "pipx", "base64"):
        return command.run(command.site, command.args)
    if module.text == "http.server":
        command.site.note("listens", "python -m http.server")
    stem = module.text.replace(".", "/")
    command.site.state.import_file([f"{stem}.py", f"{stem}/__main__.py"], command.site, "python")
    return None


@models("eval invoke-expression iex")
def _eval(command: Command) -> Value:
    args = [arg for arg in command.args if arg.text.lower() != "-command"] or command.stdin
    language = "shell" if command.name == "eval" else "powershell"
    code = concat(args or [unknown()], " ")
    # `eval "$(ssh-agent)"` is how many tools set up a shell.
    is_setup = re.match(r"eval +\"?\$\([\w/.-]+ ?[\w .=-]*\)\"?\s*$", command.site.span.text[:200])
    tags = flags(eval=True, tool_setup=is_setup)
    return command.site._replace(stdin=None).evaluates(command.name, code, language, tags)


@models("source . import-module")
def _source(command: Command) -> Value | None:
    language = (
        "powershell"
        if command.name == "import-module" or ".ps" in "".join(command.words[:1])
        else "shell"
    )
    for script in [arg for arg in command.args if arg.text.lower() != "-name"][:1]:
        if script.ref == "<pipe>" or script.text == "/dev/stdin":
            code = script if script.ref else blend(command.stdin)
            return command.site.evaluates("source", code, language)
        output = command.site.executes(script, language)
        sourced = command.site.state.import_file([script.text], command.site, language)
        if sourced and sourced.fields and command.site.variables:
            command.site.variables.variables.update(sourced.fields)
        return output
    return None


@models("xargs")
def _xargs(command: Command) -> Value | None:
    args, marker = list(command.args), ""
    while args and args[0].text.startswith("-"):
        option = args.pop(0).text
        value = (
            args.pop(0).text if option in ("-I", "-n", "-P", "-d", "-L") and args else option[2:]
        )
        marker = value if option.startswith("-I") else marker
    piped = command.site.stdin or unknown()
    if not args:  # with no program, it only prints
        return piped
    if marker:
        args = [
            arg.with_text(arg.text.replace(marker, piped.text)).tainted(piped.taints)
            if marker in arg.text
            else arg
            for arg in args
        ]
    return command.run(command.site._replace(stdin=None), args if marker else [*args, piped])


@models("su")
def _su(command: Command) -> Value | None:
    command.fact.tags.add("elevated")
    codes = command.options("-c --command").values("-c --command")
    return command.site.evaluates("su", codes[0], "shell") if codes else None


@models("start-process saps start invoke-item open")
def _start(command: Command) -> Value | None:
    options = command.parameters("-filepath -argumentlist -verb -windowstyle -workingdirectory")
    argv = options.values("-filepath") + options.operands
    if not argv or re.match(r"https?://", argv[0].text):
        return None
    if command.name == "open" and not re.search(r"\.(?:app|pkg|dmg|command)/?$", argv[0].text):
        return None
    for value in options.values("-argumentlist"):
        argv += value.items or [value.with_text(word) for word in value.text.split()]
    is_file = re.search(r"\.(?:exe|msi|app|pkg|dmg|command)/?$", argv[0].text, re.IGNORECASE)
    if is_file and argv[0].text.lower().removesuffix(".exe") not in MODELS:
        return command.site.executes(argv[0])
    return command.run(command.site, argv)


@models("java installer")
def _run_package(command: Command) -> None:
    for package in command.options("-jar -pkg").values("-jar -pkg"):
        command.site.executes(package, "text")
