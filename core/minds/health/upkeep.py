"""Health: the background passes."""

from typing import Any

from ..mind import Mind
from ..upkeep import last_round


def report(mind: Mind) -> dict[str, Any]:
    """When the last round ran, and the passes that failed in this mind."""
    last = last_round(mind.muse)
    failed = [each for each in (last.passes if last else ()) if each.error and each.mind == mind.name]
    # An error may quote another mind or a closed area, so an agent learns only which pass it was.
    return {
        "last_round": last.at if last else None,
        "failed": {each.name: each.error if mind.is_user else "see `muse mind upkeep`" for each in failed},
    }
