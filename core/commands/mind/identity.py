"""Commands and pages for who a mind is: cores, vows, anchors, desires, feelings and state."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from ... import limits
from ...companion import Companion
from ...mind.identity.records import (
    DESIRE_INTENSITIES,
    DIRECTIONS,
    Anchor,
    Core,
    CoreEvidence,
    Desire,
    Feeling,
    State,
    Vow,
)
from ...store import Record
from ...store.table import R
from ...text.strings import one_line
from ...text.wording import dot_join, format_count, short_day
from ...views.page import Fields, Page, Paragraph, Row, Rows, Span
from ..declaration import Answer, KindSpec, command
from .memories import footprint_in_mind, forget_in_mind, listed, memory_row, titled

Changes = dict[str, list[str]]


def _day(muse: Companion, record: Record | CoreEvidence) -> str:
    at = record.created if isinstance(record, Record) else record.at
    return short_day(muse.clock.day(at), muse.clock.today())


def _core_page(muse: Companion, core: Core) -> Page:
    memories = muse.mind().memories.table

    def cited(evidence: Sequence[CoreEvidence]) -> list[Row]:
        found = [(each, memories.get(each.memory_id)) for each in reversed(evidence[-20:])]
        return [
            Row(
                [Span(_day(muse, each), "dim"), one_line(dot_join(each.text, memory and memory.content))],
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
    more = [*listed("For", cited(core.evidence)), *listed("Against", cited(core.challenges)), *listed("Before", past)]
    return Page(
        core.name, [Paragraph(core.content), Fields([("Weight", tally)]), *more], dot_join(core.id, core.category)
    )


def _edit_core(muse: Companion, core: Core, changes: Changes) -> Core:
    given = {name: values[-1] for name, values in changes.items()}
    category = limits.title(given.get("category", core.category), "category")
    reason = given.get("reason", "corrected by the user")
    return muse.mind().identity.evolve(core.id, given.get("content"), reason, name=given.get("name"), category=category)


def _handling(
    kind: type[R], facts: Callable[[Companion, R], Mapping[str, str]], **readers: Callable[[str], object]
) -> KindSpec[R]:
    """For a kind that is its label and a few facts, and whose fields are each edited alone by one of `readers`."""

    def page(muse: Companion, record: R) -> Page:
        title, whole = titled(record.label)
        return Page(
            title, [*whole, Fields([*facts(muse, record).items(), ("Kept", _day(muse, record))])], str(record.id)
        )

    def edit(muse: Companion, record: R, changes: Changes) -> R:
        values = {name: readers[name](given[-1]) for name, given in changes.items()}
        return muse.store.table(kind, muse.mind_name).update(record, **values)

    return KindSpec(kind, page, editable=tuple(readers), edit=edit, forget=forget_in_mind, dependents=footprint_in_mind)


def _called_up(muse: Companion, anchor: Anchor) -> str:
    memory = muse.mind().memories.table.get(anchor.triggers_memory_id)
    return dot_join(memory.id, one_line(memory.content)) if memory else ""


def _feeling_facts(muse: Companion, feeling: Feeling) -> dict[str, str]:
    name = muse.mind().subjects.names([feeling.entity]).get(feeling.entity, (feeling.entity,))[0]
    return {feeling.direction.capitalize(): name, "Intensity": f"{feeling.intensity:g}", "Context": feeling.context}


def _state_words(state: State | None) -> str:
    if state is None:
        return ""
    return dot_join(state.mood, state.energy is not None and f"energy {state.energy}", ", ".join(state.charges))


def _edit_state(muse: Companion, _: State, changes: Changes) -> State:
    energy: float | str | None = changes.get("energy", [None])[-1]
    with suppress(ValueError, TypeError):
        energy = float(energy or "")
    return muse.mind().feelings.set_state(changes.get("mood", [None])[-1], energy, changes.get("charges"))


_OPTIONAL = partial(limits.title, what="value", required=False)
CORES = KindSpec(
    Core,
    _core_page,
    editable=("name", "content", "category", "reason"),
    edit=_edit_core,
    forget=forget_in_mind,
    dependents=footprint_in_mind,
)
VOWS = _handling(
    Vow,
    lambda _, vow: {
        "To": vow.to_whom,
        "Renewed": format_count(vow.reinforcements, "time") if vow.reinforcements else "",
    },
    content=partial(limits.text, what="vow"),
    to_whom=_OPTIONAL,
)
ANCHORS = _handling(
    Anchor,
    lambda muse, anchor: {"Type": anchor.anchor_type, "Calls up": _called_up(muse, anchor)},
    content=partial(limits.title, what="anchor"),
)
DESIRES = _handling(
    Desire,
    lambda _, each: {
        "Intensity": each.intensity,
        "Category": each.category,
        "Returned": format_count(each.returns, "time"),
    },
    want=partial(limits.text, what="desire"),
    category=_OPTIONAL,
    intensity=partial(limits.choice, what="desire's intensity", allowed=DESIRE_INTENSITIES),
)
FEELINGS = _handling(
    Feeling,
    _feeling_facts,
    feeling=partial(limits.title, what="feeling"),
    direction=partial(limits.choice, what="direction", allowed=DIRECTIONS),
    context=_OPTIONAL,
)
STATES = KindSpec(
    State,
    lambda _, state: Page("State", [Paragraph(_state_words(state))], state.id),
    editable=("mood", "energy", "charges"),
    edit=_edit_state,
)


def _row(record: Record, aside: object) -> Row:
    return Row(
        [Span(str(record.id), "dim"), one_line(record.label), Span(dot_join(aside), "dim")], f"/muse show {record.id}"
    )


@command("mind identity", live=True)
def identity(muse: Companion) -> Answer:
    """Show who the mind is: its cores, vows, anchors, desires and feelings, and the memories that never fade."""
    mind = muse.mind()
    lasting = [each for each in mind.memories.all() if each.grip == "iron" or each.salience == "foundational"]
    state = mind.feelings.state()
    found: dict[str, Any] = {
        "cores": mind.identity.cores(),
        "vows": mind.identity.vows(),
        "anchors": mind.anchors.list(),
        "desires": mind.feelings.desires(),
        "feelings": mind.list_feelings(),
        "memories": mind.with_names(lasting),
    }

    def page() -> Page:
        feelings = [_row(each, f"{each.direction} {each.entity_name}") for each in found["feelings"][:10]]
        blocks = [
            *listed(
                "Cores", [_row(core, dot_join(f"{core.weight:g}", one_line(core.content))) for core in found["cores"]]
            ),
            *listed("Vows", [_row(vow, vow.to_whom and f"to {vow.to_whom}") for vow in found["vows"]]),
            *listed("Anchors", [_row(anchor, _called_up(muse, anchor)) for anchor in found["anchors"]]),
            *listed("Desires", [_row(desire, desire.intensity) for desire in found["desires"]]),
            *listed("Feelings", feelings),
            *listed("Never fading", [memory_row(muse, memory) for memory in found["memories"][-20:]]),
        ]
        nothing = Rows([], empty="Nothing yet. An agent writes these with its mind_identity and mind_vow tools.")
        return Page(f"Who {mind.name} is", blocks or [nothing], _state_words(state))

    return Answer(found | {"state": state}, page=page)
