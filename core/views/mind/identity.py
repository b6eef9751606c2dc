"""Pages for a mind's identity: cores, vows, anchors, desires, feelings and state."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...mind.identity.records import (
    Anchor,
    Core,
    CoreEvidence,
    Desire,
    Feeling,
    State,
    Vow,
)
from ...services import Services
from ...store import Record
from ...text.strings import one_line
from ...text.wording import dot_join, format_count, short_day
from ..page import Fields, Page, Paragraph, Row, Rows, Span, rows_section, split_title
from .memories import memory_row


def _format_day(muse: Services, record: Record | CoreEvidence) -> str:
    at = record.created if isinstance(record, Record) else record.at
    return short_day(muse.clock.day(at), muse.clock.today())


def core_page(muse: Services, core: Core) -> Page:
    """A core with its evidence, challenges and earlier wordings."""
    memories = muse.mind().memories.table

    def cited(evidence: Sequence[CoreEvidence]) -> list[Row]:
        found = [(each, memories.get(each.memory_id)) for each in reversed(evidence[-20:])]
        return [
            Row(
                [Span(_format_day(muse, each), "dim"), one_line(dot_join(each.text, memory and memory.content))],
                f"/muse show {memory.id}" if memory else "",
            )
            for each, memory in found
            if each.text or memory
        ]

    past = [
        Row(
            [
                Span(short_day(muse.clock.day(each.at), muse.clock.today()), "dim"),
                each.content,
                Span(each.reason, "dim"),
            ]
        )
        for each in reversed(core.history)
    ]
    tally = dot_join(f"{core.weight:g}", f"{len(core.evidence)} for", f"{len(core.challenges)} against")
    more = [
        *rows_section("For", cited(core.evidence)),
        *rows_section("Against", cited(core.challenges)),
        *rows_section("Before", past),
    ]
    return Page(
        core.name, [Paragraph(core.content), Fields([("Weight", tally)]), *more], dot_join(core.id, core.category)
    )


def _facts_page(muse: Services, record: Record, facts: Mapping[str, str]) -> Page:
    title, overflow = split_title(record.label)
    return Page(title, [*overflow, Fields([*facts.items(), ("Kept", _format_day(muse, record))])], str(record.id))


def vow_page(muse: Services, vow: Vow) -> Page:
    """A vow, and to whom it was made."""
    renewed = format_count(vow.reinforcements, "time") if vow.reinforcements else ""
    return _facts_page(muse, vow, {"To": vow.to_whom, "Renewed": renewed})


def anchor_page(muse: Services, anchor: Anchor) -> Page:
    """An anchor, and the memory that it calls up."""
    return _facts_page(muse, anchor, {"Type": anchor.anchor_type, "Calls up": _format_anchored_memory(muse, anchor)})


def desire_page(muse: Services, desire: Desire) -> Page:
    """A desire, and how often it has returned."""
    returned = format_count(desire.returns, "time")
    return _facts_page(muse, desire, {"Intensity": desire.intensity, "Category": desire.category, "Returned": returned})


def state_page(_: Services, state: State) -> Page:
    """Mood, energy and charges."""
    return Page("State", [Paragraph(_format_state(state))], state.id)


def _format_anchored_memory(muse: Services, anchor: Anchor) -> str:
    memory = muse.mind().memories.table.get(anchor.triggers_memory_id)
    return dot_join(memory.id, one_line(memory.content)) if memory else ""


def feeling_page(muse: Services, feeling: Feeling) -> Page:
    """A feeling, and whom it concerns."""
    name = muse.mind().subjects.names([feeling.entity]).get(feeling.entity, (feeling.entity,))[0]
    facts = {feeling.direction.capitalize(): name, "Intensity": f"{feeling.intensity:g}", "Context": feeling.context}
    return _facts_page(muse, feeling, facts)


def _format_state(state: State | None) -> str:
    if state is None:
        return ""
    return dot_join(state.mood, state.energy is not None and f"energy {state.energy}", ", ".join(state.charges))


def _record_row(record: Record, aside: object) -> Row:
    return Row(
        [Span(str(record.id), "dim"), one_line(record.label), Span(dot_join(aside), "dim")], f"/muse show {record.id}"
    )


def identity_page(muse: Services, found: Mapping[str, Any], state: State | None) -> Page:
    """Who the mind is. `found` has its cores, vows, anchors, desires, feelings and lasting memories."""
    feelings = [_record_row(each, f"{each.direction} {each.entity_name}") for each in found["feelings"][:10]]
    blocks = [
        *rows_section(
            "Cores",
            [_record_row(core, dot_join(f"{core.weight:g}", one_line(core.content))) for core in found["cores"]],
        ),
        *rows_section("Vows", [_record_row(vow, vow.to_whom and f"to {vow.to_whom}") for vow in found["vows"]]),
        *rows_section(
            "Anchors", [_record_row(anchor, _format_anchored_memory(muse, anchor)) for anchor in found["anchors"]]
        ),
        *rows_section("Desires", [_record_row(desire, desire.intensity) for desire in found["desires"]]),
        *rows_section("Feelings", feelings),
        *rows_section("Never fading", [memory_row(muse, memory) for memory in found["memories"][-20:]]),
    ]
    nothing = Rows([], empty="Nothing yet. An agent writes these with its mind_identity and mind_vow tools.")
    return Page(f"Who {muse.mind_name} is", blocks or [nothing], _format_state(state))
