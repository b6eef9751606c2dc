"""How a format plugs in: a module in a subpackage of this one that defines `FORMAT` (or several `FORMATS`)."""

import importlib
import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path

import msgspec

from ..services import Services
from .source import ImportSource


class Confidence(IntEnum):
    """How well a source fits a format. The best fit reads it."""

    NO = 0
    LOOSE = 1
    """Almost any text could pass: a todo.txt, a sheet with a name column."""
    LIKELY = 2
    SURE = 3
    """It carries the format's own marks: `BEGIN:VCARD`, an exporter's exact header."""


@dataclass(frozen=True)
class ImportOptions:
    """What the user said about the files, where the files do not say it themselves."""

    me: tuple[str, ...] = ()
    with_: str | None = None
    date_order: str | None = None
    year: str | None = None
    encoding: str | None = None
    format: str | None = None
    as_: str | None = None
    """`todos` or `goals`: what tasks become, where not what their format gives by default."""
    dry_run: bool = False
    every_line: bool = False
    """Whether chats are read for their lines, which are then all held, and nothing is proposed."""


class SkippedEntry(msgspec.Struct, frozen=True):
    """A part of a file that was not imported, and why."""

    where: str
    why: str


class ImportResult(msgspec.Struct):
    """What an import did, counted by kind of record."""

    format: str
    source: str = ""
    added: dict[str, int] = msgspec.field(default_factory=dict[str, int])
    updated: dict[str, int] = msgspec.field(default_factory=dict[str, int])
    skipped: list[SkippedEntry] = msgspec.field(default_factory=list[SkippedEntry])
    remarks: list[str] = msgspec.field(default_factory=list[str])
    """What the user should know about how the file was read."""
    dry_run: bool = False

    def add(self, kind: str, count: int = 1) -> None:
        """Count new records of `kind`, a plural such as `people`."""
        if count:
            self.added[kind] = self.added.get(kind, 0) + count

    def update(self, kind: str, count: int = 1) -> None:
        """Count changed records of `kind`."""
        if count:
            self.updated[kind] = self.updated.get(kind, 0) + count

    def skip(self, where: str, why: str) -> None:
        """Report something that was left out, such as `line 7` and `it has no name`."""
        self.skipped.append(SkippedEntry(where, why))


@dataclass(frozen=True)
class ImportBatch:
    """What the files of one import share."""

    final_steps: dict[str, Callable[[], None]] = field(default_factory=dict[str, Callable[[], None]])
    """Steps by name that run once, after the last file and within the same change."""
    bodies: list[str] = field(default_factory=list[str])
    """Texts of articles that the change may add."""
    after_commit: list[Callable[[], None]] = field(default_factory=list[Callable[[], None]])
    """Steps outside the store, which run only once the import is committed."""


@dataclass(frozen=True)
class ImportJob:
    """The import of one source. It runs inside a transaction, which a dry run rolls back."""

    source: ImportSource
    muse: Services
    options: ImportOptions = field(default_factory=ImportOptions)
    result: ImportResult = field(default_factory=lambda: ImportResult(""))
    batch: ImportBatch = field(default_factory=ImportBatch)


@dataclass(frozen=True)
class Format:
    """A kind of file that Muse reads, writes or both."""

    name: str
    """What `--format` and an import's result call it."""
    title: str
    recognise: Callable[[ImportSource], Confidence] | None = None
    """Looks only at `source.head`, since it is called for every file."""
    prepare: Callable[[ImportJob], Callable[[], None]] | None = None
    """Reads the file before the store is locked, and returns the function that writes its records."""
    export: Callable[[Services], str | Mapping[str, str]] | None = None
    """Returns the text of one file, written as UTF-8 with its line ends untouched, or of several by relative path."""
    suffixes: tuple[str, ...] = ()
    """Such as `.vcf`: they choose the format of an export that names none."""
    aliases: tuple[str, ...] = ()
    marker_files: tuple[str, ...] = ()
    """Relative paths that mark a folder or zip as one export, whose other files are attachments and are left alone."""
    has_media_folder: bool = False
    """Whether its attachments lie in a folder beside it, where no name marks the export."""
    is_binary: bool = False
    """Whether its files are not text. Then it recognises them by their bytes, and is asked before any decoding."""
    is_chat: bool = False
    """Chats are imported last, so that they find the people of an address book in the same import."""


def load_formats() -> list[Format]:
    """Every format, by name."""
    found: list[Format] = []
    for package in pkgutil.iter_modules([str(Path(__file__).parent)], f"{__package__}."):
        if package.ispkg:
            for entry in pkgutil.iter_modules(importlib.import_module(package.name).__path__, f"{package.name}."):
                names = vars(importlib.import_module(entry.name))
                found += [names["FORMAT"]] if "FORMAT" in names else names.get("FORMATS", ())
    return sorted(found, key=lambda each: each.name)
