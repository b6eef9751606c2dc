"""Health: memories that nothing leads to."""

from typing import Any

from ..mind import Mind
from ..subconscious import glimpse, orphans


def report(mind: Mind) -> dict[str, Any]:
    """How many there are, their share of all memories, and the oldest."""
    alone = orphans(mind)
    share = round(len(alone) / (len(mind.memories) or 1), 2)
    return {"count": len(alone), "share": share, "oldest": list(map(glimpse, alone[:5]))}
