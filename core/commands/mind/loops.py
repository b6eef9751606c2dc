"""Commands and pages for loops and paradoxes."""

from collections.abc import Sequence

from ... import limits
from ...companion import Companion
from ...mind.identity.records import LOOP_STATUSES, Loop
from ...text.strings import one_line
from ...text.wording import dot_join, relative_day
from ...views.page import Fields, Page, Row, Rows, Span, Tone, section
from ..declaration import LIMIT, Answer, KindSpec, command, option, switch, text, word
from .memories import footprint_in_mind, listed, titled

_TONES: dict[str, Tone] = {"burning": "bad", "nagging": "warn"}


def _page(muse: Companion, loop: Loop) -> Page:
    mind, clock = muse.mind(), muse.clock
    names = {value: found[0] for value, found in mind.subjects.names(loop.linked_entity_ids).items()}
    names |= {each.id: each.content for each in filter(None, map(mind.memories.table.get, loop.linked_entity_ids))}
    ties = [Row([Span(tie, "dim"), one_line(name)], f"/muse show {tie}") for tie, name in names.items()]
    facts = [
        ("Status", Span(loop.status, _TONES.get(loop.status, "plain"))),
        ("Opened", relative_day(clock.day(loop.created), clock.today())),
        ("Closed", relative_day(clock.day(loop.resolved), clock.today()) if loop.resolved else ""),
    ]
    title, whole = titled(loop.content)
    paradox = loop.mode == "paradox"
    ending = section("Synthesis" if paradox else "Resolution", loop.resolution_note)
    return Page(
        title, [*whole, Fields(facts), *listed("Tied to", ties), *ending], dot_join(loop.id, paradox and "paradox")
    )


def _edit(muse: Companion, loop: Loop, changes: dict[str, list[str]]) -> Loop:
    loops, given = muse.mind().loops, {name: values[-1] for name, values in changes.items()}
    note = limits.text(given.get("note", loop.resolution_note), "note", required=False)
    if given.get("status", loop.status) != loop.status:
        loops.resolve(loop.id, note, given["status"])
    content = limits.text(given.get("content", given.get("text", loop.content)), "loop")
    return loops.table.update(loop, content=content, resolution_note=note)


LOOPS = KindSpec(Loop, _page, editable=("content", "text", "status", "note"), edit=_edit, dependents=footprint_in_mind)


def _rows(muse: Companion, loops: Sequence[Loop]) -> Rows:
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
    return Rows(rows, ("Id", "Status", "Loop", "Opened"), "No open loops. `mind loop TEXT` opens one.")


@command("mind loops", switch("closed", flag="all", help="Closed ones too"), LIMIT)
def list_loops(muse: Companion, closed: bool = False, limit: int | None = None) -> Answer:
    """List the open loops, hottest first."""
    loops = limits.first(muse.mind().loops.list(closed=closed), limit)
    return Answer(loops, page=lambda: Page("Loops", [_rows(muse, loops)]))


@command(
    "mind loop",
    text("content", "TEXT"),
    option("status", choices=LOOP_STATUSES[:3], help="How much it presses"),
    preview=True,
    example="mind loop Did I ever answer Kai about the flat?",
)
def open_loop(muse: Companion, content: str, status: str = "nagging") -> Answer:
    """Keep something unfinished in mind."""
    loop = muse.mind().loops.open(content, status)
    words = dot_join(loop.status, one_line(loop.content, 80))
    return Answer(loop, dot_join(f"Opened {loop.id}", words), preview=dot_join("Loop", words))


@command(
    "mind resolve",
    word("loop", "ID", completes=("loop",)),
    text("note", required=False),
    switch("abandon", help="Let it go unresolved"),
    preview=True,
)
def resolve(muse: Companion, loop: str, note: str = "", abandon: bool = False) -> Answer:
    """Close a loop. For a paradox, the note is its synthesis and becomes a memory."""
    closed = muse.mind().loops.resolve(loop, note, "abandoned" if abandon else "resolved")
    return Answer(closed, dot_join(closed.status.capitalize(), one_line(closed.content, 80)))


@command(
    "mind paradox",
    word("first", "CORE", completes=("core",)),
    word("second", "CORE", completes=("core",)),
    text("content", "TEXT", required=False),
    preview=True,
)
def paradox(muse: Companion, first: str, second: str, content: str = "") -> Answer:
    """Open a paradox between two identity cores."""
    mind = muse.mind()
    with muse.store.change("paradox"):
        loop = mind.loops.paradox(content, [mind.identity.core(each).id for each in (first, second)])
    words = dot_join("burning", one_line(loop.content, 80))
    return Answer(loop, dot_join(f"Opened {loop.id}", words), preview=dot_join("Paradox", words))
