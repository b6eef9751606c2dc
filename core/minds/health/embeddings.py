"""Health: recall by meaning."""

from typing import Any

from ..mind import Mind


def report(mind: Mind) -> dict[str, Any]:
    """Whether it is on, and how many memories have a vector."""
    return mind.muse.search.embeddings_status(mind.name)
