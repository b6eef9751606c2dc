"""The /mind panel."""

from ...companion import Companion
from ...pages import Row
from ...phrases import dotted
from ...text import counted, one_line
from ..declaring import Answer, command
from ..muse import panel


@command("mind")
def mind_panel(muse: Companion) -> Answer:
    """Show what is on the mind, and the quickest things to do with it."""
    mind = muse.mind()
    loops, waiting = mind.loops.list(), sum(each.status == "pending" for each in mind.proposals.own())
    tasks, unread = mind.tasks.list(), mind.letters.received(unread_only=True)
    rows = [
        *([Row([f"Read {counted(len(unread), 'letter')}"], "/mind letters")] if unread else []),
        *([Row([f"See {counted(len(tasks), 'task')}"], "/mind tasks")] if tasks else []),
        *(Row([f"Loop: {one_line(loop.content)}"], f"/muse show {loop.id}") for loop in loops[:3]),
        *(Row([f"Memory: {one_line(each.content)}"], f"/muse show {each.id}") for each in mind.memories.recent(3)),
        *([Row([f"Review {counted(waiting, 'proposal')}"], "/muse review")] if waiting else []),
        Row(["Remember something"], prompt="/mind remember "),
        Row(["Recall"], prompt="/mind recall "),
        Row(["Open a loop"], prompt="/mind loop "),
        Row(["Dream"], "/mind dream"),
        Row([f"Who {mind.name} is"], "/mind identity"),
    ]
    count = len(mind.memories)
    summary = dotted(
        counted(count, "memory", "memories"), counted(len(loops), "open loop"), tasks and counted(len(tasks), "task")
    )
    return panel.panel(
        f"Mind: {mind.name}",
        summary,
        rows,
        memories=count,
        loops_open=len(loops),
        tasks=len(tasks),
        unread=len(unread),
        proposals=waiting,
    )
