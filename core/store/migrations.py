"""The storage format's number, and the ordered migrations that bring older JSON up to it.

They run on everything that is read: area files, spares, backups, history and exports. A new table, or a new field with
a default, needs no migration. A value that moves or changes its meaning needs one function and a line in `MIGRATIONS`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec

FORMAT = 2
HISTORY = "history"
"""Stands for the area and the table in a migration of the history entries themselves."""

Fields = dict[str, Any]


class Migration(NamedTuple):
    """One change to the documents of one table."""

    to_format: int
    area: str
    """As in `Kind.area`, so `mind` covers every mind."""
    table: str
    apply: Callable[[Fields], None]
    """Edits one raw JSON document in place. Fields at their default are absent, and the image of an edited record in
    history holds only the fields that changed, so it must leave alone a document without the fields that it reads."""


def _split_history_summary(entry: Fields) -> None:
    """Format 1 held a change as one sentence, such as `undo edit goal-1 Fix the roof`. Take its verbs out."""
    change = entry.pop("change")
    entry |= {name: change[name] for name in ("id", "at", "actor")}
    words: list[str] = change["summary"].split(" ")
    if (reverts := change.get("reverts")) is not None:
        entry["reverts"] = reverts
        if words[0] in ("undo", "redo"):
            entry["direction"] = words.pop(0)
    length = {"mark": 2, "trim": 2, "set": 4}.get(words[0], 1)  # mark read, trim notes, set the Feed brief
    entry["description"] = {"verb": " ".join(words[:length]), "subject": " ".join(words[length:])}


_FORMAT_1_ACTIONS = {
    "muse goal": "add_goal",
    "wechat note": "add_note",
    "wechat person": "update_person",
    "wechat merge": "merge_people",
    "mind remember": "add_memory",
    "mind link": "link_memories",
    "mind merge": "merge_memories",
    "mind about": "set_memory_subject",
    "mind connect": "copy_shared_memory",
    "mind fragment": "keep_dream_fragment",
    "mind loop": "open_loop",
    "mind paradox": "open_paradox",
    "mind skill": "review_skill",
    "mind level": "set_relationship_level",
    "mind grant": "grant_consent",
    "mind allow": "allow_once",
}


def _name_proposal_action(proposal: Fields) -> None:
    """Format 1 held the command that accepting a proposal ran. Name the action instead."""
    if "command" in proposal:
        command = proposal.pop("command")
        proposal["action"] = _FORMAT_1_ACTIONS.get(command, command)


MIGRATIONS = [
    Migration(2, HISTORY, HISTORY, _split_history_summary),
    Migration(2, "review", "proposals", _name_proposal_action),
]


def find_migrations(from_format: int, area: str, table: str) -> list[Migration]:
    """The migrations that a table written in `from_format` needs, in order."""
    place = (area.partition("/")[0], table)
    return [each for each in MIGRATIONS if each.to_format > from_format and (each.area, each.table) == place]


def migrate_document(document: Any, from_format: int, area: str, table: str) -> Any:
    """Bring one raw JSON document up to `FORMAT` in place, and return it. A malformed one raises ValidationError."""
    for migration in find_migrations(from_format, area, table):
        try:
            migration.apply(document)
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise msgspec.ValidationError(f"a record does not fit format {from_format} ({error!r})") from None
    return document
