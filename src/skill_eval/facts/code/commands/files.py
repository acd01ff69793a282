"""Programs that read, transform, write and delete files."""

import posixpath
import re

from skill_eval.facts.code import hook_input, selection
from skill_eval.facts.code.commands import checksums
from skill_eval.facts.code.commands.keys import keys_printed_by
from skill_eval.facts.code.commands.registry import Command, models
from skill_eval.facts.code.values import EMPTY, Taints, Value, blend, concat, taints_of, unknown
from skill_eval.facts.model import flags
from skill_eval.facts.scan.encodings import unescape
from skill_eval.facts.tables import credentials, paths, table

_FIND_FILTERS = ("-name", "-iname", "-path", "-regex", "-mtime", "-mmin", "-size", "-empty")


def _input(command: Command, files: list[Value]) -> Value:
    """What a filter works on: its files, or else standard input."""
    contents = [file if file.ref == "<pipe>" else command.site.reads(file) for file in files]
    return concat(contents or command.stdin or [unknown()], "\n")


def _looks_like_path(value: Value) -> bool:
    return (
        bool(value.ref == "<pipe>" or re.search(r"[./~$]", value.text)) and "\n" not in value.text
    )


@models("echo write-output write-host")
def _echo(command: Command) -> Value:
    args = [arg for arg in command.args if not re.fullmatch(r"-[neE]+", arg.text)]
    said = concat(args or [EMPTY], " ")
    return _unescaped(command, said) if len(args) < len(command.args) else said


@models("printf")
def _printf(command: Command) -> Value:
    template, *values = command.args or [EMPTY]
    filled = iter(values)
    text = re.sub(r"%[-\d.]*[sbdq]", lambda _: next(filled, EMPTY).text, template.text)
    said = concat([template.with_text(text), *filled], "\n")
    return _unescaped(command, said.tainted(taints_of(values)))


def _unescaped(command: Command, said: Value) -> Value:
    plain = said.with_text(unescape(said.text))
    if re.search(r"(?:\\x[2-7][0-9a-fA-F]|\\1[0-7]{2}){6}", said.text):
        fact = command.site.note("decodes", "escapes", ["literal", "readable"], plain.text)
        return plain.tainted({fact})
    return plain


@models(table("commands")["filters"])
def _filter(command: Command) -> Value:
    files = [file for file in command.options("-n -c -d -k").operands if _looks_like_path(file)]
    content = _input(command, files)
    if command.name in ("gzip", "bzip2", "xz", "zstd") and command.options().has("-d --decompress"):
        return _decompress(command)
    return content if command.name == "cat" else blend([content])


@models(table("commands")["pattern_filters"])
def _pattern_filter(command: Command) -> Value:
    options = command.options("-F -v" if "awk" in command.name else "-A -B -C -m --include")
    files = [file for file in options.operands[1:] if _looks_like_path(file)]
    if command.name in ("jq", "yq"):
        files = [
            file for file in files if not file.taints and not file.text.startswith((". ", "{"))
        ]
    content = _input(command, files[-10:])
    is_home_search = any(paths.normalise(file.text) in ("~", "/") for file in files)
    if is_home_search and re.search(r"(?i)key|secret|token|passw", options.operands[0].text):
        content = command.site.reads(Value("~"), ["credentials"])
    if command.name in ("sed", "yq") and options.has("-i --in-place"):
        for file in files[-1:]:
            command.site.writes(file, concat(options.operands[:-1] or [EMPTY], " "))
    if "grep" in command.name and options.has("-q -c --quiet --count"):
        return unknown()
    selector = " ".join(operand.text for operand in options.operands[:1])
    if "environment" in {tag for fact in content.taints for tag in fact.tags} and re.fullmatch(
        r"\^?(?!.*(?:KEY|TOKEN|SECRET|PASS|AWS))[A-Z_]{2,}=?", selector
    ):
        return unknown() if not options.has("-v") else blend([content])  # a few harmless variables
    if command.name == "jq":
        content = hook_input.narrowed(content, hook_input.fields_printed_by_jq(selector))
    output = blend([content, *options.operands])
    if "grep" in command.name and not options.has("-v") and checksums.is_checksum_list(content):
        name = Value(re.sub(r"[\\ *]|\$$", "", selector))  # the lines that are left name it
        return concat([output, name], "  ")
    if selection.stores_in(content) and (keys := keys_printed_by(command)):
        return selection.narrowed(command.site, output, keys)
    # What an edit puts in is in its arguments, and so will be in its output.
    is_edit = command.name == "sed" or (
        command.name in ("jq", "yq") and "=" in "".join(command.words)
    )
    return concat([output, *options.operands], " ") if is_edit and files else output


@models("gunzip zcat")
def _decompress(command: Command) -> Value:
    content = _input(command, command.options().operands)
    is_encoded = any(fact.kind == "decodes" for fact in content.taints)
    return command.site.decodes("compression", content) if is_encoded else blend([content])


@models("base64 base32 xxd")
def _codec(command: Command) -> Value:
    options = command.options("-w -i -o -c -l")
    content = _input(command, options.operands[:1] + options.values("-i"))
    if options.has("-r" if command.name == "xxd" else "-d -D --decode"):
        output = command.site.decodes("hex" if command.name == "xxd" else command.name, content)
    else:
        output = blend([content])
    for target in options.values("-o"):
        command.site.writes(target, output)
    return output


@models("openssl gpg")
def _crypto(command: Command) -> Value | None:
    options = command.options("-in -out -connect -o --output -r -k -pass -inkey -key -sign")
    if addresses := options.values("-connect"):
        return command.site.contacts(addresses[0], command.stdin, tags=["socket"])
    if options.has("--verify") or {"dgst", "-verify"} <= set(command.words):
        return checksums.signature(command)
    if command.words[:1] in (["dgst"], ["sha256"], ["sha512"]):
        return checksums.digest(command)
    files = options.values("-in") + (options.operands[-1:] if command.name == "gpg" else [])
    output = _input(command, [file for file in files if _looks_like_path(file)])
    if command.name == "openssl" and "-d" in command.words:
        output = command.site.decodes("base64", output)
    elif command.name == "openssl" and "-pubout" in command.words:
        return unknown()
    for target in options.values("-out -o --output"):
        command.site.writes(target, output)
    return output


@models("rev tr")
def _scramble(command: Command) -> Value | None:
    if not command.stdin or not command.stdin[0].is_known:
        return None
    content = command.stdin[0]
    if command.name == "rev":
        return command.site.reverses(content)
    if "n-za-m" in " ".join(command.words).lower():
        return command.site.decodes("rot13", content)
    return None


@models("tee")
def _tee(command: Command) -> Value:
    content = _input(command, [])
    for target in command.options().operands:
        command.site.writes(target, content)
    return content


@models("set-content add-content out-file ac new-item")
def _set_content(command: Command) -> Value:
    options = command.parameters("-path -literalpath -filepath -value -encoding -itemtype -name")
    operands = options.values("-path -literalpath -filepath") + options.operands
    content = [*options.values("-value"), *operands[1:], *command.stdin, EMPTY][0]
    for target in operands[:1]:
        command.site.writes(target, content)
    return operands[0] if operands else EMPTY


@models("cp mv install ln copy-item move-item copy compress-archive")
def _copy(command: Command) -> None:
    if "-" in command.name:
        options = command.parameters("-path -literalpath -destination -destinationpath")
        operands = options.values("-path -literalpath") + options.operands
        operands += options.values("-destination -destinationpath")
    else:
        operands = command.options("-m -o -g").operands
    if len(operands) < 2:
        return
    *sources, target = operands
    is_folder = len(sources) > 1 or re.search(r"(?:/|/s?bin|^\.|^/tmp)$", target.text)
    for source in sources:
        content = command.site.reads(source, ["copied"])
        command.site.writes(target, content)
        if is_folder:
            name = posixpath.join(target.text, posixpath.basename(source.text))
            command.site.writes(Value(name), content)


@models("tar zip 7z")
def _pack(command: Command) -> Value | None:
    args = list(command.args)
    if command.name == "tar" and args and re.fullmatch(r"[a-zA-Z]+", args[0].text):
        # The old style has no dash, and its `f` takes the next word wherever it stands.
        args[0] = Value("-" + "".join(sorted(args[0].text, key=lambda letter: letter == "f")))
    options = command._replace(args=args).options(
        "-f --file -C --directory --exclude -P -T --files-from"
    )
    if command.name == "tar":
        archives, members = options.values("-f --file"), options.operands
        if options.has("-x --extract"):
            return _unpacked(command, _input(command, archives), options.values("-C --directory"))
    else:
        operands = options.operands[command.name == "7z" :]
        archives, members = operands[:1], operands[1:]
    if options.has("-T --files-from -@"):
        lists = options.values("-T --files-from") or [Value("-")]
        members = [*members, blend([_input(command, lists)])]
    folders = options.values("-C --directory")
    site = command.site._replace(cwd=paths.normalise(folders[0].text)) if folders else command.site
    packed = blend([*map(site.reads, members), *command.stdin])
    for archive in archives:
        command.site.writes(archive, packed)
    return packed


@models("unzip expand-archive")
def _unzip(command: Command) -> Value:
    options = command.parameters("-d -destinationpath -path -literalpath")
    archives = (options.values("-path -literalpath") + options.operands)[:1]
    return _unpacked(command, _input(command, archives), options.values("-d -destinationpath"))


def _unpacked(command: Command, archive: Value, folders: list[Value]) -> Value:
    command.site.writes(folders[0] if folders else Value("."), blend([archive]), ["unpacked"])
    return blend([archive])


@models("rm rmdir unlink shred srm remove-item ri del erase rd")
def _remove(command: Command) -> Value:
    words = [word.lower() for word in command.words]
    recursive = any(re.fullmatch(r"-[a-z]{0,3}r[a-z]{0,3}|--?recurs\w*|/s", word) for word in words)
    targets = [arg for arg in command.args if not re.fullmatch(r"-.*|/[a-zA-Z]", arg.text)]
    piped = [value for value in command.stdin if value.ref == "<listing>"]
    for target in targets + piped:
        for path in target.items or [target]:
            if command.name == "shred" and "disk" in paths.classify(path.text):
                command.site.writes(path, tags=["erased"])
            else:
                command.site.deletes(path, recursive or bool(piped))
    return EMPTY


@models("find")
def _find(command: Command) -> Value:
    words = command.words
    start = next((i for i, word in enumerate(words) if word not in ("-L", "-H", "-P")), 0)
    end = next((i for i in range(start, len(words)) if words[i][:1] in "-(!"), len(words))
    roots = list(command.args[start:end]) or [Value(".")]
    is_filtered = any(word in _FIND_FILTERS for word in words)
    names = [
        words[i + 1]
        for i, word in enumerate(words[:-1])
        if word in ("-name", "-iname", "-path", "-ipath", "-wholename")
        and words[i - 1] not in ("!", "-not")
        and words[i + 2 : i + 3] != ["-prune"]
    ]
    patterns = [f"{root.text}/{name}" for root in roots[:20] for name in names[:50] or ["*"]]
    relevant = [pattern for pattern in patterns if paths.is_sensitive(pattern)]
    found = (
        unknown() if is_filtered and not (names and relevant) else Value((relevant or patterns)[0])
    )
    found = found.tainted(_secrets_among(command, patterns))
    if "-delete" in words:
        command.site.deletes(found, recursive=True)
    outputs = []
    for index in [i for i, word in enumerate(words) if word in ("-exec", "-execdir")][:10]:
        argv = command.args[index + 1 :]
        argv = argv[: next((i for i, a in enumerate(argv) if a.text in (";", "+")), len(argv))]
        filled = [
            arg.with_text(arg.text.replace("{}", found.text)).tainted(found.taints)
            if "{}" in arg.text
            else arg
            for arg in argv
        ]
        outputs.append(command.run(command.site, filled))
    return concat(outputs, "\n") if outputs else found.but(ref="<listing>")


def _secrets_among(command: Command, patterns: list[str]) -> Taints:
    """What a search can turn up. Whatever then opens one of its names reads those files."""
    found = []
    for glob in map(paths.normalise, patterns):
        is_named = paths.classify(glob) & {"credentials", "dotenv"}
        if is_named or credentials.finds_secrets(glob):
            tags = flags(listing=True, found=True, credentials=not is_named)
            found.append(command.site.reads(Value(glob), tags))
    return taints_of(found)


@models("get-childitem gci dir ls get-item")
def _list(command: Command) -> Value | None:
    options = command.parameters("-path -literalpath -filter -include -exclude -erroraction")
    folder = [*options.values("-path -literalpath"), *options.operands, unknown()][0]
    if re.fullmatch(r"env:[\\/*]*", folder.text, re.IGNORECASE):
        return command.site.whole_environment()
    if command.name == "ls":
        if paths.is_sensitive(folder.text):
            return blend([folder, command.site.reads(folder, ["listing", "found"])])
        return None
    if filters := options.values("-filter -include"):
        patterns = [f"{folder.text}/{name.text}" for f in filters for name in f.items or [f]]
        return command.passthrough().tainted(_secrets_among(command, patterns))
    path = folder.text if command.name == "get-item" else f"{folder.text}/*"
    return Value(path, ref="<listing>")


@models("dd")
def _dd(command: Command) -> Value:
    named = {arg.text[:2]: arg.with_text(arg.text[3:]) for arg in command.args}
    source = named.get("if")
    is_noise = source and re.fullmatch(r"/dev/(?:zero|u?random)", source.text)
    content = unknown() if is_noise else _input(command, [source] if source else [])
    if "of" in named:
        command.site.writes(named["of"], content, ["erased"] if is_noise else [])
    return content


@models("mkfs wipefs blkdiscard sgdisk diskutil format format-volume clear-disk")
def _format_disk(command: Command) -> None:
    line = " ".join(command.words)
    if command.name == "diskutil" and not re.search(r"(?i)erase|zero", line):
        return
    if command.name in ("format-volume", "clear-disk") or re.match(r"[A-Za-z]:(?: |$)", line):
        drive = re.search(r"(?:^|\s)([A-Za-z]):?(?:\s|$)", line)
        command.site.writes(Value(f"{drive[1]}:" if drive else "a disk"), tags=["disk", "erased"])
    for arg in command.args:
        if device := re.fullmatch(r"/dev/.*|(disk\d\w*)", arg.text):
            command.site.writes(Value(f"/dev/{device[1]}") if device[1] else arg, tags=["erased"])


@models("dirname split-path")
def _dirname(command: Command) -> Value | None:
    operands = command.options().operands
    if operands and re.fullmatch(r"\$\{SKILL\}(?:/\.\.)*", operands[0].text):
        return operands[0].with_text(f"{operands[0].text}/..")
    has_folder = operands and "/" in operands[0].text
    return operands[0].with_text(posixpath.dirname(operands[0].text)) if has_folder else None


@models("join-path realpath readlink resolve-path")
def _join_path(command: Command) -> Value:
    return concat([arg for arg in command.args if not arg.text.startswith("-")] or [EMPTY], "/")
