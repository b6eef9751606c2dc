"""The tool for dreams."""

from random import Random
from typing import Annotated

from ...companion import Companion
from ...mind.memory.dream_walks import DreamMode
from ...mind.memory.texture import Territory
from ...views.mind.json_rows import step_rows
from ..declaration import Result, Tool
from ..schema import Between
from .arguments import METADATA_FIELDS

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
