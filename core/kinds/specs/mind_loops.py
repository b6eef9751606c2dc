"""Kind specs for loops and paradoxes."""

from ... import limits
from ...mind.identity.records import Loop
from ...services import Services
from ...views.mind.loops import loop_page
from ..mind_removal import select_mind_dependents
from ..spec import KindSpec


def _edit(muse: Services, loop: Loop, changes: dict[str, list[str]]) -> Loop:
    loops, given = muse.mind().loops, {name: values[-1] for name, values in changes.items()}
    note = limits.check_text(given.get("note", loop.resolution_note), "note", required=False)
    if given.get("status", loop.status) != loop.status:
        loops.resolve(loop.id, note, given["status"])
    content = limits.check_text(given.get("content", given.get("text", loop.content)), "loop")
    return loops.table.update(loop, content=content, resolution_note=note)


LOOPS = KindSpec(
    Loop, loop_page, editable=("content", "text", "status", "note"), edit=_edit, dependents=select_mind_dependents
)
