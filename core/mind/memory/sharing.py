"""Copying a memory from another mind, which is the only way that one passes between minds."""

from ...errors import MuseError
from ..service import Mind
from .records import ME, Memory


def is_shareable(memory: Memory) -> bool:
    """Whether another mind may be shown `memory`: craft or philosophy, not about the user, and not itself a copy."""
    return memory.territory in ("craft", "philosophy") and memory.entity != ME and not memory.drawn_from


def foreign_id(mind: str, record_id: str) -> str:
    """How one mind names a record of another."""
    return f"mind/{mind}/{record_id}"


def copy_shared_memory(mind: Mind, own: str, other_mind: str, theirs: str) -> Memory:
    """Copy only the words and territory of another mind's memory, and link the copy to one of this mind's."""
    with mind.store.change("connect"):
        original = mind.open_mind(other_mind).memories.table.get(f"memory-{theirs.removeprefix('#')}")
        if original is None or not is_shareable(original):
            raise MuseError(f"{other_mind} no longer shares that memory. Reject the proposal.")
        kept = mind.memories.observe(
            original.content,
            territory=original.territory,
            context=f"from {other_mind}",
            drawn_from=[foreign_id(other_mind, original.id)],
        )
        mind.links.create(kept.id, own)
        return mind.with_names([kept])[0]
