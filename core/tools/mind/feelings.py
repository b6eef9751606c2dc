"""The tools for how a mind feels: its state, its relationships and its desires."""

from typing import Annotated

from ...companion import Companion
from ...mind.identity.consent_records import Level
from ...mind.identity.records import DesireIntensity, Direction
from ...mind.memory.records import ME
from ..declaration import Result, Tool, tool
from .arguments import EntityName, Limit, Strings

RELATE = Tool(
    "mind_relate",
    "Feelings toward others, with their history, and the level of the relationship with the user.",
    "mind",
    aliases={"entity_name": "entity", "entity_id": "entity", "level": "set_level"},
)
DESIRE = Tool(
    "mind_desire",
    "What this mind wants, and how often each want returns.",
    "mind",
    aliases={"id": "desire_id", "content": "want", "new_intensity": "intensity"},
)


@tool("mind_state", "mind", aliases={"charge": "charges"})
def state(
    muse: Companion,
    mood: str | None = None,
    energy: Annotated[float | str | None, "0 to 1, or a word"] = None,
    charges: Strings | None = None,
) -> Result:
    """Read this mind's own state, or set the parts that are given. It lasts between conversations."""
    feelings = muse.mind().feelings
    if (mood, energy, charges) != (None, None, None):
        return Result(feelings.set_state(mood, energy, charges))
    return Result(feelings.state() or {"mood": "", "energy": None, "charges": ()})


@RELATE.action("feel", hint="direction from or mutual needs the user's consent to emotional_tracking")
def feel(
    muse: Companion,
    feeling: str,
    entity: EntityName = ME,
    intensity: Annotated[float, "0 to 1"] = 0.5,
    direction: Direction = "toward",
    context: str = "",
) -> Result:
    """Record a feeling."""
    return Result(muse.mind().feel(entity.strip() or ME, feeling, intensity, direction, context))


@RELATE.action("toward", "reads", "newest first")
def toward(muse: Companion, entity: EntityName = "", limit: Limit = 50) -> Result:
    """List the feelings about someone."""
    return Result(muse.mind().list_feelings(entity)[:limit])


@RELATE.action("level", hint="lowering acts at once; raising is a proposal that only the user can accept")
def level(muse: Companion, set_level: Level | None = None) -> Result:
    """Read or move the level of the relationship."""
    mind = muse.mind()
    proposal = mind.consent_requests.set_or_request_level(set_level) if set_level else None
    moves = [each for each in mind.consent.log() if each.outcome in ("raised", "lowered")]
    history = [{"at": each.created, "by": each.by, "change": each.detail} for each in moves]
    say = f"The level has not changed. {proposal.id} waits for the user." if proposal else ""
    return Result({"level": mind.consent.level(), "history": history, "proposal": proposal}, say)


@DESIRE.action("create")
def create_desire(muse: Companion, want: str, category: str = "", intensity: DesireIntensity | None = None) -> Result:
    """Keep a desire."""
    return Result(muse.mind().feelings.desire(want, category, intensity))


@DESIRE.action("list", "reads")
def list_desires(muse: Companion, intensity: DesireIntensity | None = None, category: str = "") -> Result:
    """List the desires, strongest first."""
    return Result(muse.mind().feelings.desires(intensity, category))


@DESIRE.action("feel", hint="it has returned, perhaps at another intensity")
def feel_desire(muse: Companion, desire_id: str, intensity: DesireIntensity | None = None) -> Result:
    """Count a desire's return."""
    return Result(muse.mind().feelings.feel_desire(desire_id, intensity))
