"""The tools for a mind's upkeep: recurring patterns, maintenance and health."""

from typing import Annotated

from ...companion import Companion
from ...mind.health import SECTIONS, check_health
from ..declaration import Result, Tool, tool
from ..schema import OneOf

SUBCONSCIOUS = Tool(
    "mind_subconscious",
    "Entities that keep recurring, memories recalled together, the inferred mood, and orphans.",
    "mind",
    default="patterns",
)
MAINTAIN = Tool("mind_maintain", "Fade untouched memories, and merge repeats.", "mind")


@SUBCONSCIOUS.action("process", hint="first count the latest recalls")
def process(muse: Companion) -> Result:
    """Bring the counts up to date, then read them."""
    muse.mind().pairings.count_logged_recalls()
    return patterns(muse)


@SUBCONSCIOUS.action("patterns", "reads")
def patterns(muse: Companion) -> Result:
    """Read the patterns without counting again."""
    from ...mind.memory.patterns import find_patterns

    return Result(find_patterns(muse.mind()))


@MAINTAIN.action("decay")
def decay(muse: Companion, dry_run: bool = False) -> Result:
    """Fade what is due."""
    from ...mind.memory import maintenance

    return Result(maintenance.decay(muse.mind(), dry_run=dry_run))


@MAINTAIN.action("consolidate", "destroys", "a preview, unless dry_run is false; merged words stay as versions")
def consolidate(muse: Companion, dry_run: bool = True) -> Result:
    """Merge repeats."""
    from ...mind.memory import maintenance

    return Result(maintenance.consolidate(muse.mind(), dry_run=dry_run))


@MAINTAIN.action("full", "destroys", "both, each with its own default")
def full(muse: Companion, dry_run: bool | None = None) -> Result:
    """Decay, then consolidate."""
    return Result(
        {"decay": decay(muse, bool(dry_run)).value, "consolidate": consolidate(muse, dry_run is not False).value}
    )


@tool("mind_health", "mind", "reads")
def health(muse: Companion, section: Annotated[str, OneOf(("all", *SECTIONS))] = "all") -> Result:
    """See how this mind is doing, in one section or all."""
    return Result(check_health(muse.mind(), section))
