"""Kind specs for memories, their versions, notes and links."""

from typing import Any

from ... import limits
from ...mind.memory.records import Engagement, Link, Memory, Version
from ...mind.memory.texture import RESONANCES, STRENGTHS
from ...services import Services
from ...views.mind.memories import (
    engagement_page,
    link_page,
    memory_page,
    version_page,
)
from ..mind_removal import forget_mind_record, select_mind_dependents
from ..spec import KindSpec


def _edit(muse: Services, memory: Memory, changes: dict[str, list[str]]) -> Memory:
    renamed = {"text": "content", "entity": "about", "tag": "tags"}
    given = {renamed.get(name, name): values for name, values in changes.items()}
    fields: dict[str, Any] = {name: each if name in ("tags", "charge") else each[-1] for name, each in given.items()}
    return muse.mind(memory.mind).edit(memory.id, **fields)


MEMORIES = KindSpec(
    Memory,
    memory_page,
    with_derived=lambda muse, memory: muse.mind(memory.mind).with_names([memory])[0],
    editable=(
        *("content", "text", "at", "context", "about", "entity", "tag", "tags"),
        *("territory", "salience", "vividness", "grip", "charge", "somatic", "phase"),
    ),
    edit=_edit,
    forget=forget_mind_record,
    dependents=select_mind_dependents,
)


def _edit_note(muse: Services, note: Engagement, changes: dict[str, list[str]]) -> Engagement:
    words = limits.check_text(changes["note"][-1], "note", required=False)
    return muse.store.table(Engagement, muse.mind_name).update(note, note=words)


def _edit_link(muse: Services, link: Link, changes: dict[str, list[str]]) -> Link:
    return muse.mind().links.table.update(
        link,
        resonance_type=limits.check_choice(
            changes.get("type", [link.resonance_type])[-1], "resonance type", RESONANCES
        ),
        strength=limits.check_choice(changes.get("strength", [link.strength])[-1], "link strength", STRENGTHS),
    )


VERSIONS = KindSpec(Version, version_page)
NOTES = KindSpec(Engagement, engagement_page, editable=("note",), edit=_edit_note)
LINKS = KindSpec(Link, link_page, editable=("type", "strength"), edit=_edit_link)
