"""Writing Nodecode's state.json and memory.json."""

from itertools import count
from typing import Any

import msgspec
from tinydb import where

from ...feed.records import Article, Dismissal, FeedBrief
from ...people.records import Draft, Note
from ...plans.records import LogEntry, Todo
from ...plans.steps import list_steps
from ...services import Services
from ...store import Record, Store
from ...text.strings import fold_case
from ...text.wording import dot_join
from .nodecode_schema import ARRAYS, MEMORY, STATE, VERSION


def format_nodecode(muse: Services) -> dict[str, str]:
    """The text of both files, by their paths in a Nodecode folder."""
    contents = {STATE: _build_state(muse.store), MEMORY: _build_memory(muse)}
    return {path: msgspec.json.format(msgspec.json.encode(data), indent=1).decode() for path, data in contents.items()}


def _drop_empty(row: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in row.items() if value not in (None, "", ())}


def _to_row(record: Record, known: tuple[str, ...], store: Store) -> dict[str, Any]:
    row = {name: getattr(record, name) for name in ("id", "created", "updated", "revision", *known)}
    if "deadline" in row:
        row["deadline"] = row["deadline"] or getattr(record, "deadline_text", None)
        row["progress"] = row["progress"] or None
    if isinstance(record, Article) and record.body:
        row["content"] = store.bodies.read(record.body)
    return _drop_empty(row)


def _add_todos(store: Store, goals: list[dict[str, Any]], number: int) -> int:
    """Nodecode has only goals. Write steps and logs into descriptions, and each loose to-do as a goal from `number` on.

    Return the next free number.
    """
    boxes = {"open": "[ ]", "done": "[x]", "cancelled": "[-]"}
    logs = store.table(LogEntry).index(_goal_key)
    for row in goals:
        todos = (step for step in list_steps(store, row["id"]) if isinstance(step, Todo))
        lines = [f"- {boxes[each.status]} {dot_join(each.text, each.deadline, each.note)}" for each in todos]
        lines += [f"{store.clock.day(each.created)} {each.text}" for each in logs.get(row["id"], {}).values()]
        if lines:
            row["description"] = "\n".join(filter(None, [row.get("description"), *lines]))
    loose = store.table(Todo).search(where("goal_id").one_of([None]))
    for offset, todo in enumerate(loose):
        row = _to_row(todo, ("closed",), store) | {"id": f"goal-{number + offset}", "title": todo.text}
        status = "active" if todo.status == "open" else todo.status
        goals.append(_drop_empty(row | {"status": status, "description": todo.note, "deadline": todo.deadline}))
    return number + len(loose)


def _goal_key(entry: LogEntry) -> tuple[str]:
    return (entry.goal_id,)


def _build_state(store: Store) -> dict[str, Any]:
    tables = {table.kind.stored_as.prefix: table for area in ("plans", "feed") for table in store.tables(area)}
    counters = {prefix: tables[prefix].first_unused_number() for prefix, _ in ARRAYS.values()}
    arrays = {
        name: [_to_row(record, known, store) for record in tables[prefix].all()]
        for name, (prefix, known) in ARRAYS.items()
    }
    counters["goal"] = _add_todos(store, arrays["goals"], counters["goal"])
    taken, free_numbers = {row["id"] for row in arrays["feed"]}, count(counters["feed"])
    for dismissal in store.table(Dismissal).all():
        article_id = (
            dismissal.article_id
            if dismissal.article_id and dismissal.article_id not in taken
            else f"feed-{next(free_numbers)}"
        )
        taken.add(article_id)
        times = {
            "created": dismissal.added or dismissal.created,
            "updated": dismissal.created,
            "revision": max(dismissal.revision, 2),
        }
        words = {name: getattr(dismissal, name) for name in ARRAYS["feed"][1]} | {"title": dismissal.label}
        arrays["feed"].append(_drop_empty({"id": article_id, **times, **words, "deleted": True}))
    counters["feed"] = next(free_numbers)
    arrays["feed"].sort(key=lambda row: (len(row["id"]), row["id"]))
    brief = store.table(FeedBrief).first(where("text") != "")
    preferences = {"feed_brief": brief.text, "updated": brief.updated} if brief else {}
    return {"version": VERSION, "next": counters, "preferences": preferences, **arrays}


def _build_memory(muse: Services) -> dict[str, Any]:
    roster = muse.people.roster
    names = {person.id: {"contact": person.name, "key": fold_case(person.name)} for person in roster.people.all()}

    def common_fields(record: Note | Draft) -> dict[str, Any]:
        return {"id": record.id, **names[record.person_id], "text": record.text}

    # A Nodecode note has one contact, so the others who share one each get a copy under a free number.
    free_numbers = count(roster.notes.first_unused_number())
    notes = [
        common_fields(note)
        | {"kind": note.kind, "at": int(note.at.timestamp()), "source": note.source}
        | ({} if person_id == note.person_id else {"id": next(free_numbers), **names[person_id]})
        for note in roster.notes.all()
        for person_id in note.person_ids
    ]
    drafts = [
        common_fields(draft)
        | {"status": draft.status, "created": int(draft.created.timestamp())}
        | {"updated": int((draft.sent or draft.updated).timestamp())}
        for draft in roster.drafts.all()
    ]
    return {"version": VERSION, "next_id": next(free_numbers), "notes": notes, "drafts": drafts}
