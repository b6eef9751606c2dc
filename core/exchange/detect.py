"""Finds the sources in a file, zip or folder, and detects the format of each."""

import os
import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from ..errors import MuseError, UsageError
from .format import Confidence, Format, ImportOptions, ImportResult
from .source import ImportSource, check_size, path_to_text
from .workbook import is_workbook, read_sheets

MAX_FOLDER_FILES = 20_000

_SHEETS = (".csv", ".tsv", ".xlsx")
_ATTACHMENT = re.compile(
    r"\.(?:jpe?g|png|gif|web[pm]|heic|svg|tgs|mp[34]|mov|m4a|opus|ogg|amr|silk|wav|dat|pdf|css|js|db)$|-(?:wal|shm)$",
    re.IGNORECASE,
)

DetectedSource = tuple[ImportSource, Format]


def find_format(name: str, formats: Sequence[Format]) -> Format:
    """The format that `--format` names."""
    for candidate in formats:
        if name.strip().lower().lstrip(".") in (candidate.name, *candidate.aliases):
            return candidate
    raise UsageError(f"“{name[:80]}” is not a format here. Use one of: {', '.join(each.name for each in formats)}.")


class FormatDetector:
    """Recognises sources by their content."""

    def __init__(self, formats: Sequence[Format], options: ImportOptions) -> None:
        readable = [each for each in formats if each.prepare]
        self._formats = [find_format(options.format, readable)] if options.format else readable
        self._options = options

    def detect(self, given: Path | ImportSource, result: ImportResult) -> list[DetectedSource]:
        """Everything importable in `given`. What is skipped in a folder or zip is reported in `result`."""
        if isinstance(given, Path) and os.path.isdir(given):
            return self._detect_each(str(given), self._list_files(given), result)
        source = given if isinstance(given, ImportSource) else ImportSource.of_file(given)
        if (members := self._unpack(source)) is not None:
            return self._detect_each(source.name, members, result)
        confidence, best = self._find_best_format(source)
        if confidence and best.is_binary:
            return [(source, best)]
        if source.is_binary:
            raise MuseError(
                f"{source.name} is not text. Muse opens no database, picture or old .xls workbook: export or save it "
                "as text, CSV or .xlsx. If it is text in a rare encoding, name that with --encoding."
            )
        if not source.head.strip():
            raise MuseError(f"{source.name} is empty. Export or copy it again.")
        if not confidence and not self._options.format:
            raise _unknown_format_error(f"{source.name} is in no format that Muse knows.")
        return [(source, best)]

    def _unpack(self, source: ImportSource) -> list[ImportSource] | None:
        members = source.members()
        if members is None:
            return None
        if is_workbook(members):
            return read_sheets(source)
        return self._without_media_folders(self._without_attachments(members), root=f"{source.name}/")

    def _find_best_format(self, source: ImportSource) -> tuple[Confidence, Format]:
        for each in self._formats:
            if each.is_binary and each.recognise and (confidence := each.recognise(source)):
                return confidence, each
        if self._options.encoding:
            source.set_encoding(self._options.encoding)
        if source.is_binary:
            return Confidence.NO, self._formats[0]
        scores = ((each.recognise(source) if each.recognise else Confidence.NO, each) for each in self._formats)
        return max(scores, key=lambda pair: pair[0])

    def _detect_each(self, name: str, sources: list[ImportSource], result: ImportResult) -> list[DetectedSource]:
        sources = self._without_media_folders([each for each in sources if not _ATTACHMENT.search(each.name)])
        detected: list[DetectedSource] = []
        for source in sources:
            # Only a folder's files are unpacked in turn: a zip inside a zip could expand without end.
            inner = self._unpack(source) if source.is_file else None
            for each in [source] if inner is None else inner:
                if _ATTACHMENT.search(each.name):
                    continue
                confidence, best = self._find_best_format(each)
                if confidence > Confidence.LOOSE or (
                    confidence and (each.name.lower().endswith(_SHEETS) or len(sources) == 1)
                ):
                    detected.append((each, best))
                elif PurePosixPath(each.name).name != "users.json":
                    why = f"it may be {best.title}; import it by itself" if confidence else "its format is not known"
                    result.skip(each.name, why)
        if not detected:
            raise _unknown_format_error(f"{name} holds no format that Muse knows.")
        check_size(name, sum(source.size for source, _ in detected), "holds")
        return detected

    def _without_attachments(self, sources: list[ImportSource]) -> list[ImportSource]:
        """A contact card that someone sent in a chat is not part of the user's address book."""
        markers = [f"*/{marker}" for each in self._formats for marker in each.marker_files]
        marked = [each for each in sources if any(fnmatchcase(each.name, marker) for marker in markers)]
        return [each for each in marked if self._find_best_format(each)[0] > Confidence.LOOSE] or sources

    def _without_media_folders(self, sources: list[ImportSource], root: str = "") -> list[ImportSource]:
        """Without the files sent in a chat: all folders of the zip `root`, or the one named after the chat's text."""
        in_folders = {each.name.rpartition("/")[0] + "/" for each in sources if "/" in each.name}
        for text in [each for each in sources if each.name.lower().endswith(".txt")]:
            start = root if text.name.rpartition("/")[0] + "/" == root else text.name[: -len(".txt")]
            media = tuple(each for each in in_folders if each.startswith(start) and each != start)
            if media and self._find_best_format(text)[1].has_media_folder:
                sources = [each for each in sources if not each.name.startswith(media)]
        return sources

    def _list_files(self, root: Path) -> list[ImportSource]:
        found: list[ImportSource] = []
        for path in self._walk(root):
            if path.is_file():
                found.append(source := ImportSource.of_file(path))
                source.name = path_to_text(path.relative_to(root).as_posix())
            if len(found) > MAX_FOLDER_FILES:
                raise MuseError(f"{root} holds more than {MAX_FOLDER_FILES:,} files. Name the ones to import.")
        return found

    def _walk(self, root: Path) -> Iterator[Path]:
        # A pattern may fit one of many exports that share a folder, so only exact names claim one.
        markers = [marker for each in self._formats for marker in each.marker_files if "*" not in marker]
        for folder, folders, names in os.walk(root):
            marked = [path for marker in markers if os.path.isfile(path := Path(folder, marker))]
            if marked := [
                path for path in marked if self._find_best_format(ImportSource.of_file(path))[0] > Confidence.LOOSE
            ]:
                folders.clear()
                yield from marked
            else:
                folders[:] = sorted(name for name in folders if not name.startswith("."))
                wanted = (name for name in sorted(names) if not _ATTACHMENT.search(name))
                yield from (Path(folder, name) for name in wanted if not name.startswith("."))


def _unknown_format_error(cause: str) -> MuseError:
    return MuseError(
        f"{cause} It reads chats (WeChat, WhatsApp, Telegram), address books (vCard, CSV, Monica), tasks (TickTick, "
        "Todoist, Taskwarrior, todo.txt, iCalendar), OPML, agents' memories (MUSE Brain, memory.jsonl), Nodecode's "
        "files and its own JSON export. "
        "A sheet of people needs a header row with Name or 姓名."
    )
