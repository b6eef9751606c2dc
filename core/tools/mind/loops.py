"""The tool for loops and paradoxes."""

from typing import Annotated, Literal

from ...companion import Companion
from ...mind.identity.records import LoopMode, LoopStatus
from ..declaration import Result, Tool
from .arguments import Strings

LinkedIds = Annotated[Strings, "Ids or names of identity cores, entities, people or memories"]

LOOP = Tool(
    "mind_loop",
    "What is unfinished. A paradox joins two identity cores, starts burning, and is resolved by a synthesis.",
    "mind",
    aliases={
        "loop_id": "id",
        "synthesis": "resolution_note",
        "note": "resolution_note",
        "core_ids": "linked_entity_ids",
    },
)


@LOOP.action("open")
def open_loop(
    muse: Companion,
    content: str,
    status: Literal["burning", "nagging", "background"] = "nagging",
    mode: LoopMode = "standard",
    linked_entity_ids: LinkedIds = (),
) -> Result:
    """Open a loop."""
    if mode == "paradox":
        return open_paradox(muse, linked_entity_ids, content)
    mind = muse.mind()
    with muse.store.change("loop"):
        return Result(mind.loops.open(content, status, mind.resolve_ties(linked_entity_ids)))


@LOOP.action("paradox")
def open_paradox(muse: Companion, linked_entity_ids: LinkedIds, content: str = "") -> Result:
    """Open a paradox."""
    mind = muse.mind()
    with muse.store.change("paradox"):
        return Result(mind.loops.open_paradox(content, mind.resolve_ties(linked_entity_ids)))


@LOOP.action("list", "reads", "the open ones, unless a status is given")
def list_loops(muse: Companion, status: LoopStatus | None = None, mode: LoopMode | None = None) -> Result:
    """List loops, hottest first."""
    return Result([loop for loop in muse.mind().loops.list(status) if mode in (None, loop.mode)])


@LOOP.action("resolve", hint="or move it to another status")
def resolve_loop(muse: Companion, id: str, resolution_note: str = "", status: LoopStatus = "resolved") -> Result:
    """Close a loop."""
    return Result(muse.mind().loops.resolve(id, resolution_note, status))
