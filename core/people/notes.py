"""The Notes service: adding, listing and editing notes about people."""

from __future__ import annotations

import builtins
from collections.abc import Sequence
from datetime import datetime
from typing import Any, cast

from msgspec.structs import replace

from .. import limits
from ..store.lookup import check_revision, find
from ..when.instants import find_day_ahead, resolve_past_time
from .histories import build_histories
from .records import NOTE_KINDS, NOTE_SOURCES, Note, NoteKind, NoteSource
from .service import People


class Notes:
    """Notes about people. They share a counter of plain numbers with drafts."""

    def __init__(self, people: People) -> None:
        self._roster = people.roster
        self._store = people.roster.store
        self._max_notes = people.settings.keep_notes

    def __len__(self) -> int:
        return len(self._roster.notes)

    def add(
        self,
        contact: str,
        text: str,
        *,
        kind: str | None = None,
        at: datetime | str | None = None,
        source: str | None = None,
        new: bool = False,
        others: Sequence[str] = (),
        in_group: bool = False,
        model: str = "",
    ) -> Note:
        """Note `text` for whoever has exactly the id, name or alias `contact`, or else for someone new.

        Without a `kind` it is a plan if it names a date ahead, and otherwise said. With `new`, an alias is no match.
        `others` share the note: it is in the brief of each, and is contact for each.
        """
        # `in_group` makes it no contact, and `model` names a model that worded it.
        clock = self._store.clock
        text, at = limits.check_text(text, "note"), resolve_past_time(at, clock)
        chosen = _check_kind(kind) if kind else None
        day = find_day_ahead(text, at, clock) if chosen in (None, "plan") else None
        chosen = chosen or ("plan" if day and day > clock.day(at) else "said")
        note = Note(person_id="", text=text, kind=chosen, at=at, source=_check_source(source or "typed"), model=model)
        with self._store.change("note"):
            # A fact is no contact, so someone whom it starts is not yet one to keep up with.
            start = self._roster.find_or_mention if new and chosen == "fact" else self._roster.find_or_add
            person = start(contact, new=new)
            note = replace(note, person_id=person.id, with_ids=self._find_others(others, person.id, new=new))
            note = self._roster.notes.add(replace(note, day=day if chosen == "plan" else None, in_group=in_group))
            self.trim(keep=note)
            return self._roster.with_contact(note)

    def get(self, reference: str | int) -> Note:
        """One note, by its number or a unique piece of its text."""
        with self._store.reading():
            return self._roster.with_contact(find(self._roster.notes, reference, listing="wechat brief NAME"))

    def list(self, contact: str = "", *, limit: int | None = None) -> builtins.list[Note]:
        """One person's notes or everyone's, newest first."""
        with self._store.reading():
            roster = self._roster
            person = roster.look_up(contact) if contact else None
            notes = sorted(roster.notes_of(person) if person else roster.notes.all(), key=_time_order, reverse=True)
            shown = limits.take_first(notes, limit)
            return [roster.as_note_of(person, note) if person else roster.with_contact(note) for note in shown]

    def update(
        self,
        reference: str | int,
        *,
        text: str | None = None,
        kind: str | None = None,
        at: datetime | str | None = None,
        source: str | None = None,
        contact: str | None = None,
        others: Sequence[str] | None = None,
        expected_revision: int | None = None,
    ) -> Note:
        """Change a note, or move it to another person. `others` replaces those who share it. A plan's day is reread."""
        with self._store.change("edit"):
            note, clock = self.get(reference), self._store.clock
            check_revision(note, expected_revision)
            changes: dict[str, Any] = {
                "text": note.text if text is None else limits.check_text(text, "note"),
                "kind": note.kind if kind is None else _check_kind(kind),
                "at": resolve_past_time(at, clock) if at else note.at,
                "source": note.source if source is None else _check_source(source),
                "person_id": note.person_id if contact is None else self._roster.look_up(contact).id,
            }
            changes["with_ids"] = self._find_others(note.with_ids if others is None else others, changes["person_id"])
            day = find_day_ahead(changes["text"], changes["at"], clock) if changes["kind"] == "plan" else None
            return self._roster.with_contact(self._roster.notes.update(note, day=day, **changes))

    def trim(self, keep: Note | None = None) -> int:
        """Drop the oldest notes past the `keep_notes` setting and count them. Everyone's last contact stays."""
        if self._max_notes is None or len(self) <= self._max_notes:
            return 0
        with self._store.change("trim notes"):
            notes = self._roster.notes.all()
            kept = {(history.last_talk or history.last).id for history in build_histories(notes).values()}
            spare = sorted((note for note in notes if note.id not in kept and note != keep), key=_time_order)
            dropped = spare[: max(0, len(notes) - self._max_notes)]
            for note in dropped:
                self._roster.notes.remove(note)
            return len(dropped)

    def _find_others(self, names: Sequence[str], besides: str, *, new: bool = False) -> tuple[str, ...]:
        limits.check_number(len(names), "the number of people who share a note", 0, limits.NOTE_PEOPLE)
        others = (name for name in names if not self._roster.is_user(name))
        ids = dict.fromkeys(self._roster.find_or_mention(name, new=new).id for name in others)
        return tuple(person_id for person_id in ids if person_id != besides)


def _time_order(note: Note) -> tuple[datetime, int]:
    return note.at, note.id


def _check_kind(kind: str) -> NoteKind:
    return cast(NoteKind, limits.check_choice(kind, "kind of note", NOTE_KINDS))


def _check_source(source: str) -> NoteSource:
    return cast(NoteSource, limits.check_choice(source, "source", NOTE_SOURCES))
