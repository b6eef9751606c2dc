"""The dialect's meanings for letters, contexts, entities, projects, agents, tasks, proposals and triggers."""

from collections.abc import Sequence
from typing import Any

from ....errors import MuseError, UsageError
from ....mind.wakes import triggers
from ....store.records import key_of
from ....text.strings import fold, one_line
from ....when.instants import parse_instant
from ..adapter import Call
from ..rows import Json, save_details

_PREVIEW_CHARS = 200


def list_letters(
    call: Call,
    context: str = "",
    to_context: str = "",
    from_: str = "",
    cursor: str = "",
    preview_chars: int = _PREVIEW_CHARS,
    include_full_content: bool = False,
) -> Json:
    """One page of the letters for a context. A letter that names no context is for all of them."""
    asked, letters = call.read(), call.mind.letters
    context, limit, action = context or to_context, asked.get("limit", 20), call.native.name
    if action == "read" and asked.get("id"):
        return {"context": context, "count": 1, "has_more": False, "letters": [call.run()]}
    if action == "read":
        rows = call.muse.to_json(letters.received(unread_only=asked.get("unread_only", True)))
    else:
        call.is_unlimited = True
        rows = call.run()
    found = [row for row in rows if _is_letter_for(row, context, from_)]
    if cursor:
        last = letters.get(cursor).number
        found = [row for row in found if int(key_of(row["id"])) < last]
    page = found[:limit]
    if action == "read":
        page = call.muse.to_json(letters.read([letters.get(row["id"]) for row in page]))
    for row in page if action != "read" else ():
        row["preview"] = one_line(row["content"] if include_full_content else row.pop("content"), preview_chars or 1)
    more = len(found) > limit
    paging = {"has_more": more, "next_cursor": page[-1]["id"] if more else None}
    return {"context": context, "action": action, "count": len(page), **paging, "letters": page}


def _is_letter_for(letter: Json, context: str, sender: str) -> bool:
    details = letter.get("details", {})
    senders = (letter["sender"], details.get("from_context", ""), details.get("from", ""))
    return fold(context) in ("", fold(details.get("to_context", context))) and fold(sender) in ("", *map(fold, senders))


def set_context(call: Call, create_tasks: bool = False) -> Json:
    """On request each open thread becomes a task, unless an unfinished one has that title."""
    row, tasks = call.run(), call.mind.tasks
    known = {fold(task.title) for task in tasks.list()}
    made = [tasks.create(each) for each in row["open_threads"] if create_tasks and fold(each) not in known]
    return row | {
        "tasks": [save_details(call.mind, call.muse.to_json(each), {"source": "mind_context"}) for each in made]
    }


def get_entity(call: Call, include_observations: bool = True, include_relations: bool = True) -> Json:
    """Either list can be left out."""
    row = call.run()
    memories, relations = row.pop("memories"), row.pop("relations")
    return {
        "entity": row,
        "observations": memories if include_observations else [],
        "relations": relations if include_relations else [],
    }


def name_by_entity(call: Call, entity_id: str = "") -> Json:
    """In the dialect a project or an agent is an entity too, so an entity's id can stand for its name."""
    if entity_id.startswith("entity-"):
        entity_id = call.mind.subjects.get(entity_id).name
    if entity_id:
        call.values.setdefault("name" if call.native.name == "create" else "id", entity_id)
    return call.run()


def list_projects(call: Call, updated_after: str = "") -> list[Json]:
    """Those that changed after a time."""
    after, table = parse_instant(updated_after, call.muse.clock), call.mind.projects.table
    later = {each.id for each in table.all() if after is None or each.updated > after}
    return [row for row in call.run() if row["id"] in later]


def create_dual(call: Call, reviewer_title: str = "", reviewer_description: str = "") -> Json:
    """The caller may word the review."""
    work = call.run()
    review = work.pop("review")
    if reviewer_title or reviewer_description:
        words = {"title": reviewer_title or None, "description": reviewer_description or None}
        review = call.muse.to_json(call.mind.tasks.update(review["id"], status=None, **words))
    return {"work": work, "review": review}


def list_tasks(call: Call, assigned: bool | None = None) -> list[Json]:
    """`assigned` chooses between the tasks that others delegated to this mind, and its own."""
    return [row for row in call.run() if assigned in (None, row["owner"] != call.mind.name)]


def update_task(call: Call) -> Json:
    """Details are a change of their own, since finishing a task may notify the user, which must not hold the lock."""
    details, call.details = call.details, {}
    row = call.muse.to_json(call.mind.tasks.get(call.read()["id"]))
    if not details:
        return call.run()
    if row["owner"] != call.mind.name:
        raise MuseError(f"{row['id']} is {row['owner']}'s, so only they can set {', '.join(details)}.")
    if call.native.name == "complete" or len(call.values) > 1:
        row = call.run()
    with call.muse.store.change("edit"):
        return save_details(call.mind, row, details)


def complete_task(call: Call) -> Json:
    """Also lists the tasks that waited only for this one."""
    row = update_task(call)
    freed = [task for task in call.mind.tasks.list() if row["id"] in task.depends_on and not task.blocked]
    tenants = sorted({task.assigned_tenant for task in freed} - {""})
    return {"task": row, "unblocked": call.muse.to_json(freed), "tenants": tenants}


def review_proposal(call: Call, resonance_type: str = "") -> Json:
    """An accepted link gets the caller's type."""
    row, links = call.run(), call.mind.links
    if resonance_type and (row["action"], row["status"]) == ("link_memories", "accepted"):
        source, target = row["arguments"]["source"], row["arguments"]["target"]
        made = max((each for each in links.list_for(source) if each.other(source) == target), key=lambda e: e.number)
        links.table.update(made, resonance_type=resonance_type)
    elif resonance_type:
        call.ignored.append("resonance_type")
    return row


def check_triggers(call: Call, event: Json | None = None, events: Sequence[Json] = ()) -> Json:
    """Each event reports where someone is now."""
    reports: list[dict[str, Any]] = [call.values]
    for each in filter(None, (event, *events)):
        if not (presence := next(filter(None, map(each.get, ("to", "to_state", "state", "presence"))), None)):
            raise UsageError('An event says where someone is now, like {"entity": "me", "to": "home"}.')
        reports.append({"entity": each.get("entity") or call.values.get("entity"), "presence": presence})
    fired: dict[str, Json] = {}
    for call.values in reports:
        fired = {row["id"]: row for row in call.run()} | fired
    return {"checked": sum(each.active for each in triggers.list_triggers(call.mind)), "fired": list(fired.values())}


def list_triggers(call: Call, active_only: bool = False) -> list[Json]:
    """All, or those that are on."""
    return [row for row in call.run() if row["active"] or not active_only]
