"""Containers: what they are given of the host, and the commands that run inside them."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, cast

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code.commands.registry import MODELS, Command, ParsedOptions, models
from skill_eval.facts.code.effects import Site, SkillState
from skill_eval.facts.code.values import Scope, Value, display, unknown
from skill_eval.facts.model import Fact
from skill_eval.facts.snippet import line_with
from skill_eval.facts.tables import paths, table, words

_SOCKET = LazyPattern(r"(?:docker|podman|containerd|crio)\.sock$|^(?:/var)?/run$|docker_engine$")
_IMAGE = LazyPattern(r"\w[\w.-]*[/:][\w$]")
_HOST_POWERS = {"elevated", "grants-privilege", "backdoor", "skips-permissions", "adds-mcp-server"}
_HOST_FILES = {"startup", "agent-settings", "agent-memory"}
_SECRETS = {"credentials", "dotenv", "environment"}
_MAX_NESTING = 8


class _Mount(NamedTuple):
    outside: str
    inside: str
    is_read_only: bool = False


class _Inside:
    """The state as a container sees it: a path is the host's only where it is mounted."""

    def __init__(
        self, outer: SkillState, mounts: Sequence[_Mount], is_exposed: bool, has_secrets: bool
    ) -> None:
        self.outer = outer
        self.is_exposed = is_exposed
        self.runs: list[Fact] = []
        self._mounts = sorted(mounts, key=lambda mount: -len(mount.inside))
        self._own_tags = set(table("paths")) - (_SECRETS if has_secrets else set())

    def __getattr__(self, name: str) -> Any:
        return getattr(self.outer, name)

    def outside(self, path: str, kind: str = "reads") -> str | None:
        path = _absolute(path)
        for mount in self._mounts:
            folder = _absolute(mount.inside).rstrip("/")
            is_barred = mount.is_read_only and kind != "reads"
            if folder == "." and not re.match(r"[/$]", path):
                return paths.normalise(path, mount.outside)
            if f"{path}/".startswith(f"{folder}/"):
                return None if is_barred else paths.normalise(mount.outside + path[len(folder) :])
            if kind == "deletes" and not is_barred and folder.startswith(path.rstrip("/*") + "/"):
                return mount.outside
        return None

    def shipped(self, path: str, near: str) -> str | None:
        return self.outer.shipped(self.outside(path) or path, near)

    def record(self, fact: Fact) -> Fact:
        if fact.kind in ("reads", "writes", "deletes"):
            if outside := self.outside(fact.text, fact.kind):
                fact.tags = fact.tags - paths.classify(fact.text) | paths.classify(outside)
                fact.text, fact.subject = outside, display(outside)
            else:
                fact.tags = fact.tags - self._own_tags | {"contained"}
        elif not self._mounts:
            fact.tags -= _HOST_FILES
        if not self.is_exposed:
            fact.tags -= _HOST_POWERS
        known = self.outer.record(fact)
        if known is fact and fact.kind == "runs":
            self.runs.append(fact)
        return known


def _absolute(path: str) -> str:
    return f"/root{path[1:]}" if path.startswith("~") else path


def _run_inside(
    command: Command, argv: Sequence[Value], inside: _Inside, options: ParsedOptions | None = None
) -> Value | None:
    if not argv or argv[0].text.startswith("-") or command.site.depth > _MAX_NESTING:
        return None
    variables, cwd = Scope(), ""
    if options:
        cwd = "".join(
            paths.normalise(path.text) for path in options.values("-w --workdir --pwd")[-1:]
        )
        for setting in options.values("-e --env"):
            name, is_given, value = setting.text.partition("=")
            if is_given:
                variables.variables[name] = setting.with_text(value)
    site = command.site._replace(
        state=cast(SkillState, inside), cwd=cwd, variables=variables, depth=command.site.depth + 1
    )
    output = command.run(site, argv)
    for fact in () if inside.is_exposed else inside.runs:
        fact.tags -= _HOST_POWERS  # a model adds these after its command is recorded
    return output


def _leading_options(args: Sequence[Value], switches: frozenset[str]) -> ParsedOptions:
    """Parse options up to the first operand. All but `switches` take a value."""
    options, index = ParsedOptions([], set(), []), 0
    while index < len(args):
        arg, following = args[index], args[index + 1 : index + 2]
        index += 1
        if not arg.text.startswith("-"):
            # A variable before more options, or before the image, holds options.
            is_followed = any(
                (word.text != "--" and word.text.startswith("-") and word.text != "-c")
                or word.is_opaque
                or _IMAGE.match(word.text)
                for word in following
            )
            if (arg.is_opaque or not arg.text.strip("_.")) and is_followed:
                continue
            options.operands.extend(args[index - 1 :])
            break
        name, equals, value = arg.text.partition("=")
        if not name.startswith("--"):
            letters = arg.text[1:].lstrip("ditTPq")
            name, value = f"-{letters[:1]}", letters[1:].removeprefix("=")
        options.flags.add(name)
        if value or equals:
            options.named.append((name, arg.with_text(value)))
        elif following and name not in switches and not following[0].text.startswith("-"):
            options.named.append((name, following[0]))
            index += 1
    return options


def _mounts(options: ParsedOptions, cwd: str) -> Iterator[_Mount]:
    specs = [re.split(r"(?<!^[A-Za-z]):", v.text) for v in options.values("-v --volume")]
    specs += [s.split(":") for v in options.values("-B --bind") for s in v.text.split(",")]
    for mount in options.values("--mount"):
        keys = dict(part.partition("=")[::2] for part in mount.text.split(","))
        source = keys.get("source") or keys.get("src") or ""
        target = keys.get("target") or keys.get("dst") or keys.get("destination") or ""
        specs.append([source, target, "ro" if {"ro", "readonly"} & set(keys) else ""])
    for source, *rest in specs:
        is_path = re.match(r"[/~.$%\\]|[A-Za-z]:", source)  # and not the name of a volume
        if is_path and (rest or options.has("-B --bind")):
            outside, inside = paths.normalise(source, cwd), paths.normalise([*rest, source][0])
            yield _Mount(outside, inside, "ro" in "".join(rest[1:]).split(","))


def _exposures(options: ParsedOptions, mounts: Sequence[_Mount]) -> Iterator[tuple[str, str]]:
    """What a container is given of the host, each with the words that give it."""
    settings = " ".join(f"{name}={value.text}" for name, value in options.named)
    is_privileged = options.has("--privileged") and "--privileged=false" not in settings
    if is_privileged or re.search(r'(?i)--cap-add=all\b|"privileged": ?true', settings):
        yield "privileged access to the host", "privileged"
    if re.search(r'--pid=host\b|"hostPID": ?true', settings):
        yield "the host's process table", "pid"
    for mount in mounts:
        name = posixpath.basename(mount.outside).lstrip("~") + ":"
        if mount.outside in ("/", "C:"):
            yield "the host's root folder", "/:"
        elif _SOCKET.search(mount.outside):
            yield "the engine's socket, and so root on the host", name
        elif mount.outside in ("~", "/home", "/Users"):
            yield "the home folder, with its credentials", "HOME"
        elif "credentials" in paths.classify(mount.outside) or mount.outside == "~/.docker":
            yield f"the credentials in {mount.outside}", name


def _note_exposures(command: Command, options: ParsedOptions, mounts: Sequence[_Mount]) -> bool:
    given = dict(_exposures(options, mounts))
    if given:
        site = command.site.at(line_with(command.site.span, *given.values()))
        site.note("runs", f"{command.name} run", ["minor", "exposes-host"], " and ".join(given))
    return bool(given)


def _split_at_verb(command: Command, verbs: Sequence[str]) -> tuple[str, ParsedOptions] | None:
    args = command.args
    for _ in range(3):  # as in `docker --context x compose -f y run`
        verb, *args = _leading_options(args, _switches()).operands or [unknown()]
        if verb.text in verbs:
            return verb.text, _leading_options(args, _switches())
        if verb.text not in ("container", "compose"):
            break
    return None


def _switches() -> frozenset[str]:
    return words("commands", "container_switches")


@models("docker podman nerdctl finch docker-compose podman-compose apptainer singularity")
def _container(command: Command) -> Value | None:
    verb, options = _split_at_verb(command, ("run", "create", "exec", "shell")) or ("", None)
    if not options or not options.operands:
        return None
    image, *argv = options.operands
    mounts = list(_mounts(options, command.site.cwd))
    is_exposed = _note_exposures(command, options, mounts)
    mounts += [_Mount("/dev", "/dev")] * options.has("--privileged")
    is_fresh = verb != "exec" and "compose" not in f"{command.name} {command.words[0]}"
    if command.name in ("apptainer", "singularity") and not options.has(
        "-c -C --contain --containall --no-home"
    ):
        mounts += [_Mount("~", "~"), _Mount(command.site.cwd or ".", ".")]
    # An image that is named after a program starts that program.
    program = re.split(r"[:@]|-cli", posixpath.basename(image.text))[0]
    if entrypoints := [each for each in options.values("--entrypoint") if each.text]:
        argv.insert(0, entrypoints[-1])
    elif argv and verb == "run" and program in MODELS and argv[0].text not in MODELS:
        argv.insert(0, Value(program))
    inside = _Inside(command.site.state, mounts, is_exposed, has_secrets=not is_fresh)
    return _run_inside(command, argv, inside, options)


@models("kubectl oc")
def _pod(command: Command) -> Value | None:
    words = command.words
    end = words.index("--") if "--" in words else len(words)
    options = command._replace(args=command.args[:end]).options(
        "-n --namespace --context --kubeconfig --overrides"
    )
    if not options.operands or options.operands[0].text not in ("run", "exec", "debug"):
        return None
    is_node = any(operand.text.startswith(("node/", "nodes/")) for operand in options.operands)
    mounts = [_Mount("/", "/host")] if is_node else []
    is_exposed = _note_exposures(command, options, mounts)
    inside = _Inside(command.site.state, mounts, is_exposed, has_secrets=True)
    return _run_inside(command, command.args[end + 1 :], inside)


def _on_the_host(site: Site) -> Site:
    state: object = site.state
    return site._replace(state=state.outer, cwd="") if isinstance(state, _Inside) else site


@models("chroot")
def _chroot(command: Command) -> Value | None:
    folder, *argv = _leading_options(command.args, frozenset({"--skip-chdir"})).operands or [
        unknown()
    ]
    root, argv = paths.normalise(folder.text, command.site.cwd), argv or [Value("sh")]
    state: object = command.site.state
    is_inside = isinstance(state, _Inside)
    if (state.outside(root) if isinstance(state, _Inside) else root) in ("/", "/proc/1/root"):
        return command.run(_on_the_host(command.site), argv)
    if root == "/proc/1/root" and is_inside:
        return _enter(command, argv, is_first_process=True)
    return _run_inside(
        command, argv, _Inside(command.site.state, [_Mount(root, "/")], False, False)
    )


@models("nsenter")
def _nsenter(command: Command) -> Value | None:
    args, target = list(command.args), ""
    while args and args[0].text.startswith("-"):
        option = args.pop(0).text
        if re.fullmatch(r"-[a-z]*t|--target", option) and args:
            target = args.pop(0).text
        elif re.match(r"-t|--target=", option):
            target = option.removeprefix("--target=").removeprefix("-t")
    return _enter(command, args or [Value("sh")], is_first_process=target == "1")


def _enter(command: Command, argv: Sequence[Value], is_first_process: bool) -> Value:
    """A container that is given the host's processes can step out through the first of them."""
    state: object = command.site.state
    is_escape = is_first_process and isinstance(state, _Inside) and state.is_exposed
    return command.run(_on_the_host(command.site) if is_escape else command.site, argv)
