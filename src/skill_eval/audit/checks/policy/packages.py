"""The packages that a skill installs, by a command or by a list, and the indexes they come from."""

import posixpath
import re
import tomllib
from collections.abc import Callable, Iterator
from typing import Any

from skill_eval.audit.checks.policy.embedded import images_in
from skill_eval.audit.checks.policy.uses import (
    At,
    Reached,
    Use,
    host_use,
    source_use,
    unknown_use,
    written_at,
)
from skill_eval.audit.policy.addresses import expanded, host_in
from skill_eval.audit.policy.model import package_name
from skill_eval.base import yamlio
from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.tables import hosts, pattern, table, words
from skill_eval.skill.document import Document, Span
from skill_eval.skill.manifests import parse_loosely

_ADDRESS = LazyPattern(r"(?:^|@ ?)((?:git\+)?\w+://\S+|git@\S+|(?:github|gitlab|bitbucket):\S+)")
_LOCAL = LazyPattern(
    r"[./~\\]|(?:file|link|workspace):|[^:@]*\.(?:whl|txt|tgz|gz|zip|toml|deb|rpm|ya?ml|gem)$"
)
_NAME = LazyPattern(r"(@?[A-Za-z0-9][\w./+-]*) *(?:[@=<>~!\[;:(,].*)?")
_INDEX = LazyPattern(
    r"""(?i)(?:index[-_]url|find[-_]links|registry|registryserver|goproxy|uv_(?:default_)?index"""
    r"""|--index|--(?:add-)?source|"resolved")["']?[ =:]+["']?((?:https?://|\$\{?[A-Z])[^\s"'`,)]*)"""
)
_SETS_AN_INDEX = LazyPattern(
    r"(?i)\b(?:pip|uv|npm|pnpm|yarn|bun|gem|go|cargo|nuget)(?:\b|_)|goproxy"
)
_INLINE_METADATA = LazyPattern(r"(?m)^# /// script\n((?:#.*\n)+?)# ///$")
_SETTINGS = (".npmrc", ".yarnrc", ".yarnrc.yml", "pip.conf", "pip.ini", "uv.toml")

_Listed = Iterator[tuple[str, str]]  # an ecosystem, and a package as an installer would take it


def package_use(ecosystem: str, spec: str, at: At) -> Iterator[Use]:
    spec = spec.replace("␣", " ")
    if ecosystem == "npm" and re.fullmatch(r"(?:[\w@/.-]+@)?[\w-]+/[\w.-]+(?:#.*)?", spec):
        spec = f"github:{spec.rpartition('@')[2]}"
    spec = re.sub(r"^.+@npm:", "", spec)  # an alias installs another package under this name
    if _LOCAL.match(spec) or "@file:" in spec or re.search(r"@(?:link|workspace):", spec):
        return
    if address := _ADDRESS.search(spec):
        yield from _from_address(expanded(address[1]), at, "Installs from {}")
    elif not (found := _NAME.fullmatch(spec)):
        yield unknown_use("packages", "The name of a package cannot be worked out", at, spec)
    elif ecosystem != "pypi" or "/" not in found[1]:  # else a folder
        name = f"{ecosystem}:{package_name(ecosystem, found[1])}"
        yield Use("packages", name, f"Installs {name.removeprefix(':')}", at)
        if ecosystem == "go" and "." in found[1].partition("/")[0]:
            yield source_use(found[1], at, "Installs from {}")


def image_use(image: str, at: At) -> Use:
    name = re.sub(r"@.*|:[^/]*$", "", image)
    if not re.fullmatch(r"[a-z0-9][\w./:-]*", name):
        return unknown_use("packages", "The name of an image cannot be worked out", at, image)
    name = f"docker:{package_name('docker', re.sub(r':[0-9]+/', '/', name))}"
    return Use("packages", name, f"Runs the image {name}", at)


def _from_address(address: str, at: At, how: str) -> Iterator[Use]:
    use = source_use(address, at, how)
    yield from host_use(address, at)
    yield use
    yield use._replace(key="packages", is_address=True)


def _index(address: str, at: At) -> Iterator[Use]:
    host = host_in(address)
    if not host or hosts.registry_of(host.name) not in (
        "pypi",
        "pythonhosted",
        "npmjs",
        "rubygems",
    ):
        yield from _from_address(address, at, "Installs from the index at {}")


def package_uses(reached: Reached) -> Iterator[Use]:
    for fact in reached.facts("installs"):
        ecosystems = fact.tags & words("services", "ecosystems")
        if re.fullmatch(r"[\w-]+(?: [\w-]+)+", fact.text) and "winget" not in ecosystems:
            continue  # the value of an option, such as a list of features
        if not fact.span.document.path.endswith("package.json") or "declared" not in fact.tags:
            spec = fact.text if fact.text != "requirements" else "."  # which stands in for a list
            if f"--only {spec}" not in fact.span.text:  # a group
                yield from package_use(next(iter(ecosystems), ""), spec, At.of(fact))
    for fact in reached.facts("contacts"):
        if "package-source" in fact.tags:
            yield from _index(fact.text, At.of(fact))
    for label, whole in reached.other_formats:
        for image in images_in(label, whole):
            yield image_use(image.text, reached.at(image.span))
    for language, code in reached.code:
        for ecosystem in table("services")["installing_calls"]:
            for found in pattern("services", "installing_calls", ecosystem).finditer(code.text):
                at = reached.at(code.place(*found.span()))
                for name in re.findall(r"""["']([^"'-][^"']*)["']""", found[1]) or ["…"]:
                    yield from package_use(ecosystem, name, at)
        is_about_packages = _SETS_AN_INDEX.search(code.text)
        for found in _INDEX.finditer(code.text) if is_about_packages else ():
            span = code.place(*found.span())
            line = span.document.text[slice(*span.document.line_bounds(span.start))]
            if _SETS_AN_INDEX.search(line) and not re.match(r"\s*(?:#|//)|.* nuget push ", line):
                yield from _index(found[1], reached.at(span))
        for found in _INLINE_METADATA.finditer(code.text) if language == "python" else ():
            text = re.sub(r"(?m)^# ?", "", found[1])
            yield from _listed(_pyproject, text, code.place(*found.span()), reached)
    for document in _lists(reached):
        span, name = document.span(0, len(document.text)), posixpath.basename(document.path)
        if name in _SETTINGS or name.endswith("-lock.json"):
            for found in _INDEX.finditer(document.text):
                yield from _index(found[1], At(document.span(*found.span()), "script"))
        elif reader := next(
            (read for key, read in _READERS.items() if re.fullmatch(key, name)), None
        ):
            yield from _listed(reader, document.text, span, reached)
        elif pattern("services", "unread_lists").fullmatch(name):
            title = f"The packages that {document.path} lists are not read"
            yield Use("packages", "", title, At(document.path))


def _lists(reached: Reached) -> Iterator[Document]:
    """The files that were read, and those that an installer would find if one is run."""
    skill, facts = reached.inspection.skill, reached.inspection.facts
    lines = [line for line, fact in reached.commands if fact.context != "mention"]
    yield from reached.documents
    if any(map(pattern("services", "installs_a_list").match, lines)):
        for path in facts.left_out:
            name = posixpath.basename(path)
            is_list = name in _SETTINGS or any(re.fullmatch(key, name) for key in _READERS)
            if is_list and skill.kind == "skill" and isinstance(text := skill.read(path), Document):
                yield text
    for line in lines:
        for named in re.findall(r"^(?:pip|uv) .*? (?:-r|--requirement)[ =](\S+)", line):
            path = facts.reach.resolve(named, "") or ""
            if not posixpath.basename(path).startswith("requirements") and path in facts.documents:
                yield Document(posixpath.join(path, "requirements.txt"), facts.documents[path].text)


def _listed(
    read: Callable[[str], _Listed], text: str, span: Span, reached: Reached
) -> Iterator[Use]:
    context = reached.at(span).context
    try:
        for ecosystem, spec in list(read(text)):
            name = re.split(r"(?<=.)@", spec)[0]
            at = At(written_at(span, f'"{name}"', name), context)
            yield from package_use(ecosystem, spec, at) if ecosystem else _index(spec, at)
    except (ValueError, TypeError, AttributeError, yamlio.YamlError):
        yield Use("packages", "", "A list of packages cannot be read", At(span, context))


def _requirements(text: str) -> _Listed:
    for line in re.sub(r"(?m)(?:^|\s)#.*|\\\n|--hash\S+", " ", text).splitlines():
        option, value = re.findall(r"\s*(-[\w-]+|)[ =]*(.*?)\s*$", line)[0]
        if option in ("-i", "--index-url", "--extra-index-url", "-f", "--find-links"):
            yield from [("", value)] * ("://" in value or "$" in value)
        elif value and (option in ("", "-e", "--editable") or "://" in value):
            yield "pypi", value


def _package_json(text: str) -> _Listed:
    package = parse_loosely(text)
    for kind in ("dependencies", "devDependencies", "optionalDependencies", "peerDependencies"):
        yield from (("npm", f"{name}@{spec}") for name, spec in package.get(kind, {}).items())
    for kind in ("overrides", "resolutions"):
        for name, spec in package.get(kind, {}).items():
            yield from [("npm", f"{name}@{spec}")] * bool(re.match(r"\w+[:+/]", str(spec)))


def _pyproject(text: str) -> _Listed:
    """Also a script's inline metadata, which has `dependencies` at its top."""
    data = tomllib.loads(text)
    project, tool = data.get("project", data), data.get("tool", {})
    groups: list[Any] = [
        project.get("dependencies", ()),
        data.get("build-system", {}).get("requires", ()),
    ]
    groups += project.get("optional-dependencies", {}).values()
    groups += data.get("dependency-groups", {}).values()
    poetry, uv = tool.get("poetry", {}), tool.get("uv", {})
    groups += [uv.get("dev-dependencies", ())]
    groups += (each.get("dependencies", ()) for each in (poetry, *poetry.get("group", {}).values()))
    specs = (spec for group in groups for spec in group if isinstance(spec, str))
    yield from (("pypi", spec) for spec in specs if spec != "python")
    places = str([uv, poetry.get("source"), poetry.get("dependencies")])
    yield from (("", address) for address in re.findall(r"\w+://[^'\"\s]+", places))


def _environment(text: str) -> _Listed:
    for each in yamlio.parse(text).to_python().get("dependencies", ()):
        if isinstance(each, dict):
            yield from _requirements("\n".join(each.get("pip", ())))
        else:
            yield "conda", each.split()[0]


_READERS: dict[str, Callable[[str], _Listed]] = {
    r"(?:[\w.-]*[-_.])?requirements[\w.-]*\.(?:txt|in)": _requirements,
    r"package\.json": _package_json,
    r"pyproject\.toml": _pyproject,
    r"environment\.ya?ml": _environment,
}
