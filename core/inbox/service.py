"""One round of the inbox: each settled file is read as lines, a recording, a chat or contact cards."""

import hashlib
import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from datetime import datetime, timedelta
from pathlib import Path

from .. import limits
from ..companion import Companion
from ..errors import MuseError, QuestionError, StoreError
from ..exchange.detect import FormatDetector
from ..exchange.format import Confidence, Format, ImportOptions, ImportResult, load_formats
from ..exchange.importing import import_all
from ..exchange.source import ImportSource, path_to_text
from ..log import log_error
from ..notifications.channels import send_or_queue
from ..notifications.notices import Notice
from ..store.files import disk_errors, make_folder
from ..store.lock import BusyError, hold_lock
from ..text.strings import one_line
from ..views.imports import format_import_summary
from ..voice.audio import SUFFIXES, RecordingError, read_recording
from ..voice.offers import SILENCE, format_transcript, hear
from .folder import UNENDED_SECONDS, ListedFile, list_files, wait_until_settled
from .lines import InboxLine, read_lines
from .taken_files import TakenFiles
from .words import InboxWords, KeptWords, keep_words, save_links, summarize

_ACTOR = "inbox"
_MARKDOWN = (".md", ".markdown")
_TEXT = ("", ".txt", ".text", *_MARKDOWN)
_FIRST_WAIT, _LONGEST_WAIT = timedelta(minutes=1), timedelta(hours=1)
_OLDEST_WRITING = timedelta(days=30)
"""Words in a file older than this are read as of now: such a time is more likely a tool's than the writer's."""


class _RefusedFileError(MuseError):
    """A file is of no use as it is. It is looked at again only when it changes."""


class Inbox:
    """Takes what is new in the folder. `report` gets a line for the log, and whether that is a problem."""

    def __init__(self, muse: Companion, report: Callable[[str, bool], None]) -> None:
        self._muse = muse
        self._report = report
        self._taken = TakenFiles(muse.store)
        self._failures: dict[ListedFile, tuple[datetime, timedelta]] = {}

    def take_new(self) -> None:
        """Take each file that is new or has changed. One that fails holds back no other, and is tried again later."""
        muse, folder = self._muse, Path(os.path.expanduser(self._muse.settings.inbox.folder))
        if os.path.realpath(folder) == os.path.realpath(muse.home):
            raise MuseError("inbox.folder is Muse's own folder. Name another.")
        with muse.store.reading():
            files = [file for file in list_files(folder) if self._is_waiting(file)]
        if not (files := wait_until_settled(files)):
            return
        with ExitStack() as stack:
            try:
                with disk_errors(muse.home):
                    make_folder(muse.home)
                    stack.enter_context(hold_lock(muse.home / "inbox.lock", 0))
            except BusyError:
                return  # another watcher is taking them
            stack.enter_context(muse.acting_as(_ACTOR, role="user"))
            # A long recording must not hold back a line that is due in a minute.
            for file in sorted(files, key=_is_recording):
                if not self._taken.is_current(file):
                    self._try_file(file)

    def report_unsettled(self) -> None:
        """Name the files that were left for later, which a single round would otherwise pass over in silence."""
        for file in list_files(Path(os.path.expanduser(self._muse.settings.inbox.folder))):
            if file not in self._failures and self._is_waiting(file):
                self._report(f"Inbox: {_to_name(file)} may still be being written, and is left for later.", False)

    def _is_waiting(self, file: ListedFile) -> bool:
        since, wait = self._failures.get(file, (None, timedelta()))
        if since and since <= self._muse.clock.utc() < since + wait:
            return False
        return file.path.suffix.lower() != ".ics" and not self._taken.is_current(file)

    def _try_file(self, file: ListedFile) -> None:
        name = _to_name(file)
        try:
            with file.path.open("rb") as stream:
                digest = hashlib.file_digest(stream, "sha256").hexdigest()[:24]
            try:
                if outcome := self._take_file(file, digest):
                    self._report(f"Inbox: {name}: {outcome}", False)
            except (_RefusedFileError, RecordingError) as error:
                self._taken.mark_taken(file, digest)
                self._report(f"Inbox: {name} was left alone. {error}", True)
        except StoreError:
            raise
        except Exception as error:
            _, wait = self._failures.get(file, (None, _FIRST_WAIT / 2))
            self._failures[file] = self._muse.clock.utc(), min(wait * 2, _LONGEST_WAIT)
            self._report(f"Inbox: {name} is kept for another try. {self._describe(error)}", True)

    def _describe(self, error: Exception) -> str:
        if isinstance(error, OSError):
            return f"It cannot be read: {error.strerror}."
        return str(error) if isinstance(error, MuseError) else f"See {log_error(self._muse.home, error)}."

    def _take_file(self, file: ListedFile, digest: str) -> str:
        source = ImportSource.of_file(file.path)
        if not file.size or self._holds_lines(file, source):
            return self._take_lines(file, digest, source)
        if file.has_changed():
            return ""
        if self._taken.has_digest(digest) or not self._muse.store.peers.claim([f"inbox {digest}"]):
            self._taken.mark_taken(file, digest)
            return ""
        return (self._take_recording if _is_recording(file) else self._import_file)(file, digest)

    def _holds_lines(self, file: ListedFile, source: ImportSource) -> bool:
        if file.path.suffix.lower() not in _TEXT or source.is_binary:
            return False
        if (known := self._taken.find(file)) and known.lines:
            return True  # a list stays one, even once a line of it looks like a chat's
        formats = filter(_is_accepted, load_formats())
        return not any(each.recognise and each.recognise(source) > Confidence.LOOSE for each in formats)

    def _take_lines(self, file: ListedFile, digest: str, source: ImportSource) -> str:
        if file.size > limits.INBOX_TEXT_BYTES:
            raise _RefusedFileError(f"It is over the limit of {limits.INBOX_TEXT_BYTES // 1_000_000} MB. Split it.")
        text = source.text()
        if file.has_changed() or not (text.endswith("\n") or file.has_rested(UNENDED_SECONDS)):
            return ""
        lines = read_lines(text, is_markdown=file.path.suffix.lower() in _MARKDOWN)
        new = list(self._taken.list_new(file, lines))
        if len(new) > limits.INBOX_LINES:
            raise _RefusedFileError(
                f"It has {len(new):,} new lines, and the limit is {limits.INBOX_LINES:,}. Split it."
            )
        origin, written = self._taken.find_origin(file, lines), self._find_writing_time(file)
        results: list[KeptWords] = []
        # In batches, so that a long list never holds the lock for long.
        for start in range(0, len(new) or 1, limits.CAPTURE_LINES):
            end = start + limits.CAPTURE_LINES
            # A line in doubt may have been taken before, so its key names this version of the file.
            items = [
                InboxWords(line.words, f"{origin} {line.key} {doubt and file.seconds}", written, doubt=doubt)
                for line, doubt in new[start:end]
            ]
            ours = self._muse.store.peers.claim([f"inbox {item.key}" for item in items])
            later = {line for line, _ in new[end:]}
            results += self._keep(
                file._replace(size=-1) if later else file,  # no file has that size, so after a crash it is read again
                digest,
                [item for item in items if f"inbox {item.key}" in ours],
                [line for line in lines if line not in later],
            )
        return summarize(results)

    def _take_recording(self, file: ListedFile, digest: str) -> str:
        words = hear(self._muse, read_recording(file.path))
        if file.has_changed():
            return ""
        items = [InboxWords(words, digest, self._find_writing_time(file), spoken=True)] if words else []
        if not (results := self._keep(file, digest, items)):
            return SILENCE
        shown = Notice(f"{format_transcript(one_line(words, 400))}\n{results[0].say}", about="a recording")
        send_or_queue(self._muse.store, self._muse.settings, shown)
        return summarize(results)

    def _keep(
        self, file: ListedFile, digest: str, items: Sequence[InboxWords], lines: Sequence[InboxLine] | None = None
    ) -> list[KeptWords]:
        """The records and the mark on the file are one commit, so a crash leaves both or neither."""
        results, left = save_links(self._muse, items)
        with self._muse.store.change("capture"):
            results += [keep_words(self._muse, item) for item in left]
            self._taken.mark_taken(file, digest, lines)
        return results

    def _import_file(self, file: ListedFile, digest: str) -> str:
        """An import adds nothing twice, so the file may be marked after it."""
        try:
            found = FormatDetector(load_formats(), ImportOptions()).detect(file.path, ImportResult(""))
        except MuseError:
            raise _RefusedFileError("It is no text, chat, contact card or recording.") from None
        if other := next((each for _, each in found if not _is_accepted(each)), None):
            raise _RefusedFileError(f"It is no chat or contact card. `muse import` reads it, as {other.name}.")
        try:
            outcome = format_import_summary(import_all(self._muse, [file.path]))
        except QuestionError as question:
            outcome = self._propose_import(file, digest, question)
        except StoreError:
            raise
        except MuseError as error:
            raise _RefusedFileError(str(error)) from None
        self._taken.mark_taken(file, digest)
        return outcome

    def _propose_import(self, file: ListedFile, digest: str, question: QuestionError) -> str:
        self._muse.review.propose(
            "inbox",
            f"Import {path_to_text(file.path.name)}",
            "import_file",
            {"path": path_to_text(file.path), "answers": ""},
            key=digest,
            why=f"{question.question} Edit this to answer{question.format_choices()}.",
            editable="answers",
        )
        return "a question about it waits in review"

    def _find_writing_time(self, file: ListedFile) -> datetime:
        now = self._muse.clock.utc()
        return file.modified.replace(microsecond=0) if now - _OLDEST_WRITING < file.modified < now else now


def _to_name(file: ListedFile) -> str:
    return one_line(path_to_text(file.path.name), 80)


def _is_recording(file: ListedFile) -> bool:
    return file.path.suffix.lower() in SUFFIXES


def _is_accepted(format: Format) -> bool:
    """Other formats subscribe to feeds or bring a whole store, which is for the user to ask."""
    return format.is_chat or format.name == "vcard"
