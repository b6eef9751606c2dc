"""Commands for memories."""

from typing import Any

from ... import limits
from ...companion import Companion
from ...mind.memory.filters import MemoryFilter
from ...mind.memory.texture import GRIPS, RESONANCES, STRENGTHS, TERRITORIES
from ...text.strings import one_line
from ...text.wording import dot_join
from ...views.mind.json_rows import recalled_rows
from ...views.mind.memories import (
    memories_page,
    recall_page,
)
from ..declaration import LIMIT, Answer, command, option, switch, text, word

MEMORY = word("memory", "ID", completes=("memory",))
ABOUT = option("about", "NAME", completes=("name",), help="The person or entity that it is about")
TERRITORY = option("territory", choices=TERRITORIES, help="Where it lies")


@command(
    "mind remember",
    text("content", "TEXT", stdin=True),
    ABOUT,
    option("at", "WHEN", help="When it happened"),
    option("context", help="The conversation or occasion"),
    option("tags", flag="tag", many=True, phrase=False, help="A tag; give it again for more"),
    TERRITORY,
    option("grip", choices=GRIPS, help="How firmly it is held; iron never fades"),
    option("charge", "WORD", many=True, help="A feeling that goes with it"),
    switch("whisper", help="A passing thought: it starts dormant and in the background"),
    preview=True,
    remote=True,
    example="mind remember Lin takes her tea without sugar",
)
def remember(muse: Companion, content: str, about: str | None = None, whisper: bool = False, **fields: Any) -> Answer:
    """Keep a memory.

    If it names exactly one person or entity that Muse knows, it is about them.
    """
    mind = muse.mind()
    if about is None:
        about = mind.subjects.guess_subject(content) or None
    memory = mind.observe(content, about=about, mode="whisper" if whisper else "observe", **fields)
    whom, words = memory.entity_name and f"about {one_line(memory.entity_name, 40)}", one_line(memory.content, 80)
    kept = f"Kept {memory.id}{' as a whisper' * whisper}"
    return Answer(memory, dot_join(kept, whom, words), preview=dot_join("Memory", whom, words))


@command("mind recall", text("words"), ABOUT, TERRITORY, LIMIT, live=False, remote=True, example="mind recall bicycles")
def recall(muse: Companion, words: str, about: str = "", territory: str | None = None, limit: int = 10) -> Answer:
    """Find the memories that best answer some words or a question."""
    mind = muse.mind()
    memory_filter = MemoryFilter(territory=territory, entities=mind.subjects.filter_values(about))
    found = mind.recall(
        words, memory_filter=memory_filter, limit=limits.check_number(limit, "the limit", 1, 10**9)
    ).results
    return Answer(recalled_rows(mind, found), page=lambda: recall_page(muse, words, [each.memory for each in found]))


@command("mind memories", ABOUT, TERRITORY, LIMIT, remote=True)
def list_memories(muse: Companion, about: str = "", territory: str | None = None, limit: int | None = None) -> Answer:
    """List memories, newest first."""
    mind = muse.mind()
    found = mind.with_names(
        limits.take_first(
            mind.query(MemoryFilter(territory=territory, entities=mind.subjects.filter_values(about))), limit
        )
    )
    return Answer(found, page=lambda: memories_page(muse, found))


@command("mind process", MEMORY, text("note", required=False), preview=True)
def process(muse: Companion, memory: str, note: str = "") -> Answer:
    """Return to a memory on purpose. That undoes its fading, and three returns advance its phase."""
    found = muse.mind().engage(memory, note)
    return Answer(found, dot_join(f"Returned to {found.id}", found.phase, one_line(found.content, 80)))


@command("mind about", MEMORY, text("name", completes=("name",)), preview=True)
def set_about(muse: Companion, memory: str, name: str) -> Answer:
    """Say which person or entity a memory is about."""
    found = muse.mind().edit(memory, about=name, reason="entity linked")
    return Answer(found, f"{found.id} is about {one_line(found.entity_name, 60)}")


@command(
    "mind link",
    word("source", "ID", completes=("memory",)),
    word("target", "ID", completes=("memory",)),
    option("resonance_type", "TYPE", flag="type", choices=RESONANCES, help="What joins them"),
    option("strength", choices=STRENGTHS, help="How closely"),
    preview=True,
)
def link(muse: Companion, source: str, target: str, **details: Any) -> Answer:
    """Link two memories, both ways."""
    made = muse.mind().links.create(source, target, **details)
    return Answer(made, dot_join(f"{made.source_id} ↔ {made.target_id}", made.resonance_type, made.strength))


@command("mind merge", MEMORY, word("into", "INTO", completes=("memory",)), preview=True)
def merge(muse: Companion, memory: str, into: str) -> Answer:
    """Make one memory of two. The first stays readable as a version of the second."""
    from ...mind.memory import maintenance

    mind = muse.mind()
    with muse.store.change("merge"):
        going = mind.memories.get(memory)
        (kept,) = mind.with_names(maintenance.merge(mind, [[mind.memories.get(into), going]]))
    return Answer(kept, dot_join(f"{going.id} into {kept.id}", one_line(kept.content, 80)))
