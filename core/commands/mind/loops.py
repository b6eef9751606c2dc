"""Commands for loops and paradoxes."""

from ... import limits
from ...companion import Companion
from ...mind.identity.records import LOOP_STATUSES
from ...text.strings import one_line
from ...text.wording import dot_join
from ...views.mind.loops import loops_page
from ..declaration import LIMIT, Answer, command, option, switch, text, word


@command("mind loops", switch("closed", flag="all", help="Closed ones too"), LIMIT, remote=True)
def list_loops(muse: Companion, closed: bool = False, limit: int | None = None) -> Answer:
    """List the open loops, hottest first."""
    loops = limits.take_first(muse.mind().loops.list(closed=closed), limit)
    return Answer(loops, page=lambda: loops_page(muse, loops))


@command(
    "mind loop",
    text("content", "TEXT"),
    option("status", choices=LOOP_STATUSES[:3], help="How much it presses"),
    preview=True,
    remote=True,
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
    remote=True,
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
        loop = mind.loops.open_paradox(content, [mind.identity.core(each).id for each in (first, second)])
    words = dot_join("burning", one_line(loop.content, 80))
    return Answer(loop, dot_join(f"Opened {loop.id}", words), preview=dot_join("Paradox", words))
