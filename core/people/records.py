"""The records of `people.json`: people, notes, drafts and merge redirects."""

from datetime import date, datetime
from typing import ClassVar, Literal

import msgspec

from ..store import Kind, MergeRules, Record
from ..text.language import Language
from .birthdays import Birthday, is_stored_day

NoteKind = Literal["said", "plan", "met", "fact", "other"]
NoteSource = Literal["typed", "seen"]
DraftStatus = Literal["open", "sent", "dismissed"]
NOTE_KINDS: tuple[NoteKind, ...] = ("said", "plan", "met", "fact", "other")
NOTE_SOURCES: tuple[NoteSource, ...] = ("typed", "seen")
DRAFT_STATUSES: tuple[DraftStatus, ...] = ("open", "sent", "dismissed")
WAITING_DAYS = 14
UNIT_DAYS = {"day": 1, "week": 7, "month": 30, "year": 365}
"""The days that a unit counts as in a rhythm."""


class ChatSummary(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Counts and times of the imported private chats with one person in one app. It holds no message text."""

    app: str
    messages: int = 0
    last: datetime | None = None
    theirs_last: bool = False
    """Whether the last message is theirs and awaits a reply."""
    language: Language | None = None
    """The one in which they write."""
    months: dict[str, int] = {}
    """Messages by local month, as `YYYY-MM`."""
    ledger: str = ""
    """The chat importer's encoded record of the messages already counted."""


class Person(Record, frozen=True, kw_only=True):
    """Someone to keep up with. No two have the same name: namesakes are `王伟 (Acme)` and share the alias 王伟."""

    stored_as: ClassVar[Kind] = Kind(
        noun="person",
        area="people",
        table="people",
        prefix="person",
        unique_label=True,
        derived=(
            "notes",
            "messages",
            "last_contact",
            "days_quiet",
            "rhythm_tag",
            "quiet",
            "awaiting_reply",
            "next_birthday",
            "suggestion",
            "subject",
        ),
        hidden=("handles", "imported", "touches", "chats"),
        merge=MergeRules(
            same=("name",),
            together=(("birthday", "lunar"),),
            units=("lunar",),
            greatest=("snoozed_until",),
            keyed={"chats": "app"},
        ),
    )

    id: str = ""
    name: str
    aliases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    phones: tuple[str, ...] = ()
    emails: tuple[str, ...] = ()
    company: str = ""
    role: str = ""
    about: str = ""
    """What an address book says of them. Unlike a note, it is not contact."""
    call: str = ""
    """What the user calls them in a message, such as 王老师 or Mum."""
    polite: bool = False
    """Whether the user says 您 to them."""
    birthday: str | None = None
    """`YYYY-MM-DD` or `--MM-DD`, in the lunar calendar where `lunar` is set."""
    lunar: bool = False
    every: int | Literal["never"] | None = None
    """Their own rhythm in days, in place of the `quiet_days` setting."""
    snoozed_until: datetime | None = None

    handles: tuple[str, ...] = ()
    """The ids by which imports recognise them, such as `wechat:wxid_1` or `uid:…`."""
    imported: bool = False
    """Whether they came from an import or were only mentioned. They cannot go quiet before a first contact."""
    touches: tuple[datetime, ...] = ()
    chats: tuple[ChatSummary, ...] = ()

    notes: int = 0
    messages: int = 0
    last_contact: datetime | None = None
    days_quiet: int | None = None
    rhythm_tag: str = ""
    """The tag whose rhythm they follow, if they have none of their own."""
    quiet: bool = False
    """Whether they are on the quiet list."""
    awaiting_reply: bool = False
    next_birthday: date | None = None
    suggestion: str = ""
    """The one line worth saying."""
    subject: str = ""
    """The words of the note behind that line, for a row with little room."""

    @property
    def label(self) -> str:
        return self.name

    def words(self) -> str:
        details = (self.company, self.role, self.about, self.call)
        return " ".join((*self.aliases, *self.tags, *self.phones, *self.emails, *details))

    @property
    def plain_name(self) -> str:
        """The name without what was added to tell namesakes apart."""
        return next((alias for alias in self.aliases if self.name.startswith(f"{alias} (")), self.name)

    @property
    def born(self) -> Birthday | None:
        """The birthday as a value; None for one that makes no sense, which `doctor` names."""
        if self.birthday and is_stored_day(self.birthday, self.lunar):
            return Birthday.from_stored(self.birthday, self.lunar)
        return None

    def find_fault(self) -> str:
        if not self.name.strip():
            return "the name is empty"
        if self.birthday and not self.born:
            return f"“{self.birthday[:40]}” is no birthday; write it like 1990-04-12 or --04-12"
        if isinstance(self.every, int) and self.every < 1:
            return f"a rhythm of {self.every} days is too short"
        return super().find_fault()

    @property
    def waiting(self) -> bool:
        """Whether their unanswered message is recent enough to show."""
        return self.awaiting_reply and (self.days_quiet or 0) <= WAITING_DAYS


class MergeRedirect(Record, frozen=True, kw_only=True):
    """Points from a merged person's old number to the person kept, so that other areas need no rewriting."""

    stored_as: ClassVar[Kind] = Kind(
        noun="merge", area="people", table="merged", prefix="merged", needs={"into": Person}
    )

    id: str = ""
    into: str


class Note(Record, frozen=True, kw_only=True):
    """Something that a person said, plans or is. A shared note belongs equally to each of its people."""

    stored_as: ClassVar[Kind] = Kind(
        noun="note",
        area="people",
        table="notes",
        prefix="",
        needs={"person_id": Person, "with_ids": Person},
        derived=("contact", "others"),
        hidden=("refiled_from",),
        refers=("refiled_from",),
        merge=MergeRules(together=(("text", "day"),)),
    )

    id: int = 0
    person_id: str
    contact: str = ""
    with_ids: tuple[str, ...] = ()
    """The other people who share it."""
    others: tuple[str, ...] = ()
    """Their names."""
    text: str
    kind: NoteKind = "said"
    at: datetime
    source: NoteSource = "typed"
    day: date | None = None
    """For a plan, the last day of the date that it names, read from the note's own day."""
    refiled_from: tuple[str, ...] = ()
    in_group: bool = False
    """Whether they said it in a group chat, which is no contact."""
    model: str = ""
    """The language model that first worded it, if one did."""

    @property
    def person_ids(self) -> tuple[str, ...]:
        """Everyone whose note it is."""
        return (self.person_id, *self.with_ids)

    @property
    def label(self) -> str:
        return self.text


class Draft(Record, frozen=True, kw_only=True):
    """A message for the user to send themselves."""

    stored_as: ClassVar[Kind] = Kind(
        noun="draft",
        area="people",
        table="drafts",
        prefix="",
        needs={"person_id": Person},
        derived=("contact",),
        merge=MergeRules(together=(("status", "sent"),)),
    )

    id: int = 0
    person_id: str
    contact: str = ""
    text: str
    status: DraftStatus = "open"
    sent: datetime | None = None
    occasion: str = ""
    """For a greeting, the festival or `birthday`."""
    model: str = ""
    """The language model that first wrote it, if one did."""

    @property
    def label(self) -> str:
        return self.text
