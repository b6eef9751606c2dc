"""The eight tools about people."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated, Any

from msgspec.structs import asdict

from ... import limits
from ...companion import Companion
from ...overview.note_search import search_notes
from ...people.records import NOTE_KINDS, NOTE_SOURCES, Draft, Note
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
) -> Result:
    """Remember one thing that someone in the user's life said, plans or is, in the user's words and language.
    Keep a plan's date in the text. A name that nobody has starts a new person."""
    with muse.store.change("note"):
        near = _find_near_names(muse, contact)
        return _saved_result(
            muse, muse.notes.add(contact, text, kind=kind, at=_parse_unix_time(at), source=source), near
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
def draft(muse: Companion, contact: str, text: str = "") -> Result:
    """Keep a message for the user to send themselves; Muse never sends it. Without `text`, it writes an opener."""
    with muse.store.change("draft"):
        near = _find_near_names(muse, contact)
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
    return Result(muse.people.touch(contact, _parse_unix_time(at)))


@tool("wechat_person", "people", aliases=_ALIASES | {"aliases": "alias", "tags": "tag"})
def person(
    muse: Companion,
    contact: str,
    every: Annotated[int | str, "days between talks, or “never”"] | None = None,
    birthday: Annotated[str, "YYYY-MM-DD or --MM-DD"] = "",
    lunar: bool | None = None,
    alias: Sequence[str] = (),
    tag: Sequence[str] = (),
) -> Result:
    """Read one person, or set their rhythm or birthday, or add aliases and tags."""
    given = {
        "every": every,
        "birthday": birthday or None,
        "lunar": lunar,
        "aliases": alias or None,
        "tags": tag or None,
    }
    details: Details = {name: value for name, value in given.items() if value is not None}  # pyright: ignore[reportAssignmentType]
    return Result(muse.people.update(contact, **details) if details else muse.people.get(contact))


def _parse_unix_time(at: str) -> datetime | str | None:
    """Agents that read a chat often have its time in Unix seconds."""
    return datetime.fromtimestamp(float(at), UTC) if re.fullmatch(r"[0-9]{9,10}(\.[0-9]+)?", at) else at or None


def _find_near_names(muse: Companion, contact: str) -> Sequence[str] | None:
    """The names close to `contact` if it is somebody new; None if they are known."""
    return None if muse.people.find(contact) else muse.people.find_similar(contact)


def _saved_result(muse: Companion, record: Note | Draft, near: Sequence[str] | None) -> Result:
    say = f"Kept {record.stored_as.noun} {record.id}."
    if isinstance(record, Draft):
        say += " Muse does not send it."
    if near is not None:
        say += " That name was new, so it started a person."
    if near:
        say += (
            f" `near_matches` has {format_count(len(near), 'similar name')}: if the user meant one, tell them to merge."
        )
    return Result(muse.to_json(record) | {"new_person": near is not None, "near_matches": near or []}, say)
