import bz2
import gzip
import io
import lzma
import os
import random
import sys

import pytest

from wordclass import files
from wordclass._native import line_ends
from wordclass.errors import DataError, UsageError
from wordclass.files import TextFile, atomic_output, format_suffix, open_text

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


def read(path, encoding=None):
    with open_text(path, encoding) as file:
        return file.read()


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("XZ", lzma)])
def test_compression_follows_the_suffix(tmp_path, suffix, module):
    path = tmp_path / f"a.CoNLLU.{suffix}"
    with atomic_output(path) as stream:
        stream.write("词\n".encode())
    assert module.decompress(path.read_bytes()).decode() == read(path) == "词\n"
    assert format_suffix(path) == ".conllu"
    for damaged in (path.read_bytes()[:-5], b"plain text, whatever the name says"):
        path.write_bytes(damaged)
        with pytest.raises(DataError, match="does not decompress"):
            read(path)


@pytest.mark.parametrize("block", [1, 2, 5, 100])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "gb18030"])
def test_lines_do_not_depend_on_where_blocks_end(monkeypatch, block, encoding):
    monkeypatch.setattr(files, "_BLOCK", block)
    lines = ["上\r\n", "\ufeffb\u2028c\r", "\r\n", "d\n", "e"]
    data = ("\ufeff" + "".join(lines)).encode(encoding)
    assert list(TextFile(io.BytesIO(data), "a", encoding)) == lines


@pytest.mark.parametrize("block", [1, 3, 100])
def test_a_bad_byte_is_located(monkeypatch, block):
    monkeypatch.setattr(files, "_BLOCK", block)
    data = "一\n二\n三四".encode() + "五".encode("gbk")
    with pytest.raises(DataError, match=r"a, line 3, column 3: the byte 0xCE .* --encoding"):
        TextFile(io.BytesIO(data), "a").read()


@pytest.mark.parametrize("encoding", ["klingon", "zip", "rot13"])
def test_an_unknown_encoding_is_bad_usage(encoding):
    with pytest.raises(UsageError, match=encoding):
        TextFile(io.BytesIO(), "a", encoding)


def test_an_endless_line_is_refused(monkeypatch):
    monkeypatch.setattr(files, "MAX_LINE", 10)
    with pytest.raises(DataError, match=r"line 2: .* limit of 10 "):
        list(TextFile(io.BytesIO(b"a\n" + b"b" * 11), "a"))


def test_an_interrupted_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "out"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_output(path) as stream:
        stream.write(b"new")
        raise KeyboardInterrupt
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


@posix
def test_links_and_permissions_survive(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_text("old")
    target.chmod(0o640)
    link.symlink_to(target)
    with atomic_output(link) as stream:
        stream.write(b"new")
    assert link.is_symlink()
    assert (target.read_text(), target.stat().st_mode & 0o777) == ("new", 0o640)


@posix
def test_a_pipe_is_written_to_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    with atomic_output(tmp_path / "pipe") as stream:
        stream.write(b"new")
    assert os.read(reader, 10) == b"new"
    os.close(reader)


@posix
def test_an_open_stream_is_written_at_its_own_place(tmp_path):
    with (tmp_path / "out").open("wb", buffering=0) as redirected:
        redirected.write(b"a")
        with atomic_output(f"/dev/fd/{redirected.fileno()}") as stream:
            stream.write(b"b")
        redirected.write(b"c")
    assert (tmp_path / "out").read_bytes() == b"abc"


@pytest.mark.parametrize("name", [".", "absent/out"])
def test_unusable_paths_are_named(tmp_path, name):
    with pytest.raises(DataError, match="cannot write"), atomic_output(tmp_path / name):
        pass
    with pytest.raises(DataError, match="cannot read"):
        read(tmp_path / name)


def test_a_name_that_ends_in_a_slash_is_no_file(tmp_path):
    with pytest.raises(DataError, match="cannot write"), atomic_output(f"{tmp_path}/new/"):
        pass
    assert list(tmp_path.iterdir()) == []


def test_a_spreadsheet_is_not_blamed_on_its_encoding(tmp_path):
    (tmp_path / "words.xlsx").write_bytes(b"PK\x03\x04\x14\x00\xf0\x9c")
    advice = "not plain text; save it as text"
    with pytest.raises(DataError, match=advice), open_text(tmp_path / "words.xlsx") as file:
        file.read()


@pytest.mark.parametrize("letter", ["a", "词", "😀"])
def test_lines_are_counted_as_they_are_split(letter):
    generator = random.Random(1)
    texts = ["".join(generator.choices(f"{letter}\r\n", k=k % 12)) for k in range(2000)]
    for text in (*texts, "".join(texts) * 20, letter + "\n" * 200_000):
        assert files.count_lines(text) == len(files.LINE_END.findall(text))
        assert line_ends.count_feeds(text) == text.count("\n")
