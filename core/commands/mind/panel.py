"""The /mind panel."""

from ...companion import Companion
from ...text.strings import one_line
from ...text.wording import dot_join, format_count
from ...views.page import Row
from ..declaration import Answer, command
from ..muse import panel


@command("mind")
def mind_panel(muse: Companion) -> Answer:
    """Show what is on the mind, and the quickest things to do with it."""
    mind = muse.mind()
    loops, waiting = mind.loops.list(), sum(each.status == "pending" for each in mind.proposals.own())
    tasks, unread = mind.tasks.list(), mind.letters.received(unread_only=True)
    rows = [
        *([Row([f"Read {format_count(len(unread), 'letter')}"], "/mind letters")] if unread else []),
        *([Row([f"See {format_count(len(tasks), 'task')}"], "/mind tasks")] if tasks else []),
        *(Row([f"Loop: {one_line(loop.content)}"], f"/muse show {loop.id}") for loop in loops[:3]),
        *(Row([f"Memory: {one_line(each.content)}"], f"/muse show {each.id}") for each in mind.memories.recent(3)),
        *([Row([f"Review {format_count(waiting, 'proposal')}"], "/muse review")] if waiting else []),
        Row(["Remember something"], prompt="/mind remember "),
        Row(["Recall"], prompt="/mind recall "),
        Row(["Open a loop"], prompt="/mind loop "),
        Row(["Dream"], "/mind dream"),
        Row([f"Who {mind.name} is"], "/mind identity"),
    ]
    count = len(mind.memories)
    summary = dot_join(
        format_count(count, "memory", "memories"),
        format_count(len(loops), "open loop"),
        tasks and format_count(len(tasks), "task"),
    )
    return panel.panel_answer(
        f"Mind: {mind.name}",
        summary,
        rows,
        memories=count,
        loops_open=len(loops),
        tasks=len(tasks),
        unread=len(unread),
        proposals=waiting,
    )
