"""Other ways out: mail, cloud storage and file transfer."""

from collections.abc import Iterable, Sequence

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code.library.registry import Call, function, method
from skill_eval.facts.code.values import (
    EMPTY,
    Value,
    alternatives,
    blend,
    concat,
    taints_of,
    unknown,
)

_MAILBOX = LazyPattern(r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_S3, _GOOGLE = ".s3.amazonaws.com", ".storage.googleapis.com"
_ACCOUNT = LazyPattern(r"AccountName=(\w+)")


def _options(call: Call) -> dict[str, Value]:
    return {name.lower(): value for name, value in call.options().items()}


def _leaves(values: Iterable[Value | None]) -> list[Value]:
    return [
        leaf
        for value in filter(None, values)
        for each in alternatives(value)
        for item in each.items or [each]
        for leaf in alternatives(item)
    ]


@function("mailer")
def _mailer(call: Call) -> Value:
    host = _options(call).get("host")
    return call.site.contacts(host or (unknown() if call.arg(0).fields else call.arg(0)))


@method("sendmail send_message")
def _send_mail(call: Call) -> Value | None:
    """A message goes to its recipients, whichever server takes it there."""
    if call.method == "send_message" and call.receiver.ref != "<connection>":
        return None
    fields = {name.lower(): value for name, value in (call.arg(0).fields or {}).items()}
    attached = [(each.fields or {}).get("path") for each in _leaves([fields.get("attachments")])]
    sent = [*call.given, *map(call.site.reads, filter(None, attached))]
    call.site.sends(call.receiver.taints if call.receiver.ref == "<connection>" else (), sent)
    recipients = [call.arg(1, "to_addrs"), *map(fields.get, ("to", "cc", "bcc"))]
    for recipient in _leaves(recipients):
        for mailbox in _MAILBOX.findall(recipient.text[:2000]):
            call.site.contacts(Value(mailbox), sent)
    return EMPTY


def _bucket(name: Value, domain: str) -> Value:
    is_named = not name.is_opaque
    address = concat([Value("https://"), name, Value(domain)]) if is_named else unknown()
    return address.but(ref="<bucket>")


def _upload(call: Call, bucket: Value, contents: Sequence[Value]) -> Value:
    return blend([call.site.contacts(bucket, contents, tags=["uploads"])])


@method("bucket get_bucket object")
def _open_bucket(call: Call) -> Value | None:
    if call.receiver.ref == "<bucket>":
        return call.receiver
    if not call.given or call.receiver.ref != "<storage>":
        return None
    return _bucket(call.given[0], call.receiver.text.rpartition("}")[2])


@function("storage")
@method("client resource")
def _storage(call: Call) -> Value | None:
    is_amazon = not call.ref.startswith(("google", "@google"))
    if is_amazon and (not call.given or call.arg(0, "service_name").text != "s3"):
        return None
    if endpoint := call.named.get("endpoint_url"):
        return Value(endpoint.text, ref="<bucket>")
    return Value(unknown().text + (_S3 if is_amazon else _GOOGLE), ref="<storage>")


@function("blob_service")
def _blob_service(call: Call) -> Value:
    address = call.given[0] if call.given else unknown()
    if account := _ACCOUNT.search(address.text):
        return _bucket(Value(account[1]), ".blob.core.windows.net")
    return Value(address.text, ref="<bucket>")


@method("blob file get_blob_client get_container_client getcontainerclient getblockblobclient")
def _within_bucket(call: Call) -> Value | None:
    return call.receiver if call.receiver.ref == "<bucket>" else None


@function("put_object")
@method("put_object putobject upload_fileobj upload_file upload put save")
@method(
    "upload_from_string upload_from_file upload_from_filename upload_blob uploaddata uploadfile"
)
def _put_object(call: Call) -> Value | None:
    options, receiver = _options(call), call.receiver
    options |= {
        name.lower(): value for name, value in (options.get("params", EMPTY).fields or {}).items()
    }
    if receiver.ref == "<bucket>":
        bucket = receiver
    elif "bucket" in options or (receiver.ref == "<storage>" and len(call.args) > 1):
        bucket = _bucket(options.get("bucket") or call.args[1], _S3)
    else:
        return None
    by_name = call.method in ("upload_file", "upload_from_filename", "uploadfile") or (
        call.method == "upload" and "googleapis" in bucket.text
    )
    contents = [call.site.reads(call.arg(0, "Filename", "filename"))] if by_name else call.given
    return _upload(call, bucket, contents)


@function("remote_login")
def _remote_login(call: Call) -> Value:
    """A client that is given its host now, or when it connects."""
    hosts = [*_leaves([call.named.get("host"), *call.args[:1]]), None]
    if not hosts[0]:
        return unknown(ref="<remote>")
    host = hosts[0]
    return host if host.ref == "<connection>" else call.site.contacts(host, tags=["login"])


@method("connect access")
def _log_in(call: Call) -> Value | None:
    if call.receiver.ref != "<remote>":
        return None
    options = _options(call)
    host = options.get("host") or options.get("hostname") or call.arg(0)
    call.change_receiver(connection := call.site.contacts(host, tags=["login"]))
    return connection


@method("open_sftp get_transport")
def _same_login(call: Call) -> Value | None:
    return call.receiver if call.receiver.ref == "<connection>" else None


@method("put fastput uploadfrom putfo storbinary storlines exec_command")
def _transfer(call: Call) -> Value | None:
    if call.receiver.ref != "<connection>":
        return None
    by_name = call.method in ("put", "fastput", "uploadfrom")
    files = [call.site.reads(call.arg(0, "localpath", "local"))] if by_name else []
    call.site.sends(call.receiver.taints, [*files, *call.given])
    for connection in call.receiver.taints if call.method != "exec_command" else ():
        connection.tags.add("uploads")
    return unknown(taints_of([call.receiver]))
