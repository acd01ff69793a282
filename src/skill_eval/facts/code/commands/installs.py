"""Package managers, and tools that fetch a package in order to run it."""

import re

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code.commands.interpreters import interpret
from skill_eval.facts.code.commands.registry import Command, models
from skill_eval.facts.code.values import Value
from skill_eval.facts.model import flags
from skill_eval.facts.tables import hosts, paths, words
from skill_eval.skill.manifests import parse_loosely

_INDEX_OPTIONS = "-i --index-url --extra-index-url --index --registry -f --find-links --git"
_VALUED = (
    f"{_INDEX_OPTIONS} -r --requirement -c --constraint -t --target --python --prefix --group"
    " --trusted-host --version --channel -n --name --filter --source --tag --rev --extra"
    " --jobs --timeout --retries --cache-dir --python-version --only-binary --no-binary"
    " --upgrade-strategy --index-strategy --torch-backend --loglevel --omit"
)
_ECOSYSTEMS = {
    **dict.fromkeys(("pip", "uv", "uvx", "pipx", "poetry", "pdm"), "pypi"),
    **dict.fromkeys(("npm", "pnpm", "yarn", "bun", "npx", "bunx", "pnpx"), "npm"),
    **dict.fromkeys(("conda", "mamba", "micromamba"), "conda"),
    **dict.fromkeys(("apt", "apt-get"), "apt"),
    **{name: name for name in ("cargo", "gem", "go", "brew", "dnf", "yum", "apk", "choco")},
    **{name: name for name in ("winget", "snap")},
}
_OFF_REGISTRY = LazyPattern(r"(?:^|@ ?)((?:git\+)?\w+://\S+|git@\S+|github:\S+)")
_PINNED = LazyPattern(r"===?[\w$]|.@v?\d+\.\d+\.\d|.@\$\{|[@#][0-9a-f]{40}|\w=\d")


def _record(command: Command, package: Value, tags: list[str], indexes: list[Value]) -> None:
    spec = package.text
    if not package.is_known and not re.match(r"[\w@]", spec):
        return
    if not re.match(r"@?[A-Za-z0-9]", spec) or re.search(r"^[^:]*\.(?:whl|txt|tgz|toml)$", spec):
        return
    ecosystem = _ECOSYSTEMS[command.name]
    if ecosystem == "pypi" and re.match(r"[\w.-]+/", spec):
        return  # a folder
    tags = [*tags, ecosystem, "pinned" if _PINNED.search(spec) else "unpinned"]
    tags += flags(commit=re.search(r"[@#][0-9a-f]{40}", spec))
    direct = _OFF_REGISTRY.search(spec)
    for address in [Value(direct[1])] if direct else indexes:
        if "://" in address.text:
            host, host_tags = hosts.describe(address.text)
            command.site.contacts(address, tags=["package-source"])
            is_vendor = hosts.is_under(host, words("hosts", "index_vendors"))
            is_vendor |= host in words("commands", "mirrors") and "plain-http" not in host_tags
            if hosts.registry_of(host) or is_vendor or host_tags & {"local", "unknown"}:
                continue
        elif not direct:
            continue
        tags.append("off-registry")
    name = re.split(r"(?<=.)[@=<>~!\[;]", spec)[0].strip()
    command.site.note("installs", spec if direct else f"{ecosystem}:{name}", tags, spec)


@models(" ".join(_ECOSYSTEMS))
def _package_manager(command: Command) -> Value | None:
    words = command.words
    if command.name in ("npx", "bunx", "pnpx", "uvx"):
        return _fetch_and_run(command)
    if words[:1] in (["dlx"], ["exec"], ["x"]) or [command.name, *words[:1]] == ["pipx", "run"]:
        return _fetch_and_run(command._replace(args=command.args[1:]))
    if words[:1] == ["run"] and command.name in ("uv", "poetry", "pdm"):
        return _run_in_project(command)
    if _ECOSYSTEMS[command.name] == "npm" and command.site.context == "automatic":
        _run_own_package(command)
    options = command.options(_VALUED + " --optional" * (command.name == "uv"))
    operands = [operand.text for operand in options.operands[:3]]
    if operands[:1] in (["python"], ["config"], ["owner"], ["dist-tag"]):
        return None  # what these install or add is no package
    verbs = ("get", "install") if command.name == "go" else ("install", "add", "i")
    verb = next((i for i, word in enumerate(operands) if word in verbs), -1)
    if verb < 0:
        return interpret(command) if command.name == "bun" else None
    for package in options.operands[verb + 1 :]:
        _record(command, package, [], options.values(_INDEX_OPTIONS))
    return None


def _run_own_package(command: Command) -> None:
    """In a folder that ships a package.json, its scripts are what is run."""
    site, folder_options = command.site, "--prefix --cwd --dir -C"
    options = command.options(folder_options)
    named = [each.text for each in options.values(folder_options)]
    folder = paths.normalise(named[-1] if named else ".", site.cwd)
    if not folder.startswith(paths.SKILL_ROOT) or options.has("--ignore-scripts"):
        return
    # This also brings the file into the audit, which then reads its install scripts.
    text = site.state.shipped_text(f"{folder}/package.json", site.span.document.path)
    package = parse_loosely(text or "")
    scripts = package.get("scripts") if isinstance(package, dict) else None
    name = next((each.text for each in options.operands if each.text != "run"), "")
    if isinstance(scripts, dict) and isinstance(script := scripts.get(name), str):
        site._replace(cwd=folder).read_nested("shell", Value(script))


def _split_runner(command: Command, valued: str) -> tuple[Command, list[Value]]:
    """A runner's own options, and the command that follows them."""
    index, takes_value = 0, valued.split()
    while index < len(command.args) and command.args[index].text.startswith("-"):
        index += 2 if command.args[index].text in takes_value else 1
    return command._replace(args=command.args[:index]), list(command.args[index:])


def _fetch_and_run(command: Command) -> Value | None:
    valued = f"-p --package --from --with --python --spec {_INDEX_OPTIONS}"
    runner, argv = _split_runner(command, valued)
    options = runner.options(valued)
    tags = flags(run=True, unprompted=options.has("-y --yes") or command.site.serves)
    for package in options.values("-p --package --from --spec") or argv[:1]:
        _record(command, package, tags, options.values(_INDEX_OPTIONS))
    return command.run(command.site, argv) if argv and argv[0].text in ("tsx", "ts-node") else None


def _run_in_project(command: Command) -> Value | None:
    valued = "--with --python -p --project --directory --extra --group --env-file"
    runner, argv = _split_runner(command._replace(args=command.args[1:]), valued)
    for package in runner.options(valued).values("--with"):
        _record(command, package, ["run"], [])
    if argv and re.search(r"\.py$|^https?://|^-$", argv[0].text):
        argv.insert(0, Value("python"))
    return command.run(command.site, argv)


@models("install-module install-script")
def _install_module(command: Command) -> None:
    options = command.parameters("-name -scope -repository -requiredversion -minimumversion")
    for name in (options.values("-name") + options.operands)[:1]:
        command.site.note("installs", f"psgallery:{name.text}", ["psgallery"], name.text)
