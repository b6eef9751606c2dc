"""Voice notes from the owner, those kept for another try, and notifications as voice notes."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path, PurePosixPath

import msgspec
from msgspec.structs import replace

from ...core import Companion
from ...core.errors import MuseError
from ...core.notifications.notices import TELEGRAM, Notice
from ...core.remote.conversation import OwnerConversation, open_receipts
from ...core.remote.replies import ChatReply, format_refusal
from ...core.store.files import replace_file
from ...core.store.records import DEFAULT_MIND
from ...core.voice.audio import SUFFIXES, RecordingError, check_length, read_recording
from ...core.voice.offers import SILENCE, format_transcript, hear
from ...core.voice.speech import can_speak, speak
from .client import TelegramClient
from .errors import check_file_size
from .updates import TelegramFile, TelegramMessage, TelegramUpdate, to_instant

_FIRST_WAIT, _LONGEST_WAIT = timedelta(minutes=1), timedelta(hours=1)


def find_recording(message: TelegramMessage) -> TelegramFile | None:
    """The voice note or the audio file in `message`, even one that was sent as a document."""
    file = message.document
    is_audio = file and (
        file.mime_type.startswith("audio/") or PurePosixPath(file.file_name).suffix.lower() in SUFFIXES
    )
    return message.voice or message.audio or (file if is_audio else None)


def take_recording(
    muse: Companion, client: TelegramClient, conversation: OwnerConversation, update: TelegramUpdate
) -> list[ChatReply]:
    """Show the words back, and keep them as typed words would be. Someone else's are only offered."""
    message, kept = update.message, KeptRecordings(muse)
    file = message and find_recording(message)
    assert message and file
    if (words := message.transcript) is None:
        if kept.holds(update):  # it came again after a crash
            return []
        check_length(file.duration)
        check_file_size(file.file_size)
        data = client.download(file.file_id)
        try:
            words = hear(muse, read_recording(data))
        except RecordingError:
            raise
        except MuseError as error:
            kept.add(update, data)
            return [ChatReply.of(f"Not transcribed. The audio is kept for another try.\n{format_refusal(error)}")]
    if not (text := f"{words} {message.caption}".strip()):
        return [ChatReply.of(SILENCE)]
    heard = [ChatReply.of(format_transcript(words))] if words else []
    if origin := message.origin:
        return heard + conversation.take_forwarded(text, origin.person, to_instant(origin.date))
    return heard + conversation.take_words(text, spoken=True)


class KeptRecordings:
    """The recordings that could not be transcribed: each is a file of audio, and one of the update that brought it."""

    def __init__(self, muse: Companion) -> None:
        self._muse = muse
        self._folder = muse.home / TELEGRAM / "recordings"
        self._tried: datetime | None = None
        self._wait = _FIRST_WAIT

    def add(self, update: TelegramUpdate, data: bytes) -> None:
        """Keep a recording."""
        path = self._locate(update)
        replace_file(path.with_suffix(".audio"), data)
        replace_file(path, msgspec.json.encode(update))

    def holds(self, update: TelegramUpdate) -> bool:
        """Whether the recording of `update` is kept, or was kept and has since been taken."""
        taken = open_receipts(self._muse, TELEGRAM).find(_to_retry(update, "").key) is not None
        return taken or self._locate(update).exists()

    def retry(self) -> Iterator[TelegramUpdate]:
        """Try again, if it is time. Each success is yielded as an update to take, and is then deleted."""
        now = self._muse.clock.utc()
        if self._tried and self._tried <= now < self._tried + self._wait:
            return
        self._tried, failed = now, False
        for path in sorted(self._folder.glob("*.json")):
            try:
                update = msgspec.json.decode(path.read_bytes(), type=TelegramUpdate)
                words = hear(self._muse, read_recording(path.with_suffix(".audio")))
            except (MuseError, OSError, msgspec.DecodeError):  # the owner was told why the first time
                failed = True
                continue
            yield _to_retry(update, words)
            path.unlink()
            path.with_suffix(".audio").unlink()
        self._wait = min(self._wait * 2, _LONGEST_WAIT) if failed else _FIRST_WAIT

    def _locate(self, update: TelegramUpdate) -> Path:
        return self._folder / f"{update.key.replace(' ', '-')}.json"


def send_voice_note(muse: Companion, client: TelegramClient, notice: Notice) -> None:
    """Speak the digest or a mind's notification, if speech is set up."""
    if notice.kind in ("digest", "mind") and can_speak(muse.settings):
        note = speak(muse.settings, notice.body, notice.about if notice.kind == "mind" else DEFAULT_MIND)
        uploads = {"voice": ("muse.ogg", note, "audio/ogg")}
        client.call("sendVoice", uploads, chat_id=int(client.settings.chat or 0), disable_notification=True)


def _to_retry(update: TelegramUpdate, words: str) -> TelegramUpdate:
    """The update with its words, under an id of its own: the first one has been answered."""
    message = update.message and replace(update.message, transcript=words)
    return replace(update, update_id=-update.update_id, message=message)
