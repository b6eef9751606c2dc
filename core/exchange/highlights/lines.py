"""A chat's text messages as highlights: who said what, whether it is likely worth keeping, and as what."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ...clock import Clock
from ...errors import MuseError
from ...people.records import Person
from ...text.strings import strip_controls
from ...when import read_sentence
from ...when.instants import find_day_ahead
from ..chats.chat import UNDATED, Chat
from .ranking import SpokenLine, score_lines

_REMINDER_TIME = time(9)
_NEWS_WITHIN = 3
_PROMISE_CHARS = 400
_LASTING = {"taste", "milestone", "livelihood"}


class Conversation(NamedTuple):
    """A chat whose sides are known."""

    chat: Chat
    mine: frozenset[str]
    """The senders who are the user."""
    people: Mapping[str, Person]
    """The people by sender. In a group, only those whom Muse knows."""
    other: Person | None
    """Whom a private chat is with. None for a group."""


class Highlight(Struct, frozen=True, kw_only=True):
    """One text message, and what keeping it would make."""

    speaker: str
    at: datetime | None = None
    text: str
    likely: bool = False
    score: float = 0
    """Above 0 for a likely line; the higher, the likelier."""
    person: str = ""
    """Whom its note is about, or to whom its promise was made."""
    keep_as: Literal["note", "fact", "reminder"] = "note"
    """The user's own line becomes a reminder. What lasts, or has no time, becomes a fact."""
    due: datetime | None = None
    """When its reminder would be said: on the day that it names, or else tomorrow."""
    in_group: bool = False
    note: str = ""
    """The model's wording, which is kept in place of `text`."""
    model: str = ""
    """The model that picked it, if one did."""


def list_highlights(conversation: Conversation, clock: Clock, last: int | None = None) -> list[Highlight]:
    """Every text message that the chat holds, or the `last` ones, oldest first."""
    chat, other = conversation.chat, conversation.other
    messages = sorted(chat.recent, key=lambda each: each.at)[-last if last else 0 :]
    names = {sender: chat.name_of(sender) for sender in chat.senders}
    names |= {sender: "me" for sender in conversation.mine if sender.startswith("\0")}
    lines = [
        SpokenLine(names[each.sender], each.at, strip_controls(each.text), each.sender in conversation.mine)
        for each in messages
    ]
    found: list[Highlight] = []
    seen = set[tuple[str, str]]()
    for message, line, (score, signals) in zip(messages, lines, score_lines(lines), strict=True):
        at = None if line.at == UNDATED else datetime.fromtimestamp(line.at, UTC).astimezone(clock.zone)
        person = other or conversation.people.get(message.sender)
        likely = score > 0 and bool(person or line.mine) and (line.speaker, line.text) not in seen
        if likely:
            seen.add((line.speaker, line.text))
        highlight = Highlight(
            speaker=line.speaker,
            at=at,
            text=line.text,
            likely=likely,
            score=round(score if likely else min(score, 0), 2),
            person=person.name if person else "" if line.mine else line.speaker,
            in_group=other is None,
        )
        if line.mine:
            highlight = _as_promise(highlight, found[-_NEWS_WITHIN:], clock)
        elif at is None or (likely and signals.keys() & _LASTING and not find_day_ahead(line.text, at, clock)):
            highlight = replace(highlight, keep_as="fact")
        found.append(highlight)
    return found


def _as_promise(line: Highlight, before: Sequence[Highlight], clock: Clock) -> Highlight:
    """A promise answers the news just before it, which gives it a person in a group, and a day if it names none.

    One whose own day has passed is not likely: it is too late for a reminder.
    """
    news = next((each for each in reversed(before) if each.likely and each.keep_as != "reminder"), None)
    if line.likely and line.at and (day := find_day_ahead(line.text, line.at, clock)) and day < clock.today():
        line = replace(line, likely=False, score=0)
    due = choose_due(line.text, line.at, clock, news.text if news else "") if line.likely else None
    return replace(line, keep_as="reminder", due=due, person=line.person or (news.person if news else ""))


def list_latest_highlights(conversations: Iterable[Conversation], clock: Clock, most: int) -> list[Highlight]:
    """Up to `most` lines, from the chats that were last written in. A group of strangers gives none, unless the
    user wrote in it.
    """
    chats = [each for each in conversations if each.people or each.other or each.mine]
    chats.sort(key=lambda each: -max(each.chat.times))
    found: list[Highlight] = []
    for number, conversation in enumerate(chats):
        if (room := most - len(found)) > 0:
            found += list_highlights(conversation, clock, min(room, max(room // (len(chats) - number), most // 20)))
    return found


def _find_promised_day(promise: str, at: datetime, clock: Clock) -> date | None:
    """A promise looks ahead, so a day that is too unsure for a note, such as a bare 初四, will do."""
    if day := find_day_ahead(promise, at, clock):
        return day
    with suppress(MuseError):
        reading = read_sentence(promise[:_PROMISE_CHARS], at.astimezone(clock.zone), clock.country)
        return reading.due.date() if reading.due and not reading.doubt else None
    return None


def choose_due(promise: str, at: datetime | None, clock: Clock, news: str = "") -> datetime:
    """When to remind the user of a promise that they made `at` that time, in answer to `news`."""
    day = (_find_promised_day(promise, at, clock) or find_day_ahead(news, at, clock)) if at else None
    tomorrow = clock.today() + timedelta(1)
    return datetime.combine(max(day or tomorrow, tomorrow), _REMINDER_TIME, clock.zone)
