"""Commands for dreams, and for the memories that they and upkeep propose."""

from random import Random

from ... import limits
from ...companion import Companion
from ...mind.memory.dream_walks import DREAM_MODES, DreamMode
from ...text.strings import one_line
from ...text.wording import dot_join
from ...views.mind.dreams import dream_page, imagined_page
from ...views.mind.json_rows import step_rows
from ..declaration import Answer, command, option, text, word

SEED = text("seed", "WORDS", required=False)
DEPTH = option("depth", "N", number=True, help="How many memories")


@command("mind dream", SEED, option("mode", "MODE", choices=DREAM_MODES, help="What leads from one to the next"), DEPTH)
def dream(muse: Companion, seed: str = "", mode: DreamMode | None = None, depth: int = 5) -> Answer:
    """Wander from memory to memory, from some words, a memory's id or anywhere.

    A surprising pair is proposed as a new fragment.
    """
    from ...mind.memory import dreams

    mind = muse.mind()
    dreamt = dreams.dream(mind, Random(), mode, depth=limits.number(depth, "the depth", 1, 50), seed=seed)
    value = muse.to_json(dreamt) | {"steps": step_rows(mind, dreamt.steps)}
    return Answer(value, page=lambda: dream_page(muse, dreamt))


@command("mind imagine", SEED, DEPTH)
def imagine(muse: Companion, seed: str = "", depth: int = 3) -> Answer:
    """Set distant memories beside some words, to think from."""
    from ...mind.memory import dreams

    mind = muse.mind()
    made = dreams.imagine(mind, Random(), depth=limits.number(depth, "the depth", 1, 50), seed=seed)
    value = muse.to_json(made) | {"steps": step_rows(mind, made.steps)}
    return Answer(value, page=lambda: imagined_page(muse, made))


@command("mind connect", word("memory"), word("other_mind"), word("theirs"), listed=False)
def connect(muse: Companion, memory: str, other_mind: str, theirs: str) -> Answer:
    """Take in the memory of another mind that upkeep proposed."""
    from ...mind.memory import sharing

    kept = sharing.copy_shared_memory(muse.mind(), memory, other_mind, theirs)
    return Answer(kept, dot_join(f"Kept {kept.id}", one_line(kept.content, 80)))


@command("mind fragment", word("first"), word("second"), text("text", required=False), listed=False)
def fragment(muse: Companion, first: str, second: str, text: str = "") -> Answer:
    """Keep the pair that a dream proposed."""
    from ...mind.memory.dreams import keep_fragment

    kept = keep_fragment(muse.mind(), first, second, text)
    return Answer(kept, dot_join(f"Kept {kept.id}", one_line(kept.content, 80)))
