"""What an import of chats proposes: a few notes, birthdays, and rhythms for those the user wrote to most."""

from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import pairwise
from typing import Any

from ...people.birthdays import Birthday
from ...people.records import Person
from ...services import Services
from ...text.strings import fold, one_line
from ...text.wording import format_count, short_day
from ..format import ImportOptions, ImportResult
from ..highlights.importer import build_note_details, is_kept
from ..highlights.lines import Conversation, Highlight, list_highlights
from ..highlights.ranking import is_sure
from ..merge_proposals import propose_merges
from .birthday_lines import find_birthday, format_birthday_argument
from .chat import UNDATED, Chat
from .participants import Participants, sender_key

STEP_NAME = "chats"
"""The name of the `ChatProposer` among an import's final steps."""

MAX_WAITING = {"note": 12, "birthday": 10, "rhythm": 10}
"""An import proposes nothing of a kind once this many of it wait for review."""

MAX_NOTES_PER_PERSON = 3
MAX_CHATS_SCANNED = 40
MAX_LINES_SCANNED = 500
"""Of each chat. The store is locked meanwhile."""
STALE_DAYS = 365
MIN_SENT_MESSAGES = 3
RHYTHMS = (14, 30, 60, 90, 180)


@dataclass(frozen=True)
class ImportedChat:
    """A chat that was counted towards its person."""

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

    def __init__(self, muse: Services, options: ImportOptions) -> None:
        self._muse, self._options = muse, options
        self.conversations: list[Conversation] = []
        """Every chat that was read. Groups join once the step has run."""
        self._chats: list[ImportedChat] = []
        self._groups: list[tuple[Chat, frozenset[str], ImportResult]] = []
        self._to_scan: list[tuple[Conversation, ImportResult]] = []
        self._waiting = Counter[str]()

    def add(self, imported: ImportedChat, *, has_news: bool) -> None:
        """Consider one more private chat. One that brought nothing new proposes nothing."""
        conversation = Conversation(imported.participants.chat, imported.participants.mine, {}, imported.person)
        self.conversations.append(conversation)
        if has_news:
            self._chats.append(imported)
            self._to_scan.append((conversation, imported.result))

    def add_group(self, chat: Chat, mine: frozenset[str], result: ImportResult) -> None:
        """Consider a group. Its speakers are looked up last, since the same import may add them."""
        self._groups.append((chat, mine, result))

    def __call__(self) -> None:
        for chat, mine, result in self._groups:
            people = {sender: person for sender in chat.senders.keys() - mine if (person := self._find(chat, sender))}
            self.conversations.append(Conversation(chat, mine, people, None))
            self._to_scan += [(self.conversations[-1], result)] * bool(people)
        if self._options.every_line or not self._to_scan:
            return
        self._waiting.update(proposal.kind for proposal in self._muse.review.list())
        if added := [each for each in self._chats if each.is_new]:
            added[0].result.add("proposals", propose_merges(self._muse, [each.person.id for each in added]))
        for imported in sorted(self._chats, key=lambda each: -each.sent):
            self._propose_rhythm(imported)
            self._propose_birthday(imported)
        noted = Counter[str]()
        for conversation, result in sorted(self._to_scan, key=lambda each: -max(each[0].chat.times))[
            :MAX_CHATS_SCANNED
        ]:
            if self._has_room("note"):
                self._propose_notes(conversation, result, noted)

    def _find(self, chat: Chat, sender: str) -> Person | None:
        """The one known person who is this speaker of a group."""
        roster, name = self._muse.people.roster, chat.name_of(sender)
        named = roster.by_ids(roster.names.find_exact(sender_key(name)))
        by_handle = roster.by_handle(f"{chat.app}:{sender}") or roster.by_handle(f"{chat.app}-name:{sender_key(name)}")
        return by_handle or (named[0] if len(named) == 1 else None)

    def _has_room(self, kind: str) -> bool:
        return self._waiting[kind] < MAX_WAITING[kind]

    def _propose(
        self, person: Person, result: ImportResult, kind: str, title: str, why: str, key: str, /, **arguments: Any
    ) -> None:
        if self._has_room(kind) and self._muse.review.propose(
            kind,
            title,
            "add_note" if kind == "note" else "update_person",
            {"name": person.id, **arguments},
            key=f"{person.id}\n{key}",
            why=why,
            editable=next(iter(arguments)),
            about=[person.id],
        ):
            self._waiting[kind] += 1
            result.add("proposals")

    def _quote(self, who: str, at: datetime | None, text: str) -> str:
        when = f" on {short_day(at.date(), self._muse.clock.today())}" if at else ""
        return f"{who} wrote{when}: “{one_line(text)}”"

    def _propose_rhythm(self, imported: ImportedChat) -> None:
        person = imported.person
        if person.every is None and person.imported and imported.sent >= MIN_SENT_MESSAGES:
            days = suggest_rhythm(imported.days_written)
            title = f"Keep up with {person.name} every {days} days"
            why = f"You wrote them {format_count(imported.sent, 'message')}. With a rhythm they join the quiet list."
            self._propose(person, imported.result, "rhythm", title, why, "", every=str(days))

    def _propose_birthday(self, imported: ImportedChat) -> None:
        person = imported.person
        if person.birthday or not self._has_room("birthday"):
            return
        named, greeted = dict[Birthday, str](), dict[Birthday, str]()
        for line in sorted(imported.participants.chat.birthdays)[-50:]:
            at = datetime.fromtimestamp(line.at, UTC).astimezone(self._muse.clock.zone)
            mine = line.sender in imported.participants.mine
            if line.at != UNDATED and (born := find_birthday(line.text, at, mine=mine)):
                (greeted if mine else named)[born] = self._quote("You" if mine else person.name, at, line.text)
        # Greetings on different days mean a lunar birthday, or someone else's.
        if len(found := named or greeted) == 1:
            born, why = found.popitem()
            title, key = f"{person.name}'s birthday is {born}", f"{born.month}-{born.day}" + " lunar" * born.lunar
            self._propose(person, imported.result, "birthday", title, why, key, birthday=format_birthday_argument(born))

    def _propose_notes(self, conversation: Conversation, result: ImportResult, noted: Counter[str]) -> None:
        """Propose each person's best lines, in the order in which they were written."""
        muse, lines = self._muse, list_highlights(conversation, self._muse.clock, MAX_LINES_SCANNED)
        best: list[Highlight] = []
        for line in sorted(filter(self._is_proposable, lines[::-1]), key=lambda each: -each.score):
            if noted[line.person] < MAX_NOTES_PER_PERSON and not is_kept(muse, line):
                noted[line.person] += 1
                best.append(line)
        for line in sorted(best, key=lines.index):
            person = muse.people.roster.look_up(line.person)
            title, why = f"{person.name}: {one_line(line.text)}", self._quote(person.name, line.at, line.text)
            details = build_note_details(muse, line)
            self._propose(person, result, "note", title, why, fold(line.text), text=line.text, **details)

    def _is_proposable(self, line: Highlight) -> bool:
        if not is_sure(line.text, line.score) or line.keep_as == "reminder":
            return False
        # A line that names their birthday is proposed as the birthday.
        is_recent = not line.at or self._muse.clock.days_since(line.at) <= STALE_DAYS
        return is_recent and not (line.at and find_birthday(line.text, line.at, mine=False))


def suggest_rhythm(days: list[int]) -> int:
    """Days after which silence is unusual: twice the gap that three quarters of the user's own gaps stay within."""
    gaps = sorted(late - early for early, late in pairwise(days))
    if len(gaps) < 3:
        return 30
    return next((rhythm for rhythm in RHYTHMS if rhythm >= 2 * gaps[len(gaps) * 3 // 4]), RHYTHMS[-1])
