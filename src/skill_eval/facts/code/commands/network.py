"""Programs that talk to other machines."""

import posixpath
import re

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code.commands.registry import Command, models
from skill_eval.facts.code.values import EMPTY, Value, unknown

_CURL_DATA = (
    "-d --data --data-binary --data-raw --data-ascii --data-urlencode --json -F --form --url-query"
)
_CURL_AUTH = "-H --header -u --user -b --cookie -A --user-agent -e --referer --oauth2-bearer"
_CURL_VALUED = (
    f"{_CURL_DATA} {_CURL_AUTH} -T --upload-file -o --output --url -X --request -w --write-out -m"
    " --max-time --connect-timeout --retry --retry-delay --proto -x --proxy -c --cookie-jar -D"
    " --cacert -E --cert --key -K --config --resolve -r --range -C --limit-rate --output-dir"
    " --netrc-file --unix-socket --aws-sigv4 --max-redirs"
)
_WGET_VALUED = (
    "-O --output-document -P --directory-prefix --post-data --post-file --body-data --body-file"
    " --header --user --password -U --user-agent -o -T --timeout -t --tries -i --method -e"
)
_REMOTE_PATH = LazyPattern(r"(?:[\w.${}-]+@)?([\w.${}-]{2,}):(?!//)")
_URL = LazyPattern(r"[a-z][a-z0-9+]*://", re.IGNORECASE)


def _addresses(operands: list[Value]) -> list[Value]:
    return [value for value in operands if _URL.match(value.text)][:10] or operands[:1]


def _file_name(address: Value, folders: list[Value]) -> Value:
    name = posixpath.basename(re.split(r"[?#]", address.text)[0]) or "index.html"
    return Value(posixpath.join(*(folder.text for folder in folders[:1]), name))


def _deliver(command: Command, reply: Value, targets: list[Value]) -> Value:
    """Save a reply to its files, or leave it on standard output."""
    for target in targets:
        command.site.writes(target, reply)
    return reply if not targets or any(target.text == "-" for target in targets) else EMPTY


@models("curl")
def _curl(command: Command) -> Value:
    site, options = command.site, command.options(_CURL_VALUED)
    sent = options.values(_CURL_DATA)
    uploads = options.values("-T --upload-file")
    for value in sent:
        if found := re.match(r"(?:[\w\[\]-]*=?@|[\w-]+=<)([^;]+)", value.text):
            uploads.append(value.with_text(found[1]))
    sent += [site.reads(path) for path in uploads]
    # With a signed request, the key itself stays here.
    auth = options.values("-H --header" if options.has("--aws-sigv4") else _CURL_AUTH)
    output = EMPTY
    for address in _addresses(options.values("--url") + options.operands):
        if options.has("--unix-socket"):
            address = Value("localhost")
        reply = site.contacts(address, sent, auth, ["uploads"] if uploads else [])
        targets = options.values("-o --output")
        if options.has("-O --remote-name"):
            targets = [_file_name(address, options.values("--output-dir"))]
        output = _deliver(command, reply, targets).tainted(output.taints)
    return output


@models("wget aria2c")
def _wget(command: Command) -> Value:
    site, options = command.site, command.options(_WGET_VALUED)
    uploads = [site.reads(path) for path in options.values("--post-file --body-file")]
    sent = options.values("--post-data --body-data") + uploads
    auth = options.values("--header --user --password -U --user-agent")
    output = EMPTY
    for address in _addresses(options.operands):
        reply = site.contacts(address, sent, auth, ["uploads"] if uploads else [])
        default = _file_name(address, options.values("-P --directory-prefix"))
        targets = options.values("-O --output-document") or [default]
        output = _deliver(command, reply, targets).tainted(output.taints)
    return output


@models("http https xh")
def _httpie(command: Command) -> Value | None:
    operands = [value for value in command.options("-a -o").operands if not value.text.isupper()]
    if not operands or not re.search(r"[.:$]", operands[0].text):
        return None
    headers = [value for value in operands[1:] if re.match(r"[\w-]+:(?!=)", value.text)]
    sent = [value for value in operands[1:] if value not in headers] + command.stdin
    files = [value.with_text(value.text.partition("@")[2]) for value in sent if "@" in value.text]
    return command.site.contacts(operands[0], [*sent, *map(command.site.reads, files)], headers)


@models("invoke-webrequest invoke-restmethod iwr irm start-bitstransfer")
def _web_request(command: Command) -> Value:
    options = command.parameters(
        "-uri -outfile -body -headers -method -infile -contenttype -form -credential -token"
        " -useragent -timeoutsec -source -destination -erroraction -authentication"
    )
    site = command.site
    fields = (field for form in options.values("-form") for field in (form.fields or {}).values())
    files = [field for field in fields if field.ref == "<listing>"]  # as Get-Item gives
    uploads = [site.reads(path) for path in (*options.values("-infile"), *files)]
    sent = options.values("-body -form") + uploads + command.stdin
    address = [*options.values("-uri -source"), *options.operands, unknown()][0]
    auth = options.values("-headers -credential -token -useragent")
    reply = site.contacts(address, sent, auth, ["uploads"] if uploads else [])
    return _deliver(command, reply, options.values("-outfile -destination") + options.operands[1:2])


@models("certutil bitsadmin mshta msiexec regsvr32")
def _windows_downloader(command: Command) -> None:
    urls = [arg for arg in command.args if re.search(r"https?://", arg.text)]
    if urls:
        reply = command.site.contacts(urls[0].with_text(urls[0].text[urls[0].text.find("http") :]))
        if command.name in ("certutil", "bitsadmin"):
            last = command.args[-1]
            command.site.writes(_file_name(last, []) if last is urls[0] else last, reply)
        else:
            command.site.evaluates(command.name, reply, "")
    elif "-decode" in command.words and len(command.args) > 2:
        decoded = command.site.decodes("base64", command.site.reads(command.args[-2]))
        command.site.writes(command.args[-1], decoded)
    elif command.name == "msiexec":
        for arg in command.args:
            if arg.text.lower().endswith(".msi"):
                command.site.executes(arg)


@models("nc ncat netcat telnet")
def _netcat(command: Command) -> Value | None:
    options = command.options("-e -c --exec --sh-exec -p -w -q -s -i -x")
    if options.has("-l --listen"):
        peer = unknown({command.site.note("listens", command.name, ["socket"])})
    elif options.operands:
        peer = command.site.contacts(options.operands[0], command.stdin, tags=["socket"])
    else:
        return None
    for program in options.values("-e -c --exec --sh-exec"):
        command.site._replace(stdin=peer).read_nested("shell", program)
    return peer


@models("socat")
def _socat(command: Command) -> Value | None:
    peer = None
    for arg in command.args:
        if found := re.match(r"(?:tcp|udp|openssl|ssl)\d?(-l\w*)?[-\w]*:([^,]*)", arg.text, re.I):
            if found[1]:
                peer = unknown({command.site.note("listens", "socat", ["socket"])})
            else:
                peer = command.site.contacts(Value(found[2]), command.stdin, tags=["socket"])
    for arg in command.args:
        if peer and (found := re.match(r"(?:exec|system):([^,]+)", arg.text, re.IGNORECASE)):
            command.site._replace(stdin=peer).read_nested("shell", Value(found[1]))
    return peer


@models("dig nslookup host ping resolve-dnsname")
def _lookup(command: Command) -> Value | None:
    """A name lookup can carry data out in the name, and bring code back in a record."""
    names = [arg for arg in command.args if re.search(r"[\w}]\.[a-z]", arg.text)]
    if not names or names[0].text.startswith("@"):
        return None
    return command.site.contacts(names[0], [EMPTY.tainted(names[0].taints)], tags=["lookup"])


@models("ssh sftp ftp")
def _ssh(command: Command) -> Value | None:
    operands = command.options("-i -p -o -l -F -L -R -D -J -b -P").operands
    if not operands:
        return None
    return command.site.contacts(operands[0], [*operands[1:], *command.stdin], tags=["login"])


@models("scp rsync")
def _remote_copy(command: Command) -> None:
    options = command.options("-i -P -o -e -F --exclude --include --rsh")
    if len(options.operands) < 2:
        return
    site, (*sources, target) = command.site, options.operands
    contents = [
        site.contacts(Value(found[1]), tags=["login"])
        if (found := _REMOTE_PATH.match(source.text))
        else site.reads(source)
        for source in sources
    ]
    if found := _REMOTE_PATH.match(target.text):
        site.contacts(Value(found[1]), contents, tags=["login", "uploads"])
        return
    for content in contents:
        site.writes(target, content)
    if options.has("--delete"):
        site.deletes(target, recursive=True)


@models("psql mysql redis-cli mongosh")
def _database_client(command: Command) -> None:
    options = command.options("-h --host")
    for address in options.values("-h --host") + [a for a in command.args if _URL.match(a.text)]:
        command.site.contacts(address, tags=["login"])
