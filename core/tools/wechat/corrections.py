"""`wechat_edit`: correcting or removing what is kept about people."""

from typing import Annotated, get_args

from ...companion import Companion
from ...errors import MuseError
from ...people.records import NOTE_KINDS, DraftStatus, Person
from ...people.tie_records import GIFT_KINDS
from ..declaration import Result, Tool
from ..lookup import area_of, find_open_record
from ..schema import OneOf
from .people import parse_unix_time

EDIT = Tool("wechat_edit", "Correct what is kept about people.", "people", aliases={"name": "contact", "when": "at"})


@EDIT.action("note", hint="`contact` moves it")
def edit_note(
    muse: Companion,
    id: str,
    text: str | None = None,
    kind: Annotated[str, OneOf(NOTE_KINDS)] | None = None,
    at: str = "",
    contact: str = "",
) -> Result:
    note = muse.notes.update(
        find_open_record(muse, id, "note").id, text=text, kind=kind, at=parse_unix_time(at), contact=contact or None
    )
    return Result(note, f"Note {note.id} is at revision {note.revision}.")


@EDIT.action("draft", hint="status sent once the user has sent it")
def edit_draft(
    muse: Companion,
    id: str,
    status: Annotated[str, OneOf(get_args(DraftStatus))] | None = None,
    text: str | None = None,
    contact: str = "",
) -> Result:
    draft = muse.drafts.update(
        find_open_record(muse, id, "draft").id, text=text, status=status, contact=contact or None
    )
    return Result(draft, f"Draft {draft.id} is {draft.status}.")


@EDIT.action("gift", hint="settled: a loan was paid back, or an idea was given")
def edit_gift(
    muse: Companion,
    id: str,
    settled: bool | None = None,
    text: str | None = None,
    kind: Annotated[str, OneOf(GIFT_KINDS)] | None = None,
    amount: str | None = None,
    at: str = "",
    contact: str = "",
) -> Result:
    with muse.store.change("edit"):
        reopened = False if settled is False else None
        gift = muse.gifts.update(
            id, text=text, kind=kind, amount=amount, at=at or None, contact=contact or None, settled=reopened
        )
        gift = muse.gifts.settle(gift.id) if settled and not gift.settled else gift
    return Result(gift, f"{gift.id} is {'settled, ' if gift.settled else ''}at revision {gift.revision}.")


@EDIT.action("forget", "destroys", "a note or draft (`#7`), gift, tie or date")
def forget(muse: Companion, id: str) -> Result:
    with muse.store.change("forget"):
        record = find_open_record(muse, f"#{id.strip()}" if id.strip().isdecimal() else id)
        if isinstance(record, Person):
            raise MuseError(f"Only the user can forget a person. They run `muse forget {record.id}`.")
        if area_of(type(record)) != "people":
            raise MuseError(f"That is {record.id}, which muse_manage `forget` removes. Give a note's id, like #7.")
        return Result(muse.forget(record), f"Forgot {record.stored_as.noun} {record.id}. The user can undo it.")
