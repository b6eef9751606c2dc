"""Pages for memories, their versions, notes and links."""

from collections.abc import Sequence

from ...mind.memory.records import Engagement, Link, Memory, Version
from ...services import Services
from ...store import Record
from ...text.strings import one_line
from ...text.wording import dot_join, format_count, format_instant, short_day
from ..page import Fields, Page, Row, Rows, Span, rows_section, split_title


def memory_row(muse: Services, memory: Memory, aside: str | None = None) -> Row:
    """One memory in a listing. It ends with whom it is about and any unusual grip, or with `aside`."""
    day = short_day(muse.clock.day(memory.at), muse.clock.today())
    words = Span(one_line(memory.content, 300), "dim" if memory.vividness in ("fragmentary", "faded") else "plain")
    aside = dot_join(memory.entity_name, memory.grip != "present" and memory.grip) if aside is None else aside
    show = f"/muse show {memory.id}" + (f" --mind {memory.mind}" if memory.mind not in ("", muse.mind_name) else "")
    return Row([Span(memory.id, "dim"), Span(day, "dim"), words, Span(aside, "dim")], show)


def memory_page(muse: Services, memory: Memory) -> Page:
    """A memory with its texture, links, loops, notes and earlier versions."""
    found, now = muse.mind(memory.mind).detail(memory.id), muse.clock.now()
    memory = found.memory
    facts = [
        ("When", format_instant(memory.at, now)),
        ("Superseded by", memory.superseded_by),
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
    notes = [_dated_row(muse, each, each.note) for each in found.notes if each.note]
    versions = [_dated_row(muse, each, each.content) for each in reversed(found.versions)]
    title, overflow = split_title(memory.content)
    more = [
        *rows_section("Links", links),
        *rows_section("Loops", loops),
        *rows_section("Notes", notes),
        *rows_section("Before", versions),
    ]
    subtitle = dot_join(memory.id, memory.territory, memory.mode != "observe" and memory.mode)
    return Page(title, [*overflow, Fields(facts), *more], subtitle)


def _dated_row(muse: Services, record: Record, words: str) -> Row:
    day = short_day(muse.clock.day(record.created), muse.clock.today())
    return Row([Span(day, "dim"), one_line(words)], f"/muse show {record.id}")


def version_page(muse: Services, version: Version) -> Page:
    """An earlier version of a memory."""
    facts = [
        ("Replaced", dot_join(format_instant(version.created, muse.clock.now()), version.reason)),
        ("Texture", dot_join(f"{version.grip} grip", version.vividness, version.salience, version.territory)),
        ("Charge", ", ".join(version.charge)),
        ("Tags", ", ".join(version.tags)),
    ]
    title, overflow = split_title(version.content)
    return Page(title, [*overflow, Fields(facts)], dot_join(version.id, f"what {version.memory_id} was"))


def engagement_page(muse: Services, note: Engagement) -> Page:
    """The note left on a return to a memory."""
    title, overflow = split_title(note.note)
    return Page(
        title,
        [*overflow, Fields([("When", format_instant(note.created, muse.clock.now()))])],
        dot_join(note.id, note.memory_id),
    )


def link_page(muse: Services, link: Link) -> Page:
    """A link and the two memories that it joins."""
    mind = muse.mind()
    ends = mind.with_names(filter(None, map(mind.memories.table.get, (link.source_id, link.target_id))))
    title = f"{link.source_id} {'↔' if link.bidirectional else '→'} {link.target_id}"
    rows = Rows([memory_row(muse, memory) for memory in ends])
    return Page(title, [rows], dot_join(link.id, link.resonance_type, link.strength))


def recall_page(muse: Services, words: str, found: Sequence[Memory]) -> Page:
    """The memories that `words` recalled, the best first."""
    table = Rows([memory_row(muse, each) for each in found], empty="No memory fits. `mind remember TEXT` keeps one.")
    return Page(f"Recall: {one_line(words, 60)}", [table])


def memories_page(muse: Services, found: Sequence[Memory]) -> Page:
    """A list of memories."""
    empty = "No memories. `mind remember TEXT` keeps one."
    return Page("Memories", [Rows([memory_row(muse, each) for each in found], empty=empty)])
