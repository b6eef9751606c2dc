"""Refiling: replacing a record with one of another kind that holds its words."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from typing import Any, NamedTuple

from tinydb import where

from .. import limits
from ..errors import MuseError, QuestionError
from ..people.mentions import find_mentioned
from ..people.records import Note
from ..plans.records import Goal, Idea, LogEntry, Reminder, Todo, Topic, identity_stamp
from ..plans.steps import step_status
from ..services import Services
from ..store import Record
from ..text.strings import one_line
from .operations import find_record, with_derived

Refilable = Todo | Goal | Reminder | Idea | Topic | Note
REFILE_KINDS: dict[str, type[Refilable]] = {
    "todo": Todo, "goal": Goal, "reminder": Reminder, "idea": Idea, "interest": Topic, "note": Note,
}  # fmt: skip
_TITLE_CHARS = 200


class _Contents(NamedTuple):
    """What a record holds, in terms that every kind shares."""

    title: str
    text: str = ""
    deadline: date | None = None
    tags: Sequence[str] = ()
    priority: str = "normal"
    goal_id: str | None = None
    status: str = "open"

    def all_text(self) -> str:
        """`text`, and in words what a kind with no such fields would lose."""
        return _join(self.text, self.deadline and f"By {self.deadline}", " ".join(f"#{tag}" for tag in self.tags))


def refile(muse: Services, reference: Record | str | int, kind: str, *, about: str = "", due: str = "") -> Record:
    """Replace a record with one of `kind`, as one change. A note needs `about`; a reminder may be given `due`."""
    kind = limits.check_choice(kind, "kind to refile as", REFILE_KINDS)
    if (about and kind != "note") or (due and kind != "reminder"):
        raise MuseError("--about is for a note, and --due for a reminder. Leave it out.")
    with muse.store.change("refile"):
        old = find_record(muse, reference)
        if not isinstance(old, Refilable):
            raise MuseError(f"{old.reference} cannot be refiled. Give a to-do, goal, reminder, idea, interest or note.")
        if type(old) is REFILE_KINDS[kind]:
            raise MuseError(f"{old.reference} is of that kind already. Name another: {', '.join(REFILE_KINDS)}.")
        contents, sources = _read(muse, old), (*old.refiled_from, identity_stamp(old))
        if isinstance(old, Goal):
            sources += (*filter(None, [old.promoted_from]), *_release_dependents(muse, old))
        muse.store.table(type(old)).remove(old)
        if kind == "note":
            new = _add_note(muse, contents, about, old.created)
        else:
            new = _add_reminder(muse, contents, due) if kind == "reminder" else _ADDERS[kind](muse, contents)
        changes: dict[str, Any] = {"refiled_from": (*new.refiled_from, *sources)}
        if not isinstance(old, Note) and not isinstance(new, Note) and old.origin:
            changes["origin"] = old.origin
        if isinstance(old, Todo | Reminder) and isinstance(new, Todo | Reminder) and new.goal_id:
            changes["position"] = old.position
        return with_derived(muse, muse.store.table(type(new)).update(new, **changes))


def _join(*parts: object) -> str:
    return "\n".join(str(part) for part in parts if part)


def _read(muse: Services, record: Refilable) -> _Contents:
    match record:
        case Goal():
            log = (f"{muse.clock.day(each.created)} {each.text}" for each in muse.goals.list_log(record.id))
            criteria = record.criteria and f"Done when: {record.criteria}"
            by = record.deadline_text and f"By {record.deadline_text}"
            text = _join(criteria, by, record.description, record.note, *log)
            status = "open" if record.status == "active" else record.status
            return _Contents(record.title, text, record.deadline, record.tags, record.priority, None, status)
        case Todo() | Reminder():
            text, deadline = record.note, record.deadline if isinstance(record, Todo) else None
            # A reminder that was given no time is due from the moment it was kept.
            if isinstance(record, Reminder) and (record.every or record.due != record.created):
                local = record.due.astimezone(muse.clock.zone)
                text, deadline = _join(text, record.every or f"At {local:%H:%M}"), local.date()
            return _Contents(
                record.text, text, deadline, record.tags, record.priority, record.goal_id, step_status(record)
            )
        case Idea():
            return _Contents(record.title, _join(record.rationale, *record.sources), goal_id=record.goal_id)
        case Topic():
            return _Contents(record.title, record.rationale)
        case Note():
            first, _, rest = record.text.partition("\n")
            title = one_line(first, _TITLE_CHARS)
            contact = muse.notes.get(record.id).contact
            return _Contents(title, _join(rest if title == first else record.text, f"About {contact}"), record.day)


def _release_dependents(muse: Services, goal: Goal) -> list[str]:
    """Make a goal's steps loose, and remove its log, which was read into the new record. Return the log's stamps."""
    of_goal = where("goal_id") == goal.id
    for todo in muse.todos.list(all=True, goal=goal.id):
        muse.todos.update(todo.id, goal="")
    for table in (muse.store.table(kind) for kind in (Reminder, Idea)):
        for record in table.search(of_goal):
            table.update(record, goal_id=None)
    entries = muse.store.table(LogEntry).search(of_goal)
    for entry in entries:
        muse.store.table(LogEntry).remove(entry)
    return list(map(identity_stamp, entries))


def _live_goal_id(muse: Services, contents: _Contents) -> str | None:
    return contents.goal_id if contents.goal_id and muse.store.table(Goal).get(contents.goal_id) else None


def _add_todo(muse: Services, contents: _Contents) -> Todo:
    title, text, deadline, tags, priority, _, status = contents
    goal = _live_goal_id(muse, contents)
    todo = muse.todos.add(title, goal=goal, deadline=deadline, note=text, tags=tags, priority=priority)
    return muse.todos.update(todo.id, status=status)


def _add_goal(muse: Services, contents: _Contents) -> Goal:
    title, text, deadline, tags, priority, _, status = contents
    goal = muse.goals.add(title, description=text, deadline=deadline, tags=tags, priority=priority)
    return goal if status == "open" else muse.goals.update(goal.id, status=status)


def _add_reminder(muse: Services, contents: _Contents, due: str) -> Reminder:
    title, text, deadline, tags, priority, _, status = contents
    if due and deadline:
        text = _join(text, f"By {deadline}")
    when, goal = due or (deadline and deadline.isoformat()), _live_goal_id(muse, contents)
    reminder = muse.reminders.add(title, due=when, goal=goal, note=text, tags=tags, priority=priority)
    return reminder if status == "open" else muse.reminders.resolve(reminder.id, "done" if status == "done" else "stop")


def _add_idea(muse: Services, contents: _Contents) -> Idea:
    return muse.ideas.add(contents.title, why=contents.all_text(), goal=_live_goal_id(muse, contents))


def _add_interest(muse: Services, contents: _Contents) -> Topic:
    """An interest with this title may exist already, and then keeps its own reason too."""
    topic = muse.interests.add(contents.title)
    return muse.interests.update(topic.id, why=_join(topic.rationale, contents.all_text()))


def _add_note(muse: Services, contents: _Contents, about: str, said_at: datetime) -> Note:
    if not about.strip():
        named = [person.name for person in find_mentioned(muse.people.roster, contents.title)]
        raise QuestionError(f"Who is “{one_line(contents.title, 60)}” about?", "about", named)
    return muse.notes.add(about, _join(contents.title, contents.all_text()), at=min(said_at, muse.clock.utc()))


_ADDERS: dict[str, Callable[[Services, _Contents], Refilable]] = {
    "todo": _add_todo, "goal": _add_goal, "idea": _add_idea, "interest": _add_interest,
}  # fmt: skip
