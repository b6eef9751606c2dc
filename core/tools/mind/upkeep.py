"""The tools for what a mind does on its own: dreams, the subconscious, maintenance, proposals and health."""

from random import Random
from typing import Annotated, Literal

from ...companion import Companion
from ...mind import health as sections
from ...mind.memory.dream_walks import DreamMode
from ...mind.memory.texture import Territory
from ...text.wording import format_count
from ...views.mind.json_rows import step_rows
from ..declaration import Result, Tool, tool
from ..schema import Between, OneOf
from .arguments import METADATA_FIELDS, Limit

Depth = Annotated[int, Between(1, 50), "How many memories"]
Seed = Annotated[int | str, "A memory's id or some words to begin from; or a number, to make it repeatable"]

DREAM = Tool(
    "mind_dream",
    "Wander through memories. Each step says why it was taken.",
    "mind",
    selector="mode",
    default="dream",
    aliases={"territory": "seed_territory", "seed_id": "seed"},
)
SUBCONSCIOUS = Tool(
    "mind_subconscious",
    "Entities that keep recurring, memories recalled together, the inferred mood, and orphans.",
    "mind",
    default="patterns",
)
MAINTAIN = Tool("mind_maintain", "Fade untouched memories, and merge repeats.", "mind")
PROPOSE = Tool(
    "mind_propose",
    "The review queue, which the user sees too. Only they can decide on consent.",
    "mind",
    default="list",
    aliases={"id": "proposal_id", "feedback": "feedback_note", "type": "kind"},
)


def _parse_seed(seed: int | str) -> tuple[Random, str]:
    return (Random(seed), "") if isinstance(seed, int) else (Random(), seed)


@DREAM.action("dream", hint="a surprising pair is proposed as a fragment")
def dream(
    muse: Companion,
    dream_mode: DreamMode | None = None,
    seed_territory: Territory | None = None,
    depth: Depth = 5,
    seed: Seed = "",
) -> Result:
    """Walk from a seed memory."""
    from ...mind.memory import dreams

    mind, (random, words) = muse.mind(), _parse_seed(seed)
    dreamt = dreams.dream(mind, random, dream_mode, depth=depth, seed=words, territory=seed_territory)
    say = "" if dreamt.steps else "No memory there fits this kind of dream. Try another dream_mode or seed."
    return Result(muse.to_json(dreamt) | {"steps": step_rows(mind, dreamt.steps)}, say, METADATA_FIELDS)


@DREAM.action("imagine", "reads", "distant memories beside a seed, as a prompt")
def imagine(muse: Companion, seed: Seed = "", seed_territory: Territory | None = None, depth: Depth = 3) -> Result:
    """Set distant memories beside a seed."""
    from ...mind.memory import dreams

    mind, (random, words) = muse.mind(), _parse_seed(seed)
    imagined = dreams.imagine(mind, random, depth=depth, seed=words, territory=seed_territory)
    say = "" if imagined.steps else "There are no other memories to set beside it yet."
    return Result(muse.to_json(imagined) | {"steps": step_rows(mind, imagined.steps)}, say, METADATA_FIELDS)


@SUBCONSCIOUS.action("process", hint="first count the latest recalls")
def process(muse: Companion) -> Result:
    """Bring the counts up to date, then read them."""
    muse.mind().pairings.count()
    return patterns(muse)


@SUBCONSCIOUS.action("patterns", "reads")
def patterns(muse: Companion) -> Result:
    """Read the patterns as they stand."""
    from ...mind.memory import patterns as subconscious

    return Result(subconscious.find_patterns(muse.mind()))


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


@PROPOSE.action("list", "reads")
def list_proposals(
    muse: Companion,
    status: Literal["pending", "accepted", "rejected", "all"] = "pending",
    kind: str = "",
    limit: Limit = 50,
) -> Result:
    """List proposals, oldest first."""
    found = muse.mind().proposals.visible(None if status == "all" else status, kind)
    return Result(found[:limit], f"{len(found[:limit]):,} of {format_count(len(found), 'proposal')}.")


@PROPOSE.action("review")
def review(
    muse: Companion,
    proposal_id: str,
    decision: Literal["accept", "reject", "accepted", "rejected"],
    feedback_note: str = "",
) -> Result:
    """Accept or reject a proposal."""
    decided = muse.mind().proposals.decide(proposal_id, accept=decision.startswith("accept"), feedback=feedback_note)
    return Result(decided, f"{decided.id} is {decided.status}.")


@PROPOSE.action("stats", "reads")
def stats(muse: Companion) -> Result:
    """Count the proposals."""
    return Result(muse.mind().proposals.stats())


@tool("mind_health", "mind", "reads")
def health(muse: Companion, section: Annotated[str, OneOf(("all", *sections.SECTIONS))] = "all") -> Result:
    """See how this mind is doing, in one section or all."""
    return Result(sections.check_health(muse.mind(), section))
