"""One thing to import (a file, a zip member, standard input or pasted text), read as clean text."""

import codecs
import copy
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import IO

from .. import limits
from ..errors import MuseError
from .decoding import decode_bytes, detect_encoding

CHUNK = 1 << 18
HEAD_CHARS = 64_000
LINE_CHARS = 20_000_000
MAX_ZIP_MEMBERS = 100_000

# Colours from a terminal and the padding of fixed-width exports.
_NOISE = re.compile(r"\x1b\[[\d;]{0,40}[mK]|\0+")
# What the next block may complete: a line end (some phones write \r\r\n) or a colour.
_UNFINISHED = re.compile(r"(?:\r\r?|\x1b(?:\[[\d;]*)?)\Z")
_FOLDS_AFTER_HIGH_BYTE = re.compile(rb"(?<=[\x80-\xff])(?:\r*\n[ \t][^\r\n]*)+")


def check_size(name: str, size: int, how: str = "is") -> None:
    """Raise if `size` is over the limit for an import."""
    if size > limits.IMPORT_BYTES:
        most = limits.IMPORT_BYTES // 1_000_000
        raise MuseError(f"{name} {how} more than {most} MB, the limit for an import. Export a smaller part of it.")


def path_to_text(path: str | Path) -> str:
    """A path as text that can be stored, even if its bytes are not in the system's encoding."""
    text = str(path)
    if not any("\udc80" <= char <= "\udcff" for char in text):
        return text
    return decode_bytes(text.encode(errors="surrogateescape"))


class ImportSource:
    """Bytes that can be read any number of times. Text comes decoded, with no BOM and with `\\n` line ends."""

    def __init__(self, name: str, size: int, opener: Callable[[], IO[bytes]], path: Path | None = None) -> None:
        self.name = path_to_text(name)
        self.size = size
        self.path = path
        """The file on disk; for a zip member, the zip. None for standard input and pasted text."""
        self.on_read: Callable[[int], None] | None = None
        """Called with the number of bytes read so far in the current pass."""
        self._opener = opener
        self._given_encoding = ""
        self._zip_members: list[ImportSource] = []

    @classmethod
    def of_file(cls, path: Path) -> "ImportSource":
        """The file at `path`. A pipe is read at once, since it cannot be read twice."""
        try:
            if not path.is_file():
                with path.open("rb") as pipe:
                    return cls.of_stream(pipe, path.name)
            return cls(path.name, path.stat().st_size, partial(path.open, "rb"), path)
        except FileNotFoundError:
            raise MuseError(f"There is no file {path}. Check the path.") from None
        except (OSError, ValueError) as error:
            raise MuseError(f"{path} cannot be read: {error}. Check the path and its permissions.") from None

    @classmethod
    def of_bytes(cls, data: bytes, name: str) -> "ImportSource":
        """Bytes that are already in memory."""
        return cls(name, len(data), partial(io.BytesIO, data))

    @classmethod
    def of_text(cls, text: str, name: str = "pasted text") -> "ImportSource":
        """Text that was pasted or typed."""
        source = cls.of_bytes(text.encode(errors="replace"), name)
        source.set_encoding("utf-8")
        return source

    @classmethod
    def of_stream(cls, stream: IO[bytes], name: str = "the text") -> "ImportSource":
        """Everything that is left in `stream`."""
        buffer = io.BytesIO()
        while block := stream.read(CHUNK):
            buffer.write(block)
            check_size(name, buffer.tell())
        return cls.of_bytes(buffer.getvalue(), name)

    @property
    def stem(self) -> str:
        """The file's name without folders or suffix."""
        return PurePosixPath(self.name).stem

    @property
    def is_file(self) -> bool:
        """Whether it is a whole file on disk."""
        return self.path is not None and not self._zip_members

    def without_progress(self) -> "ImportSource":
        """The same source for a quick look ahead, which does not count as progress."""
        source = copy.copy(self)
        source.on_read = None
        return source

    def find_sibling(self, name: str) -> "ImportSource | None":
        """The file called `name` in the same folder, on disk or in the same zip."""
        if self._zip_members:
            wanted = str(PurePosixPath(self.name).with_name(name))
            return next((member for member in self._zip_members if member.name == wanted), None)
        path = self.path and self.path.with_name(name)
        return ImportSource.of_file(path) if path and path.is_file() else None

    @contextmanager
    def open(self) -> Generator[IO[bytes]]:
        """The raw bytes, within the size limit."""
        check_size(self.name, self.size)
        with self._open_unchecked() as stream:
            yield stream

    @contextmanager
    def _open_unchecked(self) -> Generator[IO[bytes]]:
        try:
            with self._opener() as stream:
                yield stream
        except (OSError, EOFError, ValueError, zipfile.BadZipFile, zlib.error, NotImplementedError) as error:
            raise MuseError(f"{self.name} cannot be read: {error}. Check the file, or export it again.") from None

    def members(self) -> "list[ImportSource] | None":
        """The files inside, if this is a zip. Each is cut off at its stated size, which defeats zip bombs."""
        with self._open_unchecked() as stream:
            if stream.read(4) not in (b"PK\x03\x04", b"PK\x05\x06"):
                return None
        check_size(self.name, self.size)
        try:
            archive = zipfile.ZipFile(self.path or self._opener())
        except (OSError, ValueError, zipfile.BadZipFile, NotImplementedError):
            raise MuseError(f"{self.name} is a damaged zip file. Export it again.") from None
        entries = [entry for entry in archive.infolist() if not entry.is_dir() and "__MACOSX" not in entry.filename]
        check_size(self.name, sum(entry.file_size for entry in entries), "unzips to")
        if len(entries) > MAX_ZIP_MEMBERS:
            raise MuseError(
                f"{self.name} holds more than {MAX_ZIP_MEMBERS:,} files. Unzip it and import the ones you need."
            )
        if any(entry.flag_bits & 1 or entry.compress_type not in (0, 8) for entry in entries):
            raise MuseError(f"{self.name} has a password or an unusual compression. Unzip it and import the files.")
        members = [
            ImportSource(f"{self.name}/{name}", entry.file_size, partial(archive.open, entry), self.path)
            for entry, name in zip(entries, _decode_member_names(entries), strict=True)
        ]
        for member in members:
            member._zip_members = members
        return members

    @cached_property
    def encoding(self) -> str:
        """The codec, detected unless `set_encoding` gave one."""
        if self._given_encoding:
            return self._given_encoding
        with self.open() as stream:
            return detect_encoding(stream)

    def set_encoding(self, encoding: str) -> None:
        """Read it in `encoding`, unless it is text already, as a paste or a workbook's sheet is."""
        self._given_encoding = self._given_encoding or encoding

    @cached_property
    def is_binary(self) -> bool:
        """Whether it starts like a picture, a database or an old workbook: control bytes besides any NUL padding."""
        with self.open() as stream:
            start = stream.read(2_000).decode(self.encoding, "replace")
        # Read as UTF-16, most control bytes become parts of letters, so any that is left counts.
        tolerated = 0 if self.encoding in ("utf-16-le", "utf-16-be") else 2
        return "\0" in start and len(re.findall("[\x01-\x08\x0e-\x19\ufffd]", start)) > tolerated

    def rejoin_folded_characters(self) -> "ImportSource":
        """The same vCard or iCalendar text, repaired where a line was folded in the middle of a character."""
        if self.encoding.startswith(("utf-16", "utf-32")):
            return self
        with self.open() as stream:
            data = stream.read()
        if data.isascii() or not re.search(rb"[\x80-\xff]\r*\n[ \t]", data):
            return self

        def rejoin(folded: re.Match[bytes]) -> bytes:
            text, folds = re.subn(rb"\r*\n[ \t]", b"", folded[0])
            return text + b"\n " * folds  # empty folds keep the line numbers

        whole = ImportSource.of_bytes(_FOLDS_AFTER_HIGH_BYTE.sub(rejoin, data), self.name)
        whole.on_read, whole._given_encoding = self.on_read, self._given_encoding
        return whole

    @cached_property
    def head(self) -> str:
        """The opening text, by which formats recognise their files."""
        return next(self.chunks(), "")[:HEAD_CHARS]

    def chunks(self) -> Iterator[str]:
        """The text, a piece at a time."""
        decoder = codecs.getincrementaldecoder(self.encoding)("replace")
        pending, done = "", 0
        with self.open() as stream:
            while True:
                block = stream.read(CHUNK)
                try:
                    text = pending + decoder.decode(block, not block)
                except UnicodeError:
                    raise MuseError(f"{self.name} is not {self.encoding} text. Name another --encoding.") from None
                if not done:
                    text = text.lstrip("\ufeff")
                done += len(block)
                unfinished = _UNFINISHED.search(text, max(len(text) - 42, 0)) if block else None
                text, pending = (text[: unfinished.start()], unfinished[0]) if unfinished else (text, "")
                if "\x1b" in text or "\0" in text:
                    text = _NOISE.sub("", text)
                if "\r" in text:
                    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
                if self.on_read:
                    self.on_read(done)
                if text:
                    yield text
                if not block:
                    return

    def lines(self) -> Iterator[str]:
        """Each line, without its end."""
        return chain.from_iterable(self._lines_by_chunk())

    def _lines_by_chunk(self) -> Iterator[list[str]]:
        rest = ""
        for chunk in self.chunks():
            *whole, rest = (rest + chunk).split("\n")
            yield whole
            if len(rest) > LINE_CHARS:
                raise MuseError(f"{self.name} has a line of more than {LINE_CHARS:,} characters. Check the file.")
        if rest:
            yield [rest]

    def text(self) -> str:
        """The whole text. Prefer `lines` for files that can be long."""
        return "".join(self.chunks())


def _decode_member_names(entries: list[zipfile.ZipInfo]) -> list[str]:
    """Zips made on Chinese Windows, and by some phones, do not say how their names are encoded."""
    unmarked = {entry: entry.filename.encode("cp437", "replace") for entry in entries if not entry.flag_bits & 0x800}
    encoding = detect_encoding(io.BytesIO(b"\n".join(unmarked.values())))
    return [unmarked[entry].decode(encoding, "replace") if entry in unmarked else entry.filename for entry in entries]
