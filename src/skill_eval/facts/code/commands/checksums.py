"""Checksums and signatures. Each file that a check vouches for is read with the tag `checksum`."""

import posixpath
import re
from collections.abc import Iterable

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code.commands.registry import Command, models
from skill_eval.facts.code.values import Value, unknown
from skill_eval.facts.tables import table

_OWN_DIGEST = "${__digest}"  # a file always matches a digest that was just made of it
_MAX_FILES = 20
_MAX_CODE = 20_000
_SUFFIX = LazyPattern(r"(?i)\.(?:(?:sha\d*|md5|b2)(?:sums?)?|checksums?|sums?|asc|sig)(?:\.txt)?$")
_RELEASE_LIST = LazyPattern(r"(?i)(?:sha\d*|md5|check)sums?\d*(?:\.txt)?$")
_REST_OF_STATEMENT = LazyPattern(r"(?:\{[^{}]*\}|\\\n|\|\|\s*|[^\n;])*")
_CARRIES_ON = LazyPattern(r"\|\|[\s\\{(]*(?::|(?:/\w+)*/?(?:true|echo|printf|warn\w*|log\w*)\b)")
_STOPS = LazyPattern(r"(?i)\b(?:exit|return|throw|die|fail|fatal|abort|false|rm|remove-item)\b")
_BRANCH_END = LazyPattern(r"\bfi\b|\n\s*\}|```")
_COMPARISON = LazyPattern(r"(?i)\s(?:(!=|-[ci]?ne)|==?|-[ci]?eq)\s")
_TEST = LazyPattern(r"(?i)(?:^|[\s;(])(?:\[\[?|test|if)[ (]")
_ASSIGNED = LazyPattern(r"\s*(?:local |readonly |export )?\$?(\w+) ?=")
_MATCHED = LazyPattern(r"\|\s*(?:diff|cmp|grep(?: -[qiFxw]+)* [\"'^]*(?:\$|[0-9a-fA-F]{32}))")


def is_checksum_list(lines: Value) -> bool:
    return any(_SUFFIX.search(f.text) or _RELEASE_LIST.search(f.text) for f in lines.taints)


@models(table("commands")["digests"])
def digest(command: Command) -> Value:
    if command.name in ("wc", "measure-object"):
        return unknown()
    if command.name == "get-filehash":
        options = command.parameters("-path -literalpath -algorithm")
        files = options.values("-path -literalpath") + options.operands
    else:
        options = command.options("-a --algorithm")
        files = options.operands[command.name == "openssl" :]
    if options.has("-c --check") and command.name != "openssl":
        _vouch(command, [name for file in files or [Value("-")] for name in _listed(command, file)])
        return unknown()
    redirected = [
        Value(f.text) for piped in command.stdin for f in piped.taints if f.kind == "reads"
    ]
    if (files or redirected) and _is_compared(command):
        _vouch(command, files or redirected)
    if not files:
        return unknown()
    return Value(f"{_OWN_DIGEST}  {files[0].text}", frozenset({command.fact}))


def _listed(command: Command, checksums: Value) -> list[Value]:
    """The files that a list of checksums is known to name."""
    lines = checksums if checksums.ref == "<pipe>" else command.site.reads(checksums)
    if _OWN_DIGEST in lines.text or any(f.subject == command.name for f in lines.taints):
        return []
    if names := re.findall(r"(?m)^[ \t]*\S+ +\*?(\S+)[ \t]*$", lines.text):
        return [Value(name) for name in names]
    for fact in lines.taints:
        if _RELEASE_LIST.search(fact.text) and not _is_ignored(command):
            fact.tags.add("checksum-list")
    sources = sorted(
        posixpath.basename(fact.text) if fact.kind == "contacts" else fact.text
        for fact in lines.taints
    )
    return [Value(_SUFFIX.sub("", name)) for name in sources if _SUFFIX.search(name)]


@models("gpgv cosign minisign signify slsa-verifier")
def signature(command: Command) -> Value | None:
    """Also for `gpg --verify` and `openssl dgst -verify`."""
    options = command.options(
        "-m -x -p -P --key --signature --certificate --bundle --keyring --homedir -verify"
        " -signature --certificate-identity --certificate-oidc-issuer --provenance-path"
        " --certificate-identity-regexp --source-uri --source-tag"
    )
    files = options.operands
    if command.name in ("minisign", "signify"):
        files = options.values("-m") if options.has("-V") else []
    elif command.name in ("cosign", "slsa-verifier"):
        files = files[1:] if files and re.match("verify-(?:blob|artifact)", files[0].text) else []
    else:
        files = files[1:] or [Value(_SUFFIX.sub("", file.text)) for file in files]
    _vouch(command, files)
    return unknown()


def _vouch(command: Command, files: Iterable[Value]) -> None:
    for file in [] if _is_ignored(command) else list(files)[:_MAX_FILES]:
        command.fact.tags.add("checksum")
        command.site.reads(file, ["checksum", "minor"])


def _code_before(command: Command) -> str:
    document, start, _ = command.site.span
    return document.text[max(start - 500, 0) : start].rpartition("\n")[2]


def _code_after(command: Command) -> str:
    document, _, end = command.site.span
    return document.text[end : end + _MAX_CODE]


def _is_ignored(command: Command) -> bool:
    """Whether the code carries on when the check fails, as after `|| true`."""
    if re.match(r"\s*if !", _code_before(command)):
        return not _STOPS.search(_BRANCH_END.split(_code_after(command), maxsplit=1)[0])
    rest = _REST_OF_STATEMENT.match(_code_after(command).partition("`")[0])
    fallback = rest and _CARRIES_ON.search(rest[0])
    return bool(rest and fallback and not _STOPS.search(rest[0], fallback.start()))


def _is_compared(command: Command) -> bool:
    """Whether a test of this digest, or of a variable that holds it, decides what happens next."""
    before = _code_before(command)
    lines = f"{before}$__digest{_code_after(command)}".replace("\\\n", " ").split("\n")
    if _MATCHED.search(lines[0], len(before)):
        return True
    holders = ["__digest"]
    for index, line in enumerate(lines):
        if "$" not in line or not re.search(rf"(?i)\$\{{?(?:{'|'.join(holders)})\b", line):
            continue
        comparison = (test := _TEST.search(line)) and _COMPARISON.search(line, test.end())
        if comparison and not line.lstrip().startswith("#"):
            outcome = _BRANCH_END.split("\n".join(lines[index : index + 20]))[0]
            is_guard = not comparison[1] and not _CARRIES_ON.search(line)
            return is_guard or bool(_STOPS.search(outcome))
        if (assigned := _ASSIGNED.match(line)) and len(holders) < _MAX_FILES:
            holders.append(assigned[1])
    return False
