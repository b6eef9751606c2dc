"""The tool for links between memories."""

from collections.abc import Sequence
from typing import Annotated

from ...companion import Companion
from ...mind.memory.links import LinkedMemory
from ...mind.memory.texture import Resonance, Strength
from ...mind.service import Mind
from ...views.mind.json_rows import memory_json
from ..declaration import Result, Tool
from ..schema import Between
from .arguments import METADATA_FIELDS

Depth = Annotated[int, Between(1, 50)]

LINK = Tool("mind_link", "Links between memories.", "mind", aliases={"source_id": "id", "observation_id": "id"})


@LINK.action("create")
def create_link(
    muse: Companion,
    source_id: str,
    target_id: str,
    resonance_type: Resonance = "semantic",
    strength: Strength = "present",
    bidirectional: bool = True,
) -> Result:
    """Link two memories."""
    link = muse.mind().links.create(source_id, target_id, resonance_type, strength, bidirectional=bidirectional)
    return Result(link, f"Linked as {link.id}.")


@LINK.action("trace", "reads", "every memory within `depth` links")
def trace(muse: Companion, id: str, depth: Depth = 2) -> Result:
    """Walk outward along all links."""
    mind = muse.mind()
    return _walk_result(mind, mind.links.trace(mind.memories.get(id), depth))


@LINK.action("chain", "reads", "one path, by the strongest link at each step")
def chain(muse: Companion, id: str, depth: Depth = 5) -> Result:
    """Walk along the strongest links."""
    mind = muse.mind()
    return _walk_result(mind, mind.links.chain(mind.memories.get(id), depth))


def _walk_result(mind: Mind, steps: Sequence[LinkedMemory]) -> Result:
    return Result(
        [
            memory_json(
                mind,
                memory,
                depth=step.depth,
                reached_from=step.link.other(memory.id),
                link_id=step.link.id,
                resonance_type=step.link.resonance_type,
                strength=step.link.strength,
            )
            for step, memory in zip(steps, mind.with_names(step.memory for step in steps), strict=True)
        ],
        omit_from_text=METADATA_FIELDS,
    )
