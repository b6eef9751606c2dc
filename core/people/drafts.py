"""The Drafts service: messages for the user to send. Muse has no way to send one."""

from __future__ import annotations

import builtins
from typing import Any

from msgspec.structs import replace
from tinydb import where

from .. import limits
from ..store.lookup import check_revision, find
from .contact_status import ContactStatus
from .records import DRAFT_STATUSES, Draft, Person
from .service import People

_LANGUAGE_NOTES = 20


class Drafts:
    """Drafts to people. They share a counter of plain numbers with notes."""

    def __init__(self, people: People) -> None:
        self._people = people
        self._roster = people.roster
        self._store = people.roster.store

    def add(self, contact: str, text: str | None = None, *, new: bool = False) -> Draft:
        """Keep a draft for whoever has exactly the id, name or alias `contact`, or else for someone new.

        Without `text` it is their `opener`. With `new`, an alias is no match.
        """
        text = limits.check_text(text or "", "draft", required=False)
        with self._store.change("draft"):
            person = self._roster.find_or_add(contact, new=new)
            draft = self._roster.drafts.add(Draft(person_id=person.id, text=text or self.opener(person.id)))
            return replace(draft, contact=person.name)

    def opener(self, contact: str) -> str:
        """A first line built from their brief, in the language of their notes. Nothing is stored."""
        with self._store.reading():
            return self._write_opener(self._people.get(contact))

    def get(self, reference: str | int) -> Draft:
        """One draft, by its number or a unique piece of its text."""
        with self._store.reading():
            return self._roster.with_contact(find(self._roster.drafts, reference, _is_open, "wechat drafts all"))

    def list(self, *, all: bool = False, limit: int | None = None) -> builtins.list[Draft]:
        """The open drafts, newest first; with `all`, the sent and dismissed ones too."""
        with self._store.reading():
            table = self._roster.drafts
            drafts = list(table.all()) if all else table.search(where("status") == "open")
            return list(map(self._roster.with_contact, limits.take_first(drafts[::-1], limit)))

    def mark(self, reference: str | int, status: str) -> Draft:
        """Set the status of a draft: open, sent or dismissed. One that is sent counts as contact."""
        status = _check_status(status)
        with self._store.change("reopen" if status == "open" else status):
            draft = find(self._roster.drafts, reference, lambda each: each.status != status, "wechat drafts all")
            return self._roster.with_contact(self._roster.drafts.update(draft, **self._status_changes(draft, status)))

    def update(
        self,
        reference: str | int,
        *,
        text: str | None = None,
        status: str | None = None,
        contact: str | None = None,
        expected_revision: int | None = None,
    ) -> Draft:
        """Reword a draft, `mark` it, or address it to another person."""
        with self._store.change("edit"):
            draft = self.get(reference)
            check_revision(draft, expected_revision)
            changes: dict[str, Any] = {} if status is None else self._status_changes(draft, _check_status(status))
            if text is not None:
                changes["text"] = limits.check_text(text, "draft")
            if contact is not None:
                changes["person_id"] = self._roster.look_up(contact).id
            return self._roster.with_contact(self._roster.drafts.update(draft, **changes))

    def _status_changes(self, draft: Draft, status: str) -> dict[str, Any]:
        return {"status": status, "sent": (draft.sent or self._store.clock.utc()) if status == "sent" else None}

    def _write_opener(self, person: Person) -> str:
        from .openers import Occasion, speaks_chinese, write_opener

        status = ContactStatus(self._roster, self._people.settings.quiet_days, person)
        notes = sorted(self._roster.notes_of(person), key=lambda note: (note.at, note.id), reverse=True)
        # Facts and the rest are the user's own remarks, which are not for quoting back.
        last = next((note for note in notes if note.kind in ("said", "plan", "met")), None)
        occasion: Occasion
        if person.next_birthday == status.today:
            occasion, about = "birthday", ""
        elif plan := status.due_plan(person):
            occasion, about = "due", plan.text
        elif person.waiting:
            occasion, about = "reply", ""
        elif not last:
            occasion, about = "hello", ""
        elif last.kind == "plan" and status.follow_up_day(last) > status.today:
            occasion, about = "ahead", last.text
        else:
            occasion, about = "met" if last.kind == "met" else "said", last.text
        chinese = speaks_chinese(person.plain_name, [note.text for note in notes[:_LANGUAGE_NOTES]])
        return write_opener(person.plain_name, occasion, about, chinese=chinese)


def _check_status(status: str) -> str:
    return limits.check_choice(status, "status of a draft", DRAFT_STATUSES)


def _is_open(draft: Draft) -> bool:
    return draft.status == "open"
