"""The tools for people, notes and drafts."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Struct
from msgspec.structs import asdict

from ... import limits
from ...companion import Companion
from ...errors import NotFoundError, Remedy
from ...overview.note_search import search_notes
from ...people.records import NOTE_KINDS, NOTE_SOURCES, Draft, Note
from ...text.strings import fold, one_line
from ...text.wording import format_count
from ..declaration import Result, tool
from ..schema import Between, Limit, OneOf

if TYPE_CHECKING:
    from ...people.details import Details

Days = Annotated[int, Between(0, limits.DAYS), "0 means the user's setting"]
PastTime = Annotated[str, "when it happened, such as 2026-11-02 or -3d; default now"]

_ALIASES = {"name": "contact", "person": "contact", "note": "text", "content": "text", "message": "text", "when": "at"}
_REPORT_ROWS = 25
_REPORT_FIELDS = ("id", "name", "notes", "last_contact", "days_quiet", "suggestion")


@tool("wechat_note", "people", aliases=_ALIASES)
def note(
    muse: Companion,
    contact: str,
    text: str,
    kind: Annotated[str, OneOf(NOTE_KINDS)] | None = None,
    at: PastTime = "",
    source: Annotated[str, OneOf(NOTE_SOURCES), "typed: the user told you; seen: you saw it in a chat"] | None = None,
    others: Annotated[Sequence[str], "who else it is about"] = (),
    propose: Annotated[bool, "ask the user to review it first, as for what you inferred"] = False,
    new: bool | None = None,
) -> Result:
    """Remember one thing that someone in the user's life said, plans or is, in the user's words and language.
    Keep a plan's date in the text. A name that nobody has starts a new person."""
    details: dict[str, Any] = {"kind": kind, "at": parse_unix_time(at), "source": source, "others": others}
    if propose:
        return _propose_note(muse, contact, text, details, new=bool(new))
    with muse.store.change("note"):
        near = _find_near_names(muse, contact, new)
        count = len(muse.people) + (near is not None)
        kept = muse.notes.add(contact, text, **details)
        return _saved_result(muse, kept, near, new_others=len(muse.people) - count)


def _propose_note(muse: Companion, contact: str, text: str, details: dict[str, Any], *, new: bool) -> Result:
    # The rehearsal refuses now what accepting would refuse later, and fixes the day that "yesterday" means.
    with muse.store.rehearsal():
        note = muse.notes.add(*muse.people.split_name(text, name=contact, new=new), **details)
    known = [person.id for name in (note.contact, *note.others) if (person := muse.people.find(name))]
    fields = {"kind": note.kind, "at": note.at.isoformat(), "source": note.source, "others": list(note.others)}
    proposal = muse.review.propose(
        "note",
        f"Note for {one_line(note.contact, 60)}: {one_line(note.text, 200)}",
        "add_note",
        {"name": note.person_id if note.person_id in known else note.contact, "text": note.text, "new": new, **fields},
        key=f"{fold(note.contact)}\n{fold(note.text)}",
        why="Your agent suggests it.",
        editable="text",
        about=known,
    )
    if proposal is None:
        return Result({}, "That was proposed before, so it is not asked again.")
    return Result(
        {"id": proposal.id, "title": proposal.title}, f"No note is kept yet. {proposal.id} waits for the user."
    )


@tool("wechat_search", "people", "reads", aliases={"text": "query", "contact": "query", "max": "limit"})
def search(muse: Companion, query: str, limit: Annotated[Limit, "default 20"] = 20) -> Result:
    """Find notes by their words, by a person's name, or by a name followed by words."""
    return Result(search_notes(muse, query, limit))


@tool("wechat_brief", "people", "reads", aliases=_ALIASES | {"limit": "notes"})
def brief(
    muse: Companion, contact: str, notes: Annotated[int, Between(0, 10**8), "0 means the user's setting"] = 0
) -> Result:
    """One person before the user talks to them: last notes, open drafts, days quiet, and the one line worth saying."""
    return Result(muse.people.brief(contact, notes))


@tool("wechat_followups", "people", "reads", aliases={"limit": "max", "days": "quiet_days"})
def followups(muse: Companion, max: Annotated[Limit, "default 5"] = 5, quiet_days: Days = 0) -> Result:
    """Who has gone quiet, quietest first, each with a line worth saying."""
    return Result(muse.people.quiet(quiet_days or None, limit=max))


@tool("wechat_draft", "people", aliases=_ALIASES)
def draft(muse: Companion, contact: str, text: str = "", new: bool | None = None) -> Result:
    """Keep a message for the user to send themselves; Muse never sends it. Without `text`, it writes an opener."""
    with muse.store.change("draft"):
        near = _find_near_names(muse, contact, new)
        return _saved_result(muse, muse.drafts.add(contact, text), near)


@tool("wechat_report", "people", "reads")
def report(muse: Companion, days: Days = 0) -> Result:
    """The last days on one page: notes by kind, who was seen, who is quiet, and open drafts."""
    whole = muse.people.report(days, suggestions=False)
    lists: dict[str, Sequence[Any]] = {"seen": whole.seen, "quiet": whole.quiet, "drafts": whole.drafts}
    shown = asdict(whole) | {f"{name}_count": len(each) for name, each in lists.items()}
    for name in ("seen", "quiet"):
        people = muse.people.with_suggestions(lists[name][:_REPORT_ROWS])
        shown[name] = [{field: getattr(each, field) for field in _REPORT_FIELDS} for each in people]
    shown["drafts"] = whole.drafts[:_REPORT_ROWS]
    is_cut = any(len(each) > _REPORT_ROWS for each in lists.values())
    return Result(shown, f"Each list shows its first {_REPORT_ROWS}." if is_cut else "")


@tool("wechat_touch", "people", aliases=_ALIASES)
def touch(muse: Companion, contact: str, at: PastTime = "") -> Result:
    """Record that the user talked with someone, when there is nothing to note."""
    return Result(muse.people.touch(contact, parse_unix_time(at)))


class Anniversary(Struct):
    """A day of someone's that comes round each year."""

    what: str
    on: str


@tool("wechat_person", "people", aliases=_ALIASES | {"aliases": "alias", "tags": "tag"})
def person(
    muse: Companion,
    contact: str,
    every: Annotated[int | str, "days between talks, or never"] | None = None,
    birthday: Annotated[str, "YYYY-MM-DD or --MM-DD"] = "",
    lunar: bool | None = None,
    alias: Sequence[str] = (),
    tag: Sequence[str] = (),
    phone: Sequence[str] = (),
    email: Sequence[str] = (),
    remove: Sequence[str] = (),
    rename: str = "",
    anniversary: Anniversary | None = None,
    snooze: Annotated[str, "not listed as quiet until then"] = "",
    new: Annotated[bool, "start the person"] = False,
    call: Annotated[str, "how drafts address them"] = "",
    polite: Annotated[bool, "drafts say 您"] | None = None,
) -> Result:
    """Read one person, or set their details. Aliases, tags, phones and emails are added; `remove` takes any away."""
    given = {
        "every": every,
        "birthday": birthday or None,
        "lunar": lunar,
        "aliases": alias or None,
        "tags": tag or None,
        "phones": phone or None,
        "emails": email or None,
        "without": remove or None,
        "name": rename or None,
        "call": call or None,
        "polite": polite,
    }
    details: Details = {name: value for name, value in given.items() if value is not None}  # pyright: ignore[reportAssignmentType]
    if not (details or anniversary or snooze or new):
        return Result(muse.people.get(contact))
    with muse.store.change("edit"):
        try:
            id = (muse.people.find(contact) or muse.people.add(contact) if new else muse.people.get(contact)).id
        except NotFoundError:
            raise NotFoundError(
                f"Nobody is called “{one_line(contact, 60)}”. To start them with these details, add `new`: true.",
                Remedy("wechat contacts", "lists everyone"),
            ) from None
        if snooze:
            muse.people.snooze(id, snooze)
        if anniversary and not birthday:  # `lunar` is then about the anniversary alone.
            details.pop("lunar", None)
        dates = [muse.dates.add(id, anniversary.what, anniversary.on, lunar=bool(lunar))] if anniversary else []
        changed = muse.people.update(id, **details) if details else muse.people.get(id)
    return Result(muse.to_json(changed) | {"dates": dates} if dates else changed)


def parse_unix_time(at: str) -> datetime | str | None:
    """Agents that read a chat often have its time in Unix seconds."""
    return datetime.fromtimestamp(float(at), UTC) if re.fullmatch(r"[0-9]{9,10}(\.[0-9]+)?", at) else at or None


def _find_near_names(muse: Companion, contact: str, new: bool | None) -> Sequence[str] | None:
    """The names close to `contact` if it is somebody new; None if they are known. Any refuse it if `new` is false."""
    if muse.people.find(contact):
        return None
    if new is False:
        muse.people.split_name("", name=contact)
    return [] if new else muse.people.find_similar(contact)


def _saved_result(muse: Companion, record: Note | Draft, near: Sequence[str] | None, new_others: int = 0) -> Result:
    say = f"Kept {record.stored_as.noun} {record.id}."
    if isinstance(record, Draft):
        say += " Muse does not send it."
    if near is not None:
        say += " That name was new, so it started a person."
    if new_others > 0:
        say += f" `others` started {format_count(new_others, 'new person', 'new people')}."
    if near:
        say += (
            f" `near_matches` has {format_count(len(near), 'similar name')}: if the user meant one, tell them to merge."
        )
    return Result(muse.to_json(record) | {"new_person": near is not None, "near_matches": near or []}, say)
