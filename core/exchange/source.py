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
from pathlib import Path, PurePosixPath
from typing import IO

from .. import limits
from ..errors import MuseError
from .encoding import CHUNK, detect

HEAD_CHARS = 64_000
LINE_CHARS = 20_000_000
MAX_ZIP_MEMBERS = 100_000

# Colours from a terminal and the padding of fixed-width exports.
_NOISE = re.compile(r"\x1b\[[\d;]{0,40}[mK]|\0+")
# What the next block may complete: a line end (some phones write \r\r\n) or a colour.
_UNFINISHED = re.compile(r"(?:\r\r?|\x1b(?:\[[\d;]*)?)\Z")
_FOLDS_AFTER_HIGH_BYTE = re.compile(rb"(?<=[\x80-\xff])(?:\r*\n[ \t][^\r\n]*)+")


def check_size(name: str, size: int, how: str = "is") -> None:
    """Refuse what is past the limit for an import."""
    if size > limits.IMPORT_BYTES:
        most = limits.IMPORT_BYTES // 1_000_000
        raise MuseError(f"{name} {how} more than {most} MB, the limit for an import. Export a smaller part of it.")


def path_to_text(path: str | Path) -> str:
    """A file's name as text, though its bytes are not in the system's encoding."""
    text = str(path)
    if not any("\udc80" <= char <= "\udcff" for char in text):
        return text
    raw = text.encode(errors="surrogateescape")
    return raw.decode(detect(io.BytesIO(raw)), "replace")


class ImportSource:
    """Bytes that can be read any number of times. Text comes decoded, with no BOM and with `\\n` line ends."""

    def __init__(self, name: str, size: int, opener: Callable[[], IO[bytes]], path: Path | None = None) -> None:
        self.name = path_to_text(name)
        self.size = size
        self.path = path
        """The file on disk; for a zip member, the zip. None for standard input and pasted text."""
        self.on_read: Callable[[int], None] | None = None
        """Told how many bytes of the current pass have been read."""
        self._opener = opener
        self._assumed = ""
        self._zip: list[ImportSource] = []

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
        source.assume("utf-8")
        return source

    @classmethod
    def of_stream(cls, stream: IO[bytes], name: str = "the text") -> "ImportSource":
        """Everything that is left in `stream`."""
        held = io.BytesIO()
        while block := stream.read(CHUNK):
            held.write(block)
            check_size(name, held.tell())
        return cls.of_bytes(held.getvalue(), name)

    @property
    def stem(self) -> str:
        """The file's name without folders or suffix."""
        return PurePosixPath(self.name).stem

    @property
    def is_file(self) -> bool:
        """Whether it is a whole file on disk."""
        return self.path is not None and not self._zip

    def unwatched(self) -> "ImportSource":
        """The same source for a quick look ahead, which does not count as progress."""
        twin = copy.copy(self)
        twin.on_read = None
        return twin

    def beside(self, name: str) -> "ImportSource | None":
        """The file called `name` in the same folder, on disk or in the same zip."""
        if self._zip:
            wanted = str(PurePosixPath(self.name).with_name(name))
            return next((member for member in self._zip if member.name == wanted), None)
        path = self.path and self.path.with_name(name)
        return ImportSource.of_file(path) if path and path.is_file() else None

    @contextmanager
    def open(self) -> Generator[IO[bytes]]:
        """The raw bytes, within the size limit."""
        check_size(self.name, self.size)
        with self._raw() as stream:
            yield stream

    @contextmanager
    def _raw(self) -> Generator[IO[bytes]]:
        try:
            with self._opener() as stream:
                yield stream
        except (OSError, EOFError, ValueError, zipfile.BadZipFile, zlib.error, NotImplementedError) as error:
            raise MuseError(f"{self.name} cannot be read: {error}. Check the file, or export it again.") from None

    def members(self) -> "list[ImportSource] | None":
        """The files inside, if this is a zip. Each is cut off at its stated size, so none can swell unseen."""
        with self._raw() as stream:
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
            ImportSource(f"{self.name}/{_member_name(entry)}", entry.file_size, partial(archive.open, entry), self.path)
            for entry in entries
        ]
        for member in members:
            member._zip = members
        return members

    @cached_property
    def encoding(self) -> str:
        """The codec, detected unless one was assumed."""
        if self._assumed:
            return self._assumed
        with self.open() as stream:
            return detect(stream)

    def assume(self, encoding: str) -> None:
        """Read it in `encoding`, unless it is text already, as a paste or a workbook's sheet is."""
        self._assumed = self._assumed or encoding

    @cached_property
    def is_binary(self) -> bool:
        """Whether it opens like a picture, a database or an old workbook: control bytes besides any NUL padding."""
        with self.open() as stream:
            start = stream.read(2_000).decode(self.encoding, "replace")
        return "\0" in start and len(re.findall("[\x01-\x08\x0e-\x19\ufffd]", start)) > 2

    def with_whole_characters(self) -> "ImportSource":
        """The same vCard or iCalendar text, mended where a line was folded in the middle of a character."""
        if self.encoding.startswith(("utf-16", "utf-32")):
            return self
        with self.open() as stream:
            data = stream.read()
        if data.isascii() or not re.search(rb"[\x80-\xff]\r*\n[ \t]", data):
            return self

        def rejoined(folded: re.Match[bytes]) -> bytes:
            text, folds = re.subn(rb"\r*\n[ \t]", b"", folded[0])
            return text + b"\n " * folds  # empty folds keep the line numbers

        whole = ImportSource.of_bytes(_FOLDS_AFTER_HIGH_BYTE.sub(rejoined, data), self.name)
        whole.on_read, whole._assumed = self.on_read, self._assumed
        return whole

    @cached_property
    def head(self) -> str:
        """The opening text, by which formats recognise their files."""
        return next(self.chunks(), "")[:HEAD_CHARS]

    def chunks(self) -> Iterator[str]:
        """The text, a piece at a time."""
        decoder = codecs.getincrementaldecoder(self.encoding)("replace")
        held, done = "", 0
        with self.open() as stream:
            while True:
                block = stream.read(CHUNK)
                try:
                    text = held + decoder.decode(block, not block)
                except UnicodeError:
                    raise MuseError(f"{self.name} is not {self.encoding} text. Name another --encoding.") from None
                if not done:
                    text = text.lstrip("\ufeff")
                done += len(block)
                unfinished = _UNFINISHED.search(text, max(len(text) - 42, 0)) if block else None
                text, held = (text[: unfinished.start()], unfinished[0]) if unfinished else (text, "")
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
        rest = ""
        for chunk in self.chunks():
            *whole, rest = (rest + chunk).split("\n")
            yield from whole
            if len(rest) > LINE_CHARS:
                raise MuseError(f"{self.name} has a line of more than {LINE_CHARS:,} characters. Check the file.")
        if rest:
            yield rest

    def text(self) -> str:
        """The whole text. Prefer `lines` for files that can be long."""
        return "".join(self.chunks())


def _member_name(entry: zipfile.ZipInfo) -> str:
    """Zips made on Chinese Windows, and by some phones, do not say how their names are encoded."""
    if entry.flag_bits & 0x800 or entry.filename.isascii():
        return entry.filename
    raw = entry.filename.encode("cp437", "replace")
    return raw.decode(detect(io.BytesIO(raw)), "replace")
