"""Commands and pages for memories."""

from collections.abc import Sequence
from typing import Any

from ... import limits
from ...companion import Companion
from ...mind.memory.filters import MemoryFilter
from ...mind.memory.records import Engagement, Link, Memory, Version
from ...mind.memory.texture import GRIPS, RESONANCES, STRENGTHS, TERRITORIES
from ...store import Record, Selection
from ...text.strings import one_line
from ...text.wording import dot_join, format_count, format_instant, short_day
from ...views.mind_json import recalled_rows
from ...views.page import Block, Fields, Heading, Page, Paragraph, Row, Rows, Span
from ..declaration import LIMIT, Answer, KindSpec, command, option, text, word

MEMORY = word("memory", "ID", completes=("memory",))
ABOUT = option("about", "NAME", completes=("name",), help="The person or entity that it is about")
TERRITORY = option("territory", choices=TERRITORIES, help="Where it lies")
_TITLE_CHARS = 80


def forget_in_mind(muse: Companion, record: Record) -> None:
    """The `forget` of any of a mind's records."""
    from ...mind.forgetting import forget

    forget(muse.mind(), record)


def footprint_in_mind(muse: Companion, record: Record) -> Sequence[Selection]:
    """The `footprint` of any of a mind's records."""
    from ...mind.forgetting import select_record_for_purge

    return select_record_for_purge(muse.mind(), record)


def listed(heading: str, rows: Sequence[Row]) -> list[Block]:
    """A heading and its rows, or nothing where there are none."""
    return [Heading(heading), Rows(rows)] if rows else []


def titled(words: str) -> tuple[str, list[Block]]:
    """The title for a record's words, and the words whole where the title cannot hold them."""
    title = one_line(words, _TITLE_CHARS)
    return title, [] if title == words else [Paragraph(words)]


def memory_row(muse: Companion, memory: Memory, aside: str | None = None) -> Row:
    """One memory in a listing. It ends with whom it is about and any unusual grip, or with `aside`."""
    day = short_day(muse.clock.day(memory.at), muse.clock.today())
    words = Span(one_line(memory.content, 300), "dim" if memory.vividness in ("fragmentary", "faded") else "plain")
    aside = dot_join(memory.entity_name, memory.grip != "present" and memory.grip) if aside is None else aside
    show = f"/muse show {memory.id}" + (f" --mind {memory.mind}" if memory.mind not in ("", muse.mind_name) else "")
    return Row([Span(memory.id, "dim"), Span(day, "dim"), words, Span(aside, "dim")], show)


def _page(muse: Companion, memory: Memory) -> Page:
    found, now = muse.mind(memory.mind).detail(memory.id), muse.clock.now()
    memory = found.memory
    facts = [
        ("When", format_instant(memory.at, now)),
        ("About", memory.entity_name),
        ("Context", memory.context),
        ("Texture", Span(dot_join(f"{memory.grip} grip", memory.vividness, memory.salience), "accent")),
        ("Phase", dot_join(memory.phase, memory.engagements and format_count(memory.engagements, "engagement"))),
        ("Novelty", f"{memory.novelty:g}, from dreams" if memory.novelty else ""),
        ("Charge", ", ".join(memory.charge)),
        ("Felt in", memory.somatic),
        ("Tags", ", ".join(memory.tags)),
        ("Anchors", ", ".join(anchor.content for anchor in found.anchors)),
    ]
    links = [
        memory_row(muse, each.memory, dot_join(each.link.resonance_type, each.link.strength)) for each in found.links
    ]
    loops = [Row([Span(loop.status, "dim"), one_line(loop.content)], f"/muse show {loop.id}") for loop in found.loops]
    notes = [_dated(muse, each, each.note) for each in found.notes if each.note]
    versions = [_dated(muse, each, each.content) for each in reversed(found.versions)]
    title, whole = titled(memory.content)
    more = [*listed("Links", links), *listed("Loops", loops), *listed("Notes", notes), *listed("Before", versions)]
    subtitle = dot_join(memory.id, memory.territory, memory.mode != "observe" and memory.mode)
    return Page(title, [*whole, Fields(facts), *more], subtitle)


def _dated(muse: Companion, record: Record, words: str) -> Row:
    day = short_day(muse.clock.day(record.created), muse.clock.today())
    return Row([Span(day, "dim"), one_line(words)], f"/muse show {record.id}")


def _edit(muse: Companion, memory: Memory, changes: dict[str, list[str]]) -> Memory:
    renamed = {"text": "content", "entity": "about", "tag": "tags"}
    given = {renamed.get(name, name): values for name, values in changes.items()}
    fields: dict[str, Any] = {name: each if name in ("tags", "charge") else each[-1] for name, each in given.items()}
    return muse.mind(memory.mind).edit(memory.id, **fields)


MEMORIES = KindSpec(
    Memory,
    _page,
    with_derived=lambda muse, memory: muse.mind(memory.mind).with_names([memory])[0],
    editable=(
        *("content", "text", "at", "context", "about", "entity", "tag", "tags"),
        *("territory", "salience", "vividness", "grip", "charge", "somatic", "phase"),
    ),
    edit=_edit,
    forget=forget_in_mind,
    dependents=footprint_in_mind,
)


def _version_page(muse: Companion, version: Version) -> Page:
    facts = [
        ("Replaced", dot_join(format_instant(version.created, muse.clock.now()), version.reason)),
        ("Texture", dot_join(f"{version.grip} grip", version.vividness, version.salience, version.territory)),
        ("Charge", ", ".join(version.charge)),
        ("Tags", ", ".join(version.tags)),
    ]
    title, whole = titled(version.content)
    return Page(title, [*whole, Fields(facts)], dot_join(version.id, f"what {version.memory_id} was"))


def _note_page(muse: Companion, note: Engagement) -> Page:
    title, whole = titled(note.note)
    return Page(
        title,
        [*whole, Fields([("When", format_instant(note.created, muse.clock.now()))])],
        dot_join(note.id, note.memory_id),
    )


def _edit_note(muse: Companion, note: Engagement, changes: dict[str, list[str]]) -> Engagement:
    words = limits.text(changes["note"][-1], "note", required=False)
    return muse.store.table(Engagement, muse.mind_name).update(note, note=words)


def _link_page(muse: Companion, link: Link) -> Page:
    mind = muse.mind()
    ends = mind.with_names(filter(None, map(mind.memories.table.get, (link.source_id, link.target_id))))
    title = f"{link.source_id} {'↔' if link.bidirectional else '→'} {link.target_id}"
    rows = Rows([memory_row(muse, memory) for memory in ends])
    return Page(title, [rows], dot_join(link.id, link.resonance_type, link.strength))


def _edit_link(muse: Companion, link: Link, changes: dict[str, list[str]]) -> Link:
    return muse.mind().links.table.update(
        link,
        resonance_type=limits.choice(changes.get("type", [link.resonance_type])[-1], "resonance type", RESONANCES),
        strength=limits.choice(changes.get("strength", [link.strength])[-1], "link strength", STRENGTHS),
    )


VERSIONS = KindSpec(Version, _version_page)
NOTES = KindSpec(Engagement, _note_page, editable=("note",), edit=_edit_note)
LINKS = KindSpec(Link, _link_page, editable=("type", "strength"), edit=_edit_link)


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
    preview=True,
    example="mind remember Lin takes her tea without sugar",
)
def remember(muse: Companion, content: str, about: str | None = None, **fields: Any) -> Answer:
    """Keep a memory.

    If it names exactly one person or entity that Muse knows, it is about them.
    """
    mind = muse.mind()
    if about is None:
        about = named[0] if len(named := mind.subjects.named_in(content)) == 1 else ""
    memory = mind.observe(content, about=about, **fields)
    whom, words = memory.entity_name and f"about {one_line(memory.entity_name, 40)}", one_line(memory.content, 80)
    return Answer(memory, dot_join(f"Kept {memory.id}", whom, words), preview=dot_join("Memory", whom, words))


@command("mind recall", text("words"), ABOUT, TERRITORY, LIMIT, live=False, example="mind recall bicycles")
def recall(muse: Companion, words: str, about: str = "", territory: str | None = None, limit: int = 10) -> Answer:
    """Find the memories that best answer some words or a question."""
    mind = muse.mind()
    sieve = MemoryFilter(territory=territory, entities=mind.subjects.matching(about))
    found = mind.recall(words, sieve=sieve, limit=limits.number(limit, "the limit", 1, 10**9)).results
    rows = [memory_row(muse, each.memory) for each in found]
    table = Rows(rows, empty="No memory fits. `mind remember TEXT` keeps one.")
    return Answer(recalled_rows(mind, found), page=lambda: Page(f"Recall: {one_line(words, 60)}", [table]))


@command("mind memories", ABOUT, TERRITORY, LIMIT)
def list_memories(muse: Companion, about: str = "", territory: str | None = None, limit: int | None = None) -> Answer:
    """List memories, newest first."""
    mind = muse.mind()
    found = mind.with_names(
        limits.first(mind.query(MemoryFilter(territory=territory, entities=mind.subjects.matching(about))), limit)
    )
    empty = "No memories. `mind remember TEXT` keeps one."
    return Answer(found, page=lambda: Page("Memories", [Rows([memory_row(muse, each) for each in found], empty=empty)]))


@command("mind process", MEMORY, text("note", required=False), preview=True)
def process(muse: Companion, memory: str, note: str = "") -> Answer:
    """Return to a memory on purpose. That undoes its fading, and three returns advance its phase."""
    found = muse.mind().engage(memory, note)
    return Answer(found, dot_join(f"Returned to {found.id}", found.phase, one_line(found.content, 80)))


@command("mind about", MEMORY, text("name", completes=("name",)), preview=True)
def set_about(muse: Companion, memory: str, name: str, more: Sequence[str] = ()) -> Answer:
    """Say which person or entity a memory is about."""
    mind = muse.mind()
    with muse.store.change("edit"):
        # A proposal files several. One that was given an entity while it waited keeps that.
        for other in map(mind.memories.table.get, more):
            if other and not other.entity:
                mind.edit(other.id, about=name, reason="entity linked")
        found = mind.edit(memory, about=name, reason="entity linked")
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
