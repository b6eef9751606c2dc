"""What every chat format reads its file into: who wrote when, and the few latest lines."""

import re
from array import array
from dataclasses import dataclass, field
from datetime import datetime
from operator import attrgetter
from sys import intern
from zlib import crc32

from msgspec import Struct

from ...text.strings import strip_controls
from ..format import ImportOptions, ImportResult
from ..source import ImportSource
from .placeholders import is_gesture, strip_placeholders
from .timestamps import TimestampParser

UNDATED = 0
"""The time of a message in a layout that has none."""

RECENT_LINES = 2_000
LINE_CHARS = 1_000

_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff\ue000-\uf8ff]")
_BIRTHDAY = re.compile("生日|irthday|bday|IRTHDAY")


class ChatMessage(Struct, frozen=True, order=True, gc=False):
    """One message's words, held only while the import runs."""

    at: int
    sender: str
    text: str
    number: int
    """Its place among all the chat's messages, from 0."""


def clean_sender_name(name: str) -> str:
    """A sender's name without the invisible marks that messengers put around it."""
    visible = strip_controls(name)
    return " ".join((_INVISIBLE.sub("", visible).strip() or visible).split())[:200]


@dataclass(slots=True)
class Chat:
    """One conversation. A sender is an account id where the format has them, and otherwise a name."""

    app: str
    name: str = ""
    """What the file calls the chat: in a private one, the other person."""
    account: str = ""
    """The other person's id, where the format has one."""
    group: bool | None = None
    named_after_member: bool = False
    """Whether a private chat always bears a sender's name, so that any other name means a group."""
    anonymous: bool = False
    """Whether the other side has only an id that means nothing to the user, as a deleted account has."""
    members: tuple[str, ...] = ()
    """Who the file says is in it, whether or not they wrote."""
    names: dict[str, str] = field(default_factory=dict[str, str])
    """Names by sender, where senders are ids."""
    mine: set[str] | None = None
    """The senders who are the user. None where the file does not say."""
    senders: dict[str, int] = field(default_factory=dict[str, int])
    times: "array[int]" = field(default_factory=lambda: array("q"))
    sender_numbers: "array[int]" = field(default_factory=lambda: array("I"))
    """For each message, its sender's number in `senders`."""
    checksums: "array[int]" = field(default_factory=lambda: array("H"))
    """For each message, 16 bits of its text's CRC: enough to tell neighbours apart, too few to reveal the text."""
    gestures: set[int] = field(default_factory=set[int])
    """The numbers of the stickers and calls, to which nobody expects a reply."""
    max_lines: int | None = RECENT_LINES
    """How many of the latest lines to hold. None holds them all, however long."""
    recent: list[ChatMessage] = field(default_factory=list[ChatMessage])
    birthdays: list[ChatMessage] = field(default_factory=list[ChatMessage])
    _spellings: dict[str, str] = field(default_factory=dict[str, str])

    def add(self, sender: str, at: int, text: str = "") -> None:
        """Count a message sent at the Unix time `at`. A picture or a voice message counts, and has no words."""
        words, number = strip_placeholders(text), len(self.times)
        self.times.append(at)
        sender = intern(sender)  # the lines that are held share one string
        if (sender_number := self.senders.get(sender)) is None:
            sender_number = self.senders[sender] = len(self.senders)
        self.sender_numbers.append(sender_number)
        opening = words[:60].partition("\n")[0] if len(words) > 60 or "\n" in words else words
        self.checksums.append(crc32(opening.encode("utf-8", "replace")) & 0xFFFF)
        if not words:
            if text and is_gesture(text):
                self.gestures.add(number)
        elif not (most := self.max_lines) or len(words) <= LINE_CHARS:
            line = ChatMessage(at, sender, words, number)
            self.recent.append(line)
            if most and len(self.recent) > 2 * most:
                _drop_oldest(self.recent, most)
            # The plain tests spare most lines the search.
            if ("day" in words or "生" in words or "Y" in words) and _BIRTHDAY.search(words):
                self.birthdays.append(line)
                if most and len(self.birthdays) > 2 * most:
                    _drop_oldest(self.birthdays, most)

    def first_spelling(self, sender: str) -> str:
        """The spelling under which `sender` first wrote: WhatsApp changes the spaces and marks in a name."""
        if sender not in self._spellings:
            self._spellings[sender] = self._spellings.setdefault(clean_sender_name(sender) or sender, sender)
        return self._spellings[sender]

    def name_of(self, sender: str) -> str:
        """The name under which `sender` wrote."""
        return clean_sender_name(self.names.get(sender) or sender)


def _drop_oldest(lines: list[ChatMessage], count: int) -> None:
    lines.sort(key=attrgetter("at"))
    del lines[:count]


class ChatFile:
    """One chat file being read: its source, what the user said about it, and the chats found so far."""

    def __init__(self, source: ImportSource, now: datetime, options: ImportOptions, result: ImportResult) -> None:
        self.source = source
        self.now = now
        self.options = options
        self.result = result
        self.times = TimestampParser(now, options.date_order, source.name)
        self.chats: dict[str, Chat] = {}
        self.unreadable = 0

    def chat(self, app: str, key: str = "") -> Chat:
        """The chat with this `key`, started if it is new."""
        if key not in self.chats:
            # The more chats a file has, the fewer lines each may hold, so that memory stays bounded.
            share = max(50, RECENT_LINES // (1 + len(self.chats) // 20))
            self.chats[key] = Chat(app, max_lines=None if self.options.every_line else share)
        return self.chats[key]

    def skip(self, where: str, why: str = "its date cannot be read") -> None:
        """Report a message that cannot be counted. Only the first few are listed."""
        self.unreadable += 1
        if self.unreadable <= 20:
            self.result.skip(where, why)
