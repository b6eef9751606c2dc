"""Pages for loops and paradoxes."""

from collections.abc import Sequence

from ...mind.identity.records import Loop
from ...services import Services
from ...text.strings import one_line
from ...text.wording import Tone, dot_join, relative_day
from ..page import Fields, Page, Row, Rows, Span, rows_section, section, split_title

_TONES: dict[str, Tone] = {"burning": "bad", "nagging": "warn"}


def loop_page(muse: Services, loop: Loop) -> Page:
    """A loop, what it is tied to, and how it ended."""
    mind, clock = muse.mind(), muse.clock
    names = {value: found[0] for value, found in mind.subjects.names(loop.linked_entity_ids).items()}
    names |= {each.id: each.content for each in filter(None, map(mind.memories.table.get, loop.linked_entity_ids))}
    ties = [Row([Span(tie, "dim"), one_line(name)], f"/muse show {tie}") for tie, name in names.items()]
    facts = [
        ("Status", Span(loop.status, _TONES.get(loop.status, "plain"))),
        ("Opened", relative_day(clock.day(loop.created), clock.today())),
        ("Closed", relative_day(clock.day(loop.resolved), clock.today()) if loop.resolved else ""),
    ]
    title, overflow = split_title(loop.content)
    paradox = loop.mode == "paradox"
    ending = section("Synthesis" if paradox else "Resolution", loop.resolution_note)
    return Page(
        title,
        [*overflow, Fields(facts), *rows_section("Tied to", ties), *ending],
        dot_join(loop.id, paradox and "paradox"),
    )


def loops_page(muse: Services, loops: Sequence[Loop]) -> Page:
    """A table of loops."""
    clock = muse.clock
    rows = [
        Row(
            [
                Span(loop.id, "dim"),
                Span(loop.status, _TONES.get(loop.status, "dim")),
                one_line(loop.content, 300),
                Span(
                    dot_join(
                        loop.mode == "paradox" and "paradox", relative_day(clock.day(loop.created), clock.today())
                    ),
                    "dim",
                ),
            ],
            f"/muse show {loop.id}",
        )
        for loop in loops
    ]
    table = Rows(rows, ("Id", "Status", "Loop", "Opened"), "No open loops. `mind loop TEXT` opens one.")
    return Page("Loops", [table])
