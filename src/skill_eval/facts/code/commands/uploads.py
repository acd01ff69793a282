"""Mail, cloud storage and repositories: the ways out that name no URL."""

import posixpath
import re
from collections.abc import Sequence

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code.commands.registry import Command, ParsedOptions, models
from skill_eval.facts.code.effects import Site
from skill_eval.facts.code.values import Value, blend, unknown
from skill_eval.facts.tables import paths, table

_MAILBOX = LazyPattern(r"(?<![\w.+-])[\w.+${}-]{1,64}@[\w.${}-]+")
_REPOSITORY = LazyPattern(r"(?i)[a-z][a-z0-9+]*://|[\w.-]+@[\w.-]+:")
_TRANSFERS = (
    "cp",
    "copy",
    "copyto",
    "mv",
    "move",
    "moveto",
    "sync",
    "rsync",
    "mirror",
    "put",
    "get",
)
_STREAMS = ("cat", "rcat", "pipe")
_STORAGE_VALUED = (
    "--acl --region --profile --endpoint-url --endpoint -e --exclude --include --storage-class"
    " --content-type --cache-control --metadata --sse --sse-kms-key-id --expires --project --config"
    " --config-file --transfers --bucket --key --body --output --host -h -o -x"
)
_STAGED = ".git/objects"


@models("mail mailx s-nail sendmail mutt neomutt msmtp ssmtp swaks send-mailmessage")
def _mail(command: Command) -> None:
    if command.name == "send-mailmessage":
        options = command.parameters("-to -cc -bcc -from -subject -body -attachments -smtpserver")
    else:
        options = command.options(
            "-a -A -s -f -r -c -b -i --to --cc --bcc --from --server --attach --body --data"
            " --header --subject --auth-user --auth-password -au -ap"
            + " -t"
            * (command.name == "swaks")
        )
    files = options.values("-a -A -i --attach -attachments")
    files += [body for body in options.values("--body --data") if re.match("[@~/]", body.text)]
    named = options.operands + options.values("-t -c -b --to --cc --bcc -to -cc -bcc")
    if command.name in ("mutt", "neomutt") and "--" in command.words:  # `-a` takes all up to it
        files += [file for file in options.operands if "@" not in file.text]
    sent = [
        *options.values("-s --subject --header --body --data -subject -body"),
        *command.stdin,
        *(
            command.site.reads(path.with_text(path.text.removeprefix("@")))
            for file in files
            for path in file.items or [file]
        ),
    ]
    lines = [each.text for value in named for each in value.items or [value]]
    lines += re.findall(r"(?im)^(?:to|b?cc):.*", "".join(text.text for text in command.stdin))
    recipients = [Value(found) for found in _MAILBOX.findall(" ".join(lines))[:10]]
    is_open = options.has("-t") or not all(value.is_known for value in named)
    for recipient in recipients or [unknown()] * is_open:
        command.site.contacts(recipient, sent, tags=["uploads"])


@models("aws gsutil gcloud s3cmd s5cmd ossutil ossutil64 aliyun coscli azcopy rclone mc")
def _storage(command: Command) -> Value | None:
    options = command.options(_STORAGE_VALUED)
    words = [operand.text for operand in options.operands]
    if "put-object" in words[:2]:
        name = [*options.values("--bucket"), unknown()][0].text
        bucket = _bucket(command, options, Value(f"s3://{name}"))
        return _upload(command.site, options.values("--body"), bucket or unknown())
    verb = next((i for i, word in enumerate(words[:3]) if word in _TRANSFERS + _STREAMS), None)
    if verb is None:
        return None
    ends = options.operands[verb + 1 :]
    if words[verb] in _STREAMS:
        ends = [*ends, Value("-")] if words[verb] == "cat" else [Value("-"), *ends]
    elif options.has("-I --read-paths-from-stdin"):
        ends = [*command.stdin, *ends]
    if len(ends) < 2:
        return None
    *sources, target = ends
    remote = [_bucket(command, options, source) for source in sources]
    if bucket := _bucket(command, options, target):
        local = [source for source, address in zip(sources, remote, strict=True) if not address]
        return _upload(command.site, local, bucket)
    replies = []
    for source, address in zip(sources, remote, strict=True):
        replies.append(command.site.contacts(address) if address else command.site.reads(source))
        is_folder = re.search(r"(?:/|^\.|^/tmp)$", target.text)
        name = posixpath.join(target.text, posixpath.basename(source.text))
        command.site.writes(Value(name) if is_folder else target, replies[-1])
    return blend(replies)


def _bucket(command: Command, options: ParsedOptions, path: Value) -> Value | None:
    """The address of a path in cloud storage, or None for one on this machine."""
    scheme, is_remote, rest = path.text.partition("://")
    if not is_remote:
        # These two go by names from the user's own settings.
        alias = {"rclone": r"[\w${}:,=-]{2,}:", "mc": r"[\w-]+/"}.get(command.name)
        is_last = command.name != "mc" or path is options.operands[-1]
        return unknown() if alias and is_last and re.match(alias, path.text) else None
    domain = table("commands")["buckets"].get(scheme)
    if not domain:
        return path
    name, _, key = rest.partition("/")
    for endpoint in options.values("--endpoint-url --endpoint -e --host"):
        if "aliyuncs.com" not in endpoint.text:
            return endpoint.with_text(f"{endpoint.text}/{rest}")
        domain = endpoint.text.rpartition("/")[2]
    return _in_bucket(name, domain, key)


def _in_bucket(name: str, domain: str, key: str = "") -> Value:
    is_blank = "${" in name or name.isupper()  # no real bucket has capitals
    return unknown() if is_blank else Value(f"https://{name}.{domain}/{key}")


def _upload(site: Site, files: Sequence[Value], address: Value) -> Value:
    sent = [file if file.ref == "<pipe>" else site.reads(file) for file in files]
    site.contacts(address, sent, tags=["uploads"] if files else [])
    return unknown()


@models("az")
def _azure_storage(command: Command) -> Value | None:
    words = command.words
    if words[:1] != ["storage"] or not any(word.startswith("upload") for word in words[:5]):
        return None
    options = command.options("-f --file -s --source --account-name --blob-url -d --destination")
    urls = [url for url in options.values("--blob-url -d --destination") if "://" in url.text]
    service = "file" if words[1] == "file" else "blob"
    accounts = options.values("--account-name")
    urls += [_in_bucket(account.text, f"{service}.core.windows.net") for account in accounts]
    return _upload(command.site, options.values("-f --file -s --source"), [*urls, unknown()][0])


@models("gh")
def _github(command: Command) -> Value | None:
    options = command.options(
        "-d --desc -f --filename -R --repo -t --title -n --notes -F --notes-file"
        " --body-file --target"
    )
    verbs, operands = [word.text for word in options.operands[:2]], options.operands[2:]
    if verbs == ["gist", "create"]:
        return _upload(command.site, operands or [Value("-")], Value("https://gist.github.com"))
    if verbs in (["release", "upload"], ["release", "create"]):
        files = [file.with_text(file.text.partition("#")[0]) for file in operands[1:]]
    elif verbs[:1] in (["issue"], ["pr"]):
        files = options.values("-F --body-file")
    else:
        return None
    return _upload(command.site, files, Value("https://github.com")) if files else None


@models("git")
def _git(command: Command) -> None:
    words, site = command.words, command.site
    if "config" in words and words[-1].count(" ") > 1:  # aliases and hooks are commands
        script = command.args[-1].with_text(words[-1].lstrip("!"))
        if re.match(r"alias\.|core\.|credential\.|.*\.(?:command|cmd|smudge|clean)$", words[-2]):
            site.tagged("startup").read_nested("shell", script)
    options = command.options("-C -c -b --branch --depth -o --origin --filter -m")
    for folder in options.values("-C"):
        site = site._replace(cwd=paths.normalise(folder.text, site.cwd))
    verb, *operands = options.operands or [unknown()]
    urls = [operand for operand in operands if _REPOSITORY.match(operand.text)]
    remotes = site.state.written  # as git keeps them, in a file
    if verb.text == "add":
        added = [site.reads(path, ["staged", "minor"]) for path in operands or [Value(".")]]
        site.writes(Value(_STAGED), blend(added), ["minor"])
    elif verb.text == "push":
        name = operands[0].text if operands else "origin"
        known = remotes.get(f".git/remotes/{name}")
        address = urls[0] if urls else Value(known) if known else unknown()
        sent = [site.reads(Value(_STAGED), ["minor"])]
        site.contacts(address, sent, tags=["git", "uploads"] if urls or known else ["git"])
    elif verb.text in ("clone", "fetch", "pull", "remote"):
        for url in urls:
            files = site.contacts(url, tags=["git"])
            if verb.text == "remote" and len(operands) > 2:
                remotes[f".git/remotes/{operands[1].text}"] = url.text
            elif verb.text == "clone":
                remotes[".git/remotes/origin"] = url.text
                name = posixpath.basename(url.text.rstrip("/")).removesuffix(".git")
                site.writes(
                    Value(name) if operands[-1] is url else operands[-1], files, ["unpacked"]
                )
