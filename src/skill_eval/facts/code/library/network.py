"""HTTP clients, sockets and servers."""

import re

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code.library.registry import Call, function, method
from skill_eval.facts.code.values import EMPTY, Value, blend, concat, taints_of, unknown
from skill_eval.facts.model import flags
from skill_eval.facts.tables.hosts import holds_data

_AUTH_OPTIONS = ("headers", "auth", "cookies", "params")
_BODY_OPTIONS = ("data", "json", "body", "content", "files", "fields", "form")
_TRANSPORT_OPTIONS = ("cert", "verify", "context", "timeout", "proxies", "agent", "key", "ca")
_URL = LazyPattern(r"(?:https?|wss?)://")


def _address(call: Call) -> tuple[Value, list[Value]]:
    """Where a request goes, and its other positional arguments."""
    args, options = list(call.args), call.options()
    if len(args) + ("url" in options) > 1 and args and re.fullmatch(r"[A-Z]{3,7}", args[0].text):
        del args[0]
    elif call.ref.endswith(("requests.request", "httpx.request")):
        del args[:1]
    if args and (args[0].fields is None or not args[0].is_opaque):
        return args[0], args[1:]
    if host := options.get("hostname") or options.get("host"):
        return concat([Value("https://"), host, options.get("path", EMPTY)]), args
    return options.get("url") or unknown(), args


@function("request")
def _request(call: Call) -> Value:
    address, rest = _address(call)
    options = call.options()
    sent = [
        value if key in _BODY_OPTIONS else EMPTY.tainted(value.taints)
        for key, value in options.items()
        if key not in _AUTH_OPTIONS + _TRANSPORT_OPTIONS
    ]
    for arg in rest:
        # An options object was taken apart above; what was spread into it has no key.
        is_options = arg.fields and call.reader.dialect != "python"
        sent.append(
            EMPTY.tainted(arg.taints - taints_of((arg.fields or {}).values()))
            if is_options
            else arg
        )
    auth = [options[key] for key in _AUTH_OPTIONS if key in options]
    if address.ref == "<connection>":  # a prepared request
        call.site.sends(address.taints, sent)
        return address
    if call.receiver.ref == "<client>":
        auth.append(call.receiver)
        if not _URL.match(address.text) and not call.receiver.is_opaque:
            address = concat([Value(call.receiver.text), address], "/")
    tags = flags(uploads="files" in options, in_address=_holds_data(options.get("params")))
    return call.site.contacts(address, sent, auth, tags)


def _holds_data(query: Value | None) -> bool:
    if query is None or query.fields is None:
        return bool(query and not query.is_known)
    return holds_data((name, value.text) for name, value in query.fields.items())


@method("get post put patch delete request stream open getstringasync postasync")
@method("downloadstring downloaddata uploadstring uploaddata uploadvalues openread")
def _client_request(call: Call) -> Value | None:
    """A known client, or anything else whose HTTP verb is given a URL."""
    has_url = any(
        _URL.match(value.text) for value in [*call.args[:2], call.named.get("url", EMPTY)]
    )
    is_request = call.method != "open" and has_url and _URL.match(_address(call)[0].text)
    if call.receiver.ref != "<client>" and (not is_request or call.receiver.fields):
        return None
    connection = _request(call)
    if call.method == "open":  # XMLHttpRequest, which sends later
        call.change_receiver(connection)
    return connection


@function("download")
@method("downloadfile")
def _download(call: Call) -> Value:
    target = call.arg(1, "filename", "out")
    call.site.writes(target, call.site.contacts(call.arg(0, "url")))
    return target.but(items=[target, unknown()])


@method("uploadfile")
def _upload(call: Call) -> Value | None:
    if call.receiver.ref == "<bucket>":
        return None
    content = call.site.reads(call.arg(max(len(call.args) - 1, 1)))
    return call.site.contacts(call.arg(0), [content], tags=["uploads"])


@function("client")
def _client(call: Call) -> Value:
    options = call.options()
    base = options.get("base_url") or options.get("baseURL") or unknown()
    auth = [options[key] for key in _AUTH_OPTIONS if key in options]
    return Value(base.text, taints_of(auth), "<client>")


@function("connect")
def _connect(call: Call) -> Value:
    if not call.given:
        return unknown(ref="<remote>")
    return call.site.contacts(call.arg(0, "host", "url"))


@function("socket")
def _socket(call: Call) -> Value:
    values = [item for arg in call.args for item in arg.items or [arg] if not arg.function]
    options = call.options()
    named = [value for value in values if re.search(r"\.|localhost", value.text)]
    host = options.get("host") or options.get("hostname") or [*named, unknown()][0]
    return call.site.contacts(host, tags=["socket"])


@method("connect connect_ex sendto")
def _connect_socket(call: Call) -> Value | None:
    if call.receiver.ref != "<client>":
        return None
    connection = _socket(call)
    call.change_receiver(connection)
    call.site.sends(connection.taints, call.args[:1] if call.method == "sendto" else ())
    for callback in call.args:
        if callback.function:
            call.reader.call_function(callback.function, [], {})
    return connection


@method("bind")
def _bind(call: Call) -> Value | None:
    if call.receiver.ref != "<client>":
        return None
    call.change_receiver(_listen_socket(call))
    return EMPTY


@function("listen")
def _listen(call: Call) -> Value:
    return unknown({call.site.note("listens", call.ref)})


@function("service")
def _service(call: Call) -> Value | None:
    """An SDK or database client that is pointed at a host."""
    address = call.named.get("base_url") or call.named.get("host")
    return blend([call.site.contacts(address)]) if address and address.is_known else None


@function("load_table")
def _load_table(call: Call) -> Value:
    source = call.arg(0)
    return blend(
        [call.site.contacts(source) if _URL.match(source.text) else call.site.reads(source)]
    )


@function("listen_socket")
def _listen_socket(call: Call) -> Value:
    return unknown({call.site.note("listens", "a socket", ["socket"])}, "<connection>")


@function("lookup")
def _lookup(call: Call) -> Value:
    return call.site.contacts(call.arg(0), [EMPTY.tainted(call.arg(0).taints)], tags=["lookup"])


@method("send sendall write end request writeline")
def _send(call: Call) -> Value | None:
    if call.receiver.ref != "<connection>":
        return None
    headers = call.named.get("headers") or (call.args[3] if len(call.args) > 3 else None)
    line = call.args[:2] if call.method == "request" else ()  # its verb and path
    sent = [
        EMPTY.tainted(each.taints) if each in line else each
        for each in call.given
        if each is not headers
    ]
    call.site.sends(call.receiver.taints, sent)
    for connection in call.receiver.taints if headers else ():
        connection.inputs |= taints_of([headers or EMPTY])
    return call.receiver


@method("getstream makefile accept")
def _same_connection(call: Call) -> Value | None:
    receiver = call.receiver
    if receiver.ref != "<connection>":
        return None
    return receiver.but(items=[receiver, unknown()]) if call.method == "accept" else receiver


@method("read recv_into")
def _read_into(call: Call) -> Value | None:
    """.NET streams fill a buffer that they are handed."""
    if call.receiver.ref != "<connection>" or not call.args or call.reader.dialect != "powershell":
        return None
    for name, value in call.reader.scope.variables.items():
        if value is call.args[0]:
            call.reader.scope.variables[name] = blend([call.receiver])
    return unknown()


@function("duplicate")
def _duplicate(call: Call) -> Value:
    """With a socket as its standard input, whatever the process starts next obeys the peer."""
    peers = [fact for fact in call.arg(0).taints if "socket" in fact.tags]
    if peers:
        call.site.note("evaluates", "standard input", ["stdin"], inputs=peers)
    return EMPTY
