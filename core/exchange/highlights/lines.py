"""A chat's text messages as highlights: who said what, whether it is likely worth keeping, and as what."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, time, timedelta
from typing import Literal, NamedTuple

from msgspec import Struct

from ...clock import Clock
from ...people.records import Person
from ...text.strings import strip_controls
from ...when.instants import find_day_ahead
from ..chats.chat import UNDATED, Chat
from .ranking import SpokenLine, score_lines

_REMINDER_TIME = time(9)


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
    seen, answered = set[tuple[str, str]](), ""
    for message, line, (score, signals) in zip(messages, lines, score_lines(lines), strict=True):
        at = None if line.at == UNDATED else datetime.fromtimestamp(line.at, UTC).astimezone(clock.zone)
        person = other or conversation.people.get(message.sender)
        name = person.name if person else "" if line.mine else line.speaker
        likely = score > 0 and bool(person or line.mine) and (line.speaker, line.text) not in seen
        if likely:
            seen.add((line.speaker, line.text))
        if likely and not line.mine:
            answered = name
        is_lasting = "taste" in signals and not signals.keys() & {"milestone", "next week", "weekday", "far time"}
        found.append(
            Highlight(
                speaker=line.speaker,
                at=at,
                text=line.text,
                likely=likely,
                score=round(score if likely else min(score, 0), 2),
                # In a group, a promise most likely answers the last piece of news.
                person=name or answered,
                keep_as="reminder" if line.mine else "fact" if is_lasting or at is None else "note",
                due=choose_due(line.text, at, clock) if line.mine and likely else None,
                in_group=other is None,
            )
        )
    return found


def list_latest_highlights(conversations: Iterable[Conversation], clock: Clock, most: int) -> list[Highlight]:
    """Up to `most` lines, from the chats that were last written in. A group of strangers gives none."""
    chats = [each for each in conversations if each.people or each.other]
    chats.sort(key=lambda each: -max(each.chat.times))
    found: list[Highlight] = []
    for number, conversation in enumerate(chats):
        if (room := most - len(found)) > 0:
            found += list_highlights(conversation, clock, min(room, max(room // (len(chats) - number), most // 20)))
    return found


def choose_due(promise: str, at: datetime | None, clock: Clock) -> datetime:
    """When to remind the user of a promise that they made `at` that time."""
    day = find_day_ahead(promise, at, clock) if at else None
    tomorrow = clock.today() + timedelta(1)
    return datetime.combine(max(day or tomorrow, tomorrow), _REMINDER_TIME, clock.zone)
