"""Commands for a record of any kind, and for the history of changes."""

from tinydb import where

from ... import limits
from ...companion import Companion
from ...feed.records import Article
from ...kinds import operations
from ...people.records import Person
from ...people.tie_records import Gift
from ...plans.records import Goal, Reminder, Todo
from ...store import Record
from ...text.strings import one_line
from ...text.wording import dot_join, format_count, format_instant, long_day
from ...views.home import history_page
from ..declaration import LIMIT, Answer, command, fields, switch, text, word

ANY_ID = text("id", completes=("record",))
PURGE = switch(
    "purge", local=True, help="Also from history, caches and backups. It needs an exact id and cannot be undone."
)


def _format_record(record: Record) -> str:
    money = record.money if isinstance(record, Gift) and record.text else ""
    return dot_join(record.reference, money, one_line(record.label, 80))


@command("muse show", ANY_ID, remote=True)
def show(muse: Companion, id: str) -> Answer:
    """Show any record whole."""
    record = muse.get(id)
    return Answer(
        record, page=lambda: muse.describe(record), view="article" if isinstance(record, Article) else "record"
    )


@command(
    "muse edit", ANY_ID, fields("changes"), preview=True, remote=True, example="muse edit goal-1 --deadline next friday"
)
def edit(muse: Companion, id: str, changes: dict[str, list[str]]) -> Answer:
    """Change fields of any record. An empty value clears a field."""
    record = operations.edit(muse, id, changes)
    about = dot_join(_format_record(record), changes.keys() & {"due", "deadline", "by"} and _format_when(muse, record))
    return Answer(record, f"Changed {about}", preview=f"Change {', '.join(changes)} of {about}")


def _format_when(muse: Companion, record: Record) -> str:
    """A reminder's time or a deadline, to show how a typed date was read."""
    if isinstance(record, Reminder):
        return format_instant(record.due, muse.clock.now())
    deadline = record.deadline if isinstance(record, Goal | Todo) else None
    return f"by {long_day(deadline, muse.clock.today())}" if deadline else ""


def _describe_goal_todos(muse: Companion, record: Record) -> str:
    count = isinstance(record, Goal) and muse.store.table(Todo).count(where("goal_id") == record.id)
    return f"with its {format_count(count, 'to-do')}" if count else ""


def forget_and_answer(muse: Companion, reference: Record | str, purge: bool) -> Answer:
    """Forget or purge a record, and say so."""
    with muse.store.reading():
        target = operations.find_exact(muse, reference) if purge else operations.find_record(muse, reference)
        others = _describe_shared_notes(muse, target) or _describe_goal_todos(muse, target)
    if not purge:
        record = operations.forget(muse, reference)
        about = dot_join(_format_record(record), others)
        return Answer(record, f"Forgot {about} · undo brings it back", preview=f"Forget {about}")
    if muse.store.session.rehearsing:
        return Answer(None, dot_join(f"Purge {_format_record(target)} from everywhere", others, "cannot be undone"))
    record, damaged = operations.purge(muse, reference)
    left = damaged and f"these copies may still hold it, so delete them yourself: {', '.join(damaged)}"
    purged = f"Purged {record.reference} from the store, its history, caches and backups"
    return Answer(record, dot_join(purged, others, left))


def _describe_shared_notes(muse: Companion, record: Record) -> str:
    """Which notes of a person stay with the others who share them. Their words may still name the person."""
    if not isinstance(record, Person):
        return ""
    from ...people.removal import list_shared_notes

    shared = [note.reference for note in list_shared_notes(muse.people.roster, record)]
    count = format_count(len(shared), "shared note stays", "shared notes stay")
    return f"{count} with the others: {one_line(', '.join(shared), 80)}" if shared else ""


@command("muse forget", ANY_ID, PURGE, preview=True, remote=True)
def forget(muse: Companion, id: str, purge: bool = False) -> Answer:
    """Remove any record. `undo` brings it back, unless it was purged."""
    return forget_and_answer(muse, id, purge)


@command("muse undo", word("change", required=False, number=True), preview=True, remote=True)
def undo(muse: Companion, change: int | None = None) -> Answer:
    """Take back your own last change, or the change with this number in `history`."""
    undone = muse.undo(change)
    return Answer(undone, f"Undone · {undone.summary}", preview=f"Undo · {undone.summary}")


@command("muse redo", preview=True, remote=True)
def redo(muse: Companion) -> Answer:
    """Put back what you just undid."""
    entry = muse.store.history.read((change := muse.redo()).id)
    summary = entry.description.to_text() if entry else change.summary
    return Answer(change, f"Redone · {summary}", preview=f"Redo · {summary}")


@command("muse history", LIMIT, remote=True)
def history(muse: Companion, limit: int | None = None) -> Answer:
    """List the last 100 changes, and who made each."""
    changes = limits.take_first(muse.history(), limit)
    return Answer(changes, page=lambda: history_page(changes, muse.clock.now()))
