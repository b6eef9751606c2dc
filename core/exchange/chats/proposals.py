"""What an import of chats proposes: a few notes, birthdays, and rhythms for those the user wrote to most."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime
from itertools import islice, pairwise
from typing import Any

from ...people.birthdays import MONTHS
from ...people.records import Person
from ...services import Services
from ...text.strings import fold, strip_controls
from ...text.wording import format_count
from ..format import ImportResult
from ..merge_proposals import propose_merges
from .chat import RECENT_LINES, UNDATED, ChatMessage
from .notable_lines import NotableLine, find_birthday, find_notable
from .participants import Participants

MAX_WAITING = {"note": 12, "birthday": 10, "rhythm": 10}
"""An import proposes nothing of a kind once this many of it wait for review."""

MAX_NOTES_PER_PERSON = 3
MAX_CHATS_SCANNED = 40
STALE_DAYS = 365
MIN_SENT_MESSAGES = 3
RHYTHMS = (14, 30, 60, 90, 180)


@dataclass(frozen=True)
class ImportedChat:
    """A chat that brought new messages."""

    person: Person
    participants: Participants
    sent: int
    """How many messages the user has sent them, in all."""
    days_written: list[int]
    is_new: bool
    """Whether the import added the person."""
    result: ImportResult


class ChatProposer:
    """Gathers the chats of all files, so that the few places in the queue go to the best of them."""

    def __init__(self, muse: Services) -> None:
        self._muse = muse
        self._chats: list[ImportedChat] = []
        self._waiting = Counter[str]()

    def add(self, imported: ImportedChat) -> None:
        """Consider one more chat."""
        self._chats.append(imported)

    def __call__(self) -> None:
        if not self._chats:
            return
        self._waiting.update(proposal.kind for proposal in self._muse.review.list())
        if added := [each for each in self._chats if each.is_new]:
            added[0].result.add("proposals", propose_merges(self._muse, [each.person.id for each in added]))
        for imported in sorted(self._chats, key=lambda each: -each.sent):
            self._propose_rhythm(imported)
            self._propose_birthday(imported)
        noted = Counter[str]()
        for imported in sorted(self._chats, key=lambda each: -max(each.participants.chat.times))[:MAX_CHATS_SCANNED]:
            if self._has_room("note"):
                lines = list(
                    islice(self._find_notable_lines(imported), MAX_NOTES_PER_PERSON - noted[imported.person.id])
                )
                noted[imported.person.id] += len(lines)
                for at, found in reversed(lines):
                    self._propose_note(imported, at, found)

    def _has_room(self, kind: str) -> bool:
        return self._waiting[kind] < MAX_WAITING[kind]

    def _propose(self, imported: ImportedChat, kind: str, title: str, why: str, key: str, /, **arguments: Any) -> None:
        person, action = imported.person, "add_note" if kind == "note" else "update_person"
        if self._has_room(kind) and self._muse.review.propose(
            kind,
            title,
            action,
            {"name": person.id, **arguments},
            key=f"{person.id}\n{key}",
            why=why,
            editable=next(iter(arguments)),
            about=[person.id],
        ):
            self._waiting[kind] += 1
            imported.result.add("proposals")

    def _local_time(self, line: ChatMessage) -> datetime | None:
        clock = self._muse.clock
        return None if line.at == UNDATED else datetime.fromtimestamp(line.at, UTC).astimezone(clock.zone)

    def _propose_rhythm(self, imported: ImportedChat) -> None:
        person = imported.person
        if person.every is None and person.imported and imported.sent >= MIN_SENT_MESSAGES:
            days = suggest_rhythm(imported.days_written)
            title = f"Keep up with {person.name} every {days} days"
            why = f"You wrote them {format_count(imported.sent, 'message')}. With a rhythm they join the quiet list."
            self._propose(imported, "rhythm", title, why, "", every=str(days))

    def _propose_birthday(self, imported: ImportedChat) -> None:
        if imported.person.birthday or not self._has_room("birthday"):
            return
        found: dict[tuple[int, int], tuple[ChatMessage, date]] = {}
        for line in sorted(imported.participants.chat.birthdays)[-50:]:
            at = self._local_time(line)
            if at and (day := find_birthday(line.text, at, mine=line.sender in imported.participants.mine)):
                found[day.month, day.day] = line, at.date()
        # Greetings on different days mean a lunar birthday, or someone else's.
        if len(found) == 1:
            (month, day), (line, said) = found.popitem()
            title = f"{imported.person.name}'s birthday is {day} {MONTHS[month - 1]}"
            why = f"{'You' if line.sender in imported.participants.mine else 'They'} wrote of it on {said}."
            self._propose(imported, "birthday", title, why, f"{month}-{day}", birthday=f"--{month:02}-{day:02}")

    def _find_notable_lines(self, imported: ImportedChat) -> Iterator[tuple[datetime | None, NotableLine]]:
        """Their memorable lines, newest first and each once."""
        clock, seen = self._muse.clock, set[str]()
        for line in sorted(imported.participants.chat.recent, key=lambda each: each.at)[: -RECENT_LINES - 1 : -1]:
            if line.sender in imported.participants.mine or line.text in seen:
                continue
            seen.add(line.text)
            at = self._local_time(line)
            if at and clock.days_since(at) > STALE_DAYS:
                return
            if (found := find_notable(line.text, at)) and (found.text == line.text or found.text not in seen):
                seen.add(found.text)
                yield at and min(at, clock.now()), found

    def _propose_note(self, imported: ImportedChat, at: datetime | None, found: NotableLine) -> None:
        person, text = imported.person, strip_controls(found.text)
        if any(fold(note.text) == fold(text) for note in self._muse.people.roster.notes_of(person)):
            return
        # A line of unknown date is a fact, since any other kind of note would count as contact today.
        dated = {"kind": "plan" if found.day else "said", "at": at.isoformat()} if at else {"kind": "fact"}
        why = f"It sounds like {found.topic}" + (f", from your chat on {at.date()}." if at else ".")
        self._propose(imported, "note", f"{person.name}: {text}", why, fold(text), text=text, source="seen", **dated)


def suggest_rhythm(days: list[int]) -> int:
    """Days after which silence is unusual: twice the gap that three quarters of the user's own gaps stay within."""
    gaps = sorted(late - early for early, late in pairwise(days))
    if len(gaps) < 3:
        return 30
    return next((rhythm for rhythm in RHYTHMS if rhythm >= 2 * gaps[len(gaps) * 3 // 4]), RHYTHMS[-1])
