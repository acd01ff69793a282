"""Archives, both as a source and nested in a skill."""

import bz2
import gzip
import io
import lzma
import os
import random
import stat
import struct
import tarfile
import tempfile
import zipfile
import zlib
from contextlib import suppress

import pytest
from support.machine import needs_links, needs_posix

from skill_eval.base.errors import SourceError
from skill_eval.base.local_paths import is_valid_on_windows
from skill_eval.skill.limits import MAX_SKILL_BYTES, MAX_SKILL_FILES, MEGABYTE
from skill_eval.skill.sources import open_source
from skill_eval.skill.sources.archives import read_members, unpack

SKILL = b"---\nname: demo\n---\n"
SCRIPT = b"#!/bin/sh\n"


def zip_entry(name, data=b"", mode=stat.S_IFREG | 0o644, **fields):
    info = zipfile.ZipInfo(name)
    info.filename = name  # which Windows would give forward slashes
    info.create_system, info.external_attr = 3, mode << 16
    info.compress_type = zipfile.ZIP_DEFLATED
    for field, value in fields.items():
        setattr(info, field, value)
    return info, data


def make_zip(*entries):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for info, data in entries:
            archive.writestr(info, data)
    return buffer.getvalue()


def patch_zip(data, offset, layout, value):
    """Overwrite a field of the first entry in the central directory."""
    patched = bytearray(data)
    struct.pack_into(layout, patched, data.index(b"PK\1\2") + offset, value)
    return bytes(patched)


def tar_entry(name, data=b"", **fields):
    info = tarfile.TarInfo(name)
    for field, value in {"size": len(data), **fields}.items():
        setattr(info, field, value)
    return info.tobuf() + data + bytes(-len(data) % 512)


def make_tar(*entries):
    return b"".join(entries) + bytes(1024)


def symlink(name, target):
    return tar_entry(name, type=tarfile.SYMTYPE, linkname=target)


def hardlink(name, target):
    return tar_entry(name, type=tarfile.LNKTYPE, linkname=target)


def read(data, max_bytes=MAX_SKILL_BYTES, max_files=MAX_SKILL_FILES):
    return read_members(data, max_bytes=max_bytes, max_files=max_files)


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """Open bytes as a source, and check afterwards that only the archive is left."""
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    monkeypatch.chdir(tmp_path)
    expected = {scratch}

    def open_bytes(data, name="demo.skill"):
        (tmp_path / name).write_bytes(data)
        expected.add(tmp_path / name)
        return open_source(name)

    yield open_bytes
    assert set(tmp_path.rglob("*")) == expected


ZIP = make_zip(zip_entry("SKILL.md", SKILL))
TAR = make_tar(tar_entry(".", type=tarfile.DIRTYPE), tar_entry("./SKILL.md", SKILL))


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("demo.zip", ZIP),
        ("demo.SKILL", ZIP),
        ("demo.tar", TAR),
        ("demo.Tar.Gz", gzip.compress(TAR)),
        ("demo.tgz", gzip.compress(TAR)),
        ("demo.skill", gzip.compress(TAR)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_archive_unpacks_into_a_folder_named_after_it(opened, tmp_path, name, data):
    with opened(data, name) as source:
        assert source[1:] == ("archive", str(tmp_path / name), None, source.path)
        assert source.path.name == "demo"
        assert (source.path / "SKILL.md").read_bytes() == SKILL


def test_archive_named_only_dots_stays_in_its_folder(opened):
    with opened(ZIP, "...zip") as source:
        assert source.path.name == "skill"


def test_single_top_folder_is_entered(opened, tmp_path):
    names = ["inner/SKILL.md", "__MACOSX/inner/._SKILL.md", ".DS_Store"]
    with opened(make_zip(*map(zip_entry, names))) as source:
        assert source.path == source.root / "inner"
        assert source.label == f"{tmp_path / 'demo.skill'}!/inner"


def test_two_top_folders_are_not_entered(opened):
    with opened(make_zip(zip_entry("a/SKILL.md"), zip_entry("b/SKILL.md"))) as source:
        assert source.path == source.root


def test_interrupt_removes_the_folder(opened):
    with pytest.raises(KeyboardInterrupt), opened(ZIP) as source:
        raise KeyboardInterrupt
    assert not source.root.exists()


@needs_posix
@pytest.mark.parametrize(
    "data",
    [
        make_zip(zip_entry("run", mode=0o4777), zip_entry("plain", SCRIPT, mode=0)),
        make_tar(tar_entry("run", mode=0o4777), tar_entry("plain", SCRIPT, mode=0)),
        make_zip(zip_entry("run", SCRIPT, create_system=0), zip_entry("plain", create_system=0)),
    ],
    ids=["zip", "tar", "zip without modes"],
)
def test_only_the_executable_bit_is_kept(opened, data):
    with opened(data) as source:
        modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in source.path.iterdir()}
    assert modes == {"run": 0o755, "plain": 0o644}


def test_windows_separators(opened):
    data = make_zip(zip_entry("demo\\"), zip_entry("demo\\scripts\\run.sh", SCRIPT))
    with opened(data) as source:
        assert (source.path / "scripts" / "run.sh").read_bytes() == SCRIPT


@pytest.mark.parametrize("name", ["SKILL.md.", "a /b", "a?.md", "a/b:c", "aux.md", "a/COM¹"])
def test_a_name_that_windows_lacks_stops_only_unpacking_there(opened, name):
    data = make_tar(tar_entry("SKILL.md", SKILL), tar_entry("x", b"x"), hardlink(name, "x"))
    assert read(data)[-1] == (name, b"x")
    assert not is_valid_on_windows(name)
    assert is_valid_on_windows("a b/.auxiliary.md")
    if os.name == "nt":
        with pytest.raises(SourceError, match="not a valid file name on Windows"), opened(data):
            pass
    else:
        with opened(data) as source:
            assert (source.path / name).read_bytes() == b"x"


def test_utf8_name_without_its_flag():
    data = patch_zip(make_zip(zip_entry("cafXX")), 8, "<H", 0).replace(b"XX", "é".encode())
    assert read(data) == [("café", b"")]


@needs_links
def test_links_that_stay_inside_are_kept(opened):
    data = make_tar(symlink("a/soft", "../file"), tar_entry("file", b"x"), hardlink("hard", "file"))
    with opened(data) as source:
        assert os.readlink(source.path / "a" / "soft") == os.path.join("..", "file")
        assert (source.path / "a" / "soft").read_bytes() == b"x"
        assert (source.path / "hard").read_bytes() == b"x"
    assert read(data) == [("file", b"x"), ("hard", b"x")]
    with opened(make_zip(zip_entry("file"), zip_entry("soft", b"file", stat.S_IFLNK))) as source:
        assert os.readlink(source.path / "soft") == "file"


def test_zip_that_is_also_a_tar_is_read_by_its_name(opened):
    data = make_tar(tar_entry("decoy", ZIP))
    with opened(data, "demo.zip") as source:
        assert os.listdir(source.path) == ["SKILL.md"]
    with opened(data, "demo.tar") as source:
        assert os.listdir(source.path) == ["decoy"]


ESCAPES = ["../x", "a/../../x", "..\\x", "a/.. /x", "/x", "\\x", "C:\\x", "C:x", "./C:/x"]
LONG_ZIP = make_zip(zip_entry("a", b"harmless, then not"))
REFUSED = {
    **{f"zip {name}": (make_zip(zip_entry(name)), "outside") for name in ESCAPES},
    **{f"tar {name}": (make_tar(tar_entry(name)), "outside") for name in ESCAPES},
    "link up": (make_tar(symlink("a/b", "../../x")), "points outside"),
    "absolute link": (make_tar(symlink("a", "/x")), "points outside"),
    "zip link up": (make_zip(zip_entry("a", b"..", stat.S_IFLNK)), "points outside"),
    "link via link": (make_tar(symlink("a", "b/.."), symlink("b", ".")), "points outside"),
    "link loop": (make_tar(symlink("a", "b"), symlink("b", "a")), "never reaches"),
    "empty link": (make_tar(symlink("a", "")), "no valid target"),
    "hard link up": (make_tar(hardlink("a", "../x")), "points outside"),
    "hard link to link": (make_tar(symlink("a/b", ".."), hardlink("c", "a/b")), "points outside"),
    "through link": (make_tar(symlink("a", "b"), tar_entry("A/x")), "through a link"),
    "link over folder": (make_tar(tar_entry("a/x"), symlink("a", "b")), "twice"),
    "device": (make_tar(tar_entry("a", type=tarfile.CHRTYPE)), "special file"),
    "zip pipe": (make_zip(zip_entry("a", mode=stat.S_IFIFO)), "special file"),
    "duplicate": (make_zip(zip_entry("a/b"), zip_entry("a\\b")), "twice"),
    "duplicate by case": (make_tar(tar_entry("SKILL.md"), tar_entry("skill.md")), "twice"),
    "duplicate after the end": (TAR + TAR, "twice"),
    "no name": (make_tar(tar_entry(".")), "no name"),
    "NUL": (ZIP.replace(b"SKILL.md", b"SKILL\0md"), "not a valid file name"),
    "deep": (make_zip(zip_entry("a/" * 64 + "b")), "more than 64 deep"),
    "encrypted": (patch_zip(ZIP, 8, "<H", 1), "it is encrypted"),
    "bzip2 member": (make_zip(zip_entry("a", compress_type=zipfile.ZIP_BZIP2)), "not supported"),
    "size too large": (patch_zip(LONG_ZIP, 24, "<I", 99), "not the size"),
    "hidden tail": (
        patch_zip(patch_zip(LONG_ZIP, 24, "<I", 8), 16, "<I", zlib.crc32(b"harmless")),
        "corrupt",
    ),
    "declared bomb": (make_tar(tar_entry("a", size=2**40)), "more than 200 MB"),
    "header bomb": (
        gzip.compress(make_tar(tar_entry("a", pax_headers={"comment": "x" * MEGABYTE}))),
        "headers are too large",
    ),
    "cut zip": (ZIP[:-30], "corrupt"),
    "cut tar": (TAR[:1030], "corrupt"),
    "cut gzip": (gzip.compress(TAR)[:-4], "corrupt"),
    "text": (b"<html>", "not a zip or tar"),
    "empty": (b"", "not a zip or tar"),
}


@pytest.mark.parametrize(("data", "cause"), REFUSED.values(), ids=REFUSED)
def test_refused(opened, data, cause):
    with pytest.raises(SourceError, match=rf"demo\.skill: .*{cause}"), opened(data):
        pass
    with pytest.raises(SourceError, match=cause):
        read(data)


def test_nothing_is_written_before_a_refusal(tmp_path):
    archive = tmp_path / "late.tar"
    archive.write_bytes(make_tar(tar_entry("fine"), symlink("last", "..")))
    with pytest.raises(SourceError, match="points outside"):
        unpack(archive, tmp_path)
    assert list(tmp_path.iterdir()) == [archive]


def test_name_too_long_for_the_disk(opened):
    with pytest.raises(SourceError, match="Cannot unpack"), opened(make_zip(zip_entry("a" * 300))):
        pass


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress])
def test_compressed_streams(opened, compress):
    assert read(compress(TAR)) == [("SKILL.md", SKILL)]
    assert read(compress(b"text")) == [("content", b"text")]
    with pytest.raises(SourceError, match="more than 1 MB"):
        read(compress(bytes(2 * MEGABYTE)), max_bytes=MEGABYTE)
    with pytest.raises(SourceError, match="not a zip or tar"), opened(compress(b"text")):
        pass


@pytest.mark.parametrize(
    "data",
    [
        make_zip(zip_entry("a/b/c", b"12345"), zip_entry("d", b"12345")),
        make_tar(tar_entry("a/b/c", b"12345"), hardlink("d", "a/b/c")),
    ],
    ids=["zip", "tar with a hard link"],
)
def test_limits_are_exact(data):
    assert read(data, max_bytes=10, max_files=2) == [("a/b/c", b"12345"), ("d", b"12345")]
    with pytest.raises(SourceError, match="more than 9 bytes"):
        read(data, max_bytes=9)
    with pytest.raises(SourceError, match="more than 1 files"):
        read(data, max_files=1)


def test_large_members_and_many_headers_are_read():
    files = [(f"{'long' * 40}/{n}", b"x") for n in range(500)]
    files.append(("big", random.Random(0).randbytes(3 * MEGABYTE)))
    assert read(make_tar(*(tar_entry(*file) for file in files))) == files
    assert read(make_zip(*(zip_entry(*file) for file in files))) == files


def test_folders_count_even_when_only_implied():
    with pytest.raises(SourceError, match="more than 20,000 folders"):
        read(make_zip(*(zip_entry(f"{n}/" + "a/" * 60 + "b") for n in range(400))))


def test_oversized_zip_directory_is_not_loaded():
    data = make_zip(*(zip_entry(str(n), comment=bytes(60_000)) for n in range(20)))
    with pytest.raises(SourceError, match="list of files is too long"):
        read(data, max_files=20)


@pytest.mark.parametrize(
    "data", [ZIP, TAR, gzip.compress(TAR), lzma.compress(TAR)], ids=["zip", "tar", "gz", "xz"]
)
def test_damage_raises_nothing_but_source_error(data):
    chance = random.Random(0)
    for _ in range(300):
        damaged = bytearray(data)
        for _ in range(3):
            damaged[chance.randrange(len(data))] = chance.randrange(256)
        with suppress(SourceError):
            read(bytes(damaged))
