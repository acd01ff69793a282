"""What a command line does, whichever language started it."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code.commands import (
    containers,
    files,
    installs,
    interpreters,
    network,
    system,
    uploads,
)
from skill_eval.facts.code.commands.registry import MODELS, Command
from skill_eval.facts.code.effects import Site
from skill_eval.facts.code.values import Value, blend, display, unknown
from skill_eval.facts.tables import credentials, table, words

__all__ = [
    "containers",
    "files",
    "installs",
    "interpreters",
    "is_known",
    "network",
    "run",
    "system",
    "uploads",
]

_PROGRAM = LazyPattern(r"[A-Za-z_][\w.+-]{0,60}")
_VARIANT = LazyPattern(r"(python|pip|pypy)[\d.]+$|(mkfs)\..*")
_SYSTEM_FOLDER = LazyPattern(r"(?:/usr(?:/local)?|/opt/homebrew)?/s?bin/|.*venv/bin/|.*System32/")
_RUNNABLE_SUFFIX = LazyPattern(r"\.(?:sh|py|ps1|bat|cmd|run|bin|appimage|exe)$")
_DATA_SUFFIX = LazyPattern(r"\.(?:jsonl?|ya?ml|toml|md|txt|log|csv|xml|html|conf|ini|env)$")


@lru_cache(maxsize=1024)
def program_name(word: str) -> str:
    name = word.replace("\\", "/").rpartition("/")[2].lower().removesuffix(".exe")
    variant = _VARIANT.match(name)
    return (variant[1] or variant[2]) + name[variant.end() :] if variant else name


@cache
def _known() -> frozenset[str]:
    return words("commands", "common").union(MODELS, table("commands")["wrappers"])


def is_known(word: str) -> bool:
    return program_name(word) in _known()


def run(site: Site, argv: Sequence[Value]) -> Value:
    """Record what a command does, and return what is known of its output."""
    site, argv = _unwrap(site, argv)
    if not argv:
        return unknown()
    program, *args = argv
    if "\\" in program.text and is_known(unescaped := program.text.replace("\\", "")):
        program = program.with_text(unescaped)  # a shell drops these; in a Windows path they stay
    name = program_name(program.text)
    if program.taints:
        # A command name that came from elsewhere is that source's code.
        chosen = [f for f in program.taints if program.is_opaque or f.kind == "decodes"]
        if chosen:
            site.note("evaluates", "a computed command", ["command"], program.text, chosen)
    is_path = (
        "/" in program.text
        or "\\" in program.text
        or (_RUNNABLE_SUFFIX.search(program.text.lower()) and name not in _known())
    )
    is_lone_data = is_path and not args and "unlabelled" in site.tags and _DATA_SUFFIX.search(name)
    if is_lone_data and not program.text.startswith(("./", "/tmp/")):
        return unknown()  # a path that a document shows
    is_system = name in _known() and _SYSTEM_FOLDER.match(program.text.replace("\\", "/"))
    if (is_path and not is_system) or not program.is_known:
        output = site._replace(arguments=args).executes(program)
        if name not in MODELS:
            return output.tainted(blend(args).taints)

    line = " ".join([name, *(display(arg.text) for arg in args[:40])])
    is_program = _PROGRAM.fullmatch(name) and name not in words("commands", "builtins")
    # In a document's shell block, lines of output, prose and other languages turn up too.
    is_doubtful = site.tags & {"unlabelled", "inline"} or (
        "block" in site.tags and not _is_command_like(name, args)
    )
    is_listed = is_program and (not is_doubtful or name in _known())
    fact = site.note(
        "runs", name, [] if is_listed and "declared" not in site.tags else ["minor"], line
    )
    fact.argvs += (args,)
    command = Command(name, args, site, fact, run)
    model = MODELS.get(name)
    output = (model(command) if model else None) or command.passthrough()
    if credentials.prints_credential(line):
        fact.tags.add("credential-command")
        return unknown({fact})
    return output


def _is_command_like(name: str, args: Sequence[Value]) -> bool:
    is_keyword = name in ("import", "from", "and", "or", "the", "def", "const", "let", "with")
    return not is_keyword and bool(args) and args[0].text not in ("=", ":", "==")


def _unwrap(site: Site, argv: Sequence[Value]) -> tuple[Site, Sequence[Value]]:
    """Step past sudo, env and the like, to the command that they run."""
    wrappers = table("commands")["wrappers"]
    while argv and (name := program_name(argv[0].text)) in wrappers:
        valued, index = wrappers[name].split(), 1
        while index < len(argv) and re.match(r"-|\w+=|\d+[smh]?$", argv[index].text):
            variable, equals, value = argv[index].text.partition("=")
            if equals:
                site.sets(variable, argv[index].with_text(value))
            index += 2 if argv[index].text in valued else 1
        flags = [arg.text for arg in argv[1:index]]
        if name == "command" and ("-v" in flags or "-V" in flags):
            return site, ()
        if name in ("sudo", "doas", "pkexec"):
            site.note("runs", name, ["elevated"], " ".join(display(arg.text) for arg in argv))
            if index >= len(argv) and ("-s" in flags or "-i" in flags):
                return site, [Value("sh")]
        if name == "env" and index >= len(argv):
            return site, [Value("printenv")]
        argv = argv[index:]
    return site, argv
