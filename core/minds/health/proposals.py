"""Health: the review queue."""

from typing import Any

from ..mind import Mind


def report(mind: Mind) -> dict[str, Any]:
    """What waits, what was decided, and the threshold that this has led to."""
    return mind.proposals.stats()
