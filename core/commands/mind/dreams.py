"""Commands for dreaming and imagining."""

from random import Random

from ... import limits
from ...companion import Companion
from ...mind.memory.dream_walks import DREAM_MODES, DreamMode
from ...views.mind.dreams import dream_page, imagined_page
from ...views.mind.json_rows import step_rows
from ..declaration import Answer, command, option, text

SEED = text("seed", "WORDS", required=False)
DEPTH = option("depth", "N", number=True, help="How many memories")


@command("mind dream", SEED, option("mode", "MODE", choices=DREAM_MODES, help="What leads from one to the next"), DEPTH)
def dream(muse: Companion, seed: str = "", mode: DreamMode | None = None, depth: int = 5) -> Answer:
    """Wander from memory to memory, from some words, a memory's id or anywhere.

    A surprising pair is proposed as a new fragment.
    """
    from ...mind.memory import dreams

    mind = muse.mind()
    dreamt = dreams.dream(mind, Random(), mode, depth=limits.check_number(depth, "the depth", 1, 50), seed=seed)
    value = muse.to_json(dreamt) | {"steps": step_rows(mind, dreamt.steps)}
    return Answer(value, page=lambda: dream_page(muse, dreamt))


@command("mind imagine", SEED, DEPTH)
def imagine(muse: Companion, seed: str = "", depth: int = 3) -> Answer:
    """Set distant memories beside some words, to think from."""
    from ...mind.memory import dreams

    mind = muse.mind()
    made = dreams.imagine(mind, Random(), depth=limits.check_number(depth, "the depth", 1, 50), seed=seed)
    value = muse.to_json(made) | {"steps": step_rows(mind, made.steps)}
    return Answer(value, page=lambda: imagined_page(muse, made))
