"""Where programs connect and what they fetch, as far as their command lines show."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from skill_eval.audit.checks.policy.packages import image_use, package_use
from skill_eval.audit.checks.policy.uses import At, Reached, Use, host_use, source_use, unknown_use
from skill_eval.audit.policy.addresses import expanded
from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.model import Fact
from skill_eval.facts.tables import pattern, table, words

_ONLY_LOOKS = LazyPattern(
    r"\S+(?:(?: [a-z-]+){0,3} (?:--help|-h)| --version| version| help| -[vV])?"
)
_HOST_OPTION = LazyPattern(
    r"(?<= )(?:--(?:endpoint(?:-url)?|proxy|preproxy|socks\w*(?:-hostname)?"
    r"|repository-url|api-url|base-url|url|server(?=[ =]\w+://)))[ =]([^\s/]\S*)"
)
# By program: where else its arguments name a machine.
_OTHER_HOSTS = {
    "curl": r" (?:-x ?|--resolve [^: ]+:\d+:|--connect-to [^: ]*:\d*:)(\S+)",
    "wget": r"(?i)_proxy=(\S+)",
    "ssh scp sftp": r"(?i) (?:-J |-o ?(?:ProxyJump|HostName)=)(\S+)",
    "gh glab": r" --hostname[ =](\S+)",
    "openssl": r" -connect (\S+)",
    "docker": r"^docker (?:-H|--host)[ =]((?!unix:)\S+)",
    "git": r" (?:remote (?:add(?: -\S+)* \S+|set-url(?: -\S+)* \S+)"
    r"|config.* \S+\.(?:push)?url) ([^\s./]\S*)",
}
_HIDES_ITS_HOST = LazyPattern(
    r"curl .*(?<= )(?:-K|--config)\b|(?:wget|aria2c) .*(?<= )(?:-i|--input-file)\b"
    r"|ssh .*ProxyCommand"
)
_BARE_OPERAND = LazyPattern(r" (?=[^\s-]\S* ([a-z][\w-]*(?:\.[\w-]+)+(?:/\S*)?)(?: |$))")
_CLONES = LazyPattern(r"git(?: -[Cc] \S+)* (?:clone|submodule add|fetch|pull|ls-remote)\b(.*)")
_GIT_VALUED = "-b --branch --depth -o --origin --filter -c --config --reference -j --name"
_TAKES_A_REPOSITORY = LazyPattern(
    r"(?:gh (?:repo (?:clone|fork)|extension install|skill install)|\S+ plugin marketplace add"
    r"|gh release download.* (?:-R|--repo)|gemini (?:extensions|skills) install|brew tap"
    r"|(?:npx|bunx|pnpm dlx)(?: -\S+)* (?:skills(?:@\S+)? add|[dt]\w?git|tiged|add-skill))"
    r"(?: -\S+)* ([^\s.-]\S*)"
)


def operands(arguments: Sequence[str], valued: str = "") -> list[str]:
    takes_value = valued.split()
    pairs = zip(["", *arguments], arguments, strict=False)
    return [word for before, word in pairs if word[0] != "-" and before not in takes_value]


def program_uses(reached: Reached) -> Iterator[Use]:
    # Commands that code puts together can share a place, and then a contact may be any one's.
    sharing = Counter(fact.span for _, fact in reached.commands)
    followed = {fact.span for fact in reached.facts("contacts") if sharing[fact.span] == 1}
    for line, fact in reached.commands:
        at = At.of(fact)
        if not _ONLY_LOOKS.fullmatch(line) and fact.subject not in words("commands", "builtins"):
            yield from _destinations(line, fact, fact.span in followed)
            yield from _repositories(line, at)
            yield from _images(line, at)
            yield from _installs(line, at)


def _destinations(line: str, fact: Fact, is_followed: bool) -> Iterator[Use]:
    at, name = At.of(fact), fact.subject
    services = table("services")["programs"]
    starts = [" ".join(line.split()[:count]) for count in (3, 2, 1)]
    program = next(filter(services.__contains__, starts), "")
    is_client = name in words("services", "client_programs")
    given = _HOST_OPTION.findall(line) if program or is_client or name == "curl" else []
    for programs, option in _OTHER_HOSTS.items():
        given += re.findall(option, line) if name in programs.split() else ()
    if name in ("curl", "wget") and "unlabelled" not in fact.tags:
        given += _BARE_OPERAND.findall(line)  # the facts have only the URLs, if there are any
    for address in given:
        yield from host_use(address if "[" in address else address.rstrip("]"), at)
    if _HIDES_ITS_HOST.match(line):
        yield Use("hosts", "", f"`{name}` takes its destination from elsewhere", at)
    elif is_followed or given:
        return
    elif program and services[program] == "unknown":
        yield Use("hosts", "", f"Where `{program}` sends its data cannot be worked out", at)
    elif program and services[program]:
        yield from host_use(services[program], at, f"Runs `{program}`, which contacts {{}}")
    elif is_client:
        written = re.search(r"\w+://\S+|(?<= )(?:\S+@)?[\w-]+(?:\.[\w-]+)+(?=:| |$)", line)
        yield from host_use(written[0] if written else "", at)


def _repositories(line: str, at: At) -> Iterator[Use]:
    if found := _CLONES.match(line):
        first = next(iter(operands(found[1].split(), _GIT_VALUED)), "")
        # A plain word is one of the checkout's own remotes, and a path is on this machine.
        if re.match(r"[$…<{]|(?!file:)[\w.@+-]{2,}:", first):
            yield from host_use(first, at)
            yield source_use(first, at)
    elif found := _TAKES_A_REPOSITORY.match(line):
        yield from host_use(expanded(found[1]), at)
        yield source_use(expanded(found[1]), at)


def _images(line: str, at: At) -> Iterator[Use]:
    found = re.match(r"(?:docker|podman|nerdctl|finch)(?: image| container)? (\w+) (.*)", line)
    if not found or found[1] not in ("run", "create", "pull", "push"):
        return
    arguments, switches = found[2].split(), words("commands", "container_switches")
    valued = (w for w in arguments if re.fullmatch(r"--[\w-]+|-[ditPq]*[^ditPq-]", w))
    names = operands(arguments, " ".join(word for word in valued if word not in switches))
    image = next(iter(names), "")
    registry = re.match(r"([^/]+[.:][^/]+|localhost)/", image)
    if registry:
        yield from host_use(registry[1], at)
    if image == "...":  # the command is only referred to
        return
    if found[1] != "push" and image:
        yield image_use(image, at)
    elif image and not registry:
        yield unknown_use("hosts", "Pushes an image to a registry that is not named", at, image)


def _installs(line: str, at: At) -> Iterator[Use]:
    """Those that leave no fact: by a name that is not known, or by a rarer installer."""
    for ecosystem in table("services")["installers"]:
        if found := pattern("services", "installers", ecosystem).match(line):
            rest = line[found.end() :].split()
            names = operands(rest, table("services")["installer_options"])
            if found.groupdict().get("one") is not None:
                names = names[:1]
            for name in names:
                if found.groupdict().get("starter") and "/" not in name:
                    name = f"{name}/create" if name[0] == "@" else f"create-{name}"
                yield from package_use(ecosystem, name, at)
            if ecosystem == "pypi":
                for listed in re.findall(r" (?:-r|--requirement)[ =]((?:[$…]|\w+://)\S*)", line):
                    yield unknown_use("packages", "A list of packages is not at hand", at, listed)
            for extra in re.findall(r" (?:--with|-e|--editable)[ =](\S+)", line):
                yield from package_use(ecosystem, extra, at)
