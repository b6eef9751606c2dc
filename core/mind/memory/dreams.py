"""Dreaming and imagining: runs a walk, raises the visited memories' novelty and proposes a fragment."""

from random import Random

import msgspec

from ...review.records import Proposal
from ...text.strings import fold, one_line
from ..proposals import ProposalDraft
from ..service import Mind
from .dream_walks import (
    DREAM_MODES,
    NIGHT_END_HOUR,
    DreamMode,
    DreamStep,
    DreamWalker,
    find_surprising_pair,
    fragment_text,
)
from .records import Memory


class Dream(msgspec.Struct, frozen=True, kw_only=True):
    """A walk, and the fragment that it proposed, if any."""

    dream_mode: DreamMode
    steps: list[DreamStep]
    proposal: Proposal | None = None


class Imagining(msgspec.Struct, frozen=True, kw_only=True):
    """A seed, distant memories to set beside it, and the prompt that does so."""

    seed: str
    seed_id: str
    steps: list[DreamStep]
    prompt: str


def dream(
    mind: Mind,
    random: Random,
    mode: DreamMode | None = None,
    *,
    depth: int = 5,
    seed: str = "",
    territory: str | None = None,
) -> Dream:
    """Walk from `seed`, a memory's id or some words. By day and with no `mode`, the first that leads anywhere."""
    with mind.store.reading():
        walker, start = _build_walker(mind, random), _seed_memory(mind, seed)
        night = mind.store.clock.now().hour < NIGHT_END_HOUR
        modes: tuple[DreamMode, ...] = (mode,) if mode else ("deep_dream",) if night else DREAM_MODES[:-1]
        mode, steps = modes[0], list[DreamStep]()
        for tried in modes:
            if len(steps) < 2 and len(walked := walker.walk(tried, depth, start, territory)) > len(steps):
                mode, steps = tried, walked
        pair = find_surprising_pair(steps, mind.links.are_linked)
    if not steps:
        return Dream(dream_mode=mode, steps=[])
    with mind.store.unrecorded():
        visited = {
            memory.id: memory for memory in mind.with_names(mind.memories.raise_novelty(step.memory for step in steps))
        }
        proposed = mind.proposals.offer("fragment", [_fragment_proposal(*pair, mode)] if pair else [])
    steps = [DreamStep(visited[step.memory.id], step.why) for step in steps if step.memory.id in visited]
    return Dream(dream_mode=mode, steps=steps, proposal=proposed[0] if proposed else None)


def imagine(mind: Mind, random: Random, *, depth: int = 3, seed: str = "", territory: str | None = None) -> Imagining:
    """Set distant memories beside `seed`: some words, a memory's id, or by default any memory. It writes nothing."""
    with mind.store.reading():
        walker = _build_walker(mind, random)
        start = mind.memories.get(seed) if _is_id(seed) else None if seed.strip() else walker.pick_random(territory)
        words = start.content if start else seed.strip()
        distant = walker.pick_distant(words, depth, start) if words else []
        steps = [
            DreamStep(memory, step.why)
            for step, memory in zip(distant, mind.with_names(s.memory for s in distant), strict=True)
        ]
    lines = [f"Begin from: {one_line(words, 400)}", *(f"Beside it: {one_line(s.memory.content, 400)}" for s in steps)]
    closing = "What do these have in common that none of them says? Make something new out of that."
    prompt = "\n".join([*lines, closing] if steps else lines) if words else ""
    return Imagining(seed=words, seed_id=start.id if start else "", steps=steps, prompt=prompt)


def _build_walker(mind: Mind, random: Random) -> DreamWalker:
    subjects = mind.subjects
    known = subjects.names(in_use := mind.memories.count_by_entity())
    names = {value: known[value][0] if value in known else value for value in in_use}
    tensions = [
        (
            loop,
            {value for tie in mind.loops.ties(loop) for value in (tie, *subjects.values_of(subjects.canonical(tie)))},
        )
        for loop in mind.loops.list()
    ]
    return DreamWalker(mind.memories.all(), random, mind.store.clock.zone, names, tensions)


def _is_id(seed: str) -> bool:
    prefix, _, digits = fold(seed).partition("-")
    return prefix == "memory" and digits.isdecimal()


def _seed_memory(mind: Mind, seed: str) -> Memory | None:
    if _is_id(seed):
        return mind.memories.get(seed)
    found = mind.memory_search.recall(seed, mind=mind.name, limit=1).results if seed.strip() else []
    return found[0].memory if found else None


def _fragment_proposal(first: Memory, second: Memory, mode: DreamMode) -> ProposalDraft:
    words, ids = fragment_text(first, second), sorted((first.id, second.id))
    return ProposalDraft(
        title=f"Keep a dream fragment: {words}",
        action="keep_dream_fragment",
        arguments={"first": first.id, "second": second.id, "text": words},
        key=" ".join(ids),
        why=f"A dream ({mode.replace('_', ' ')}) joined {first.id} and {second.id}, which share hardly a word.",
        about=ids,
        editable="text",
    )


def keep_fragment(mind: Mind, first: str, second: str, text: str = "") -> Memory:
    """Keep a surprising pair as a faint new memory, linked to both."""
    with mind.store.change("dream"):
        pair = mind.memories.get(first), mind.memories.get(second)
        kept = mind.memories.observe(
            text or fragment_text(*pair),
            mode="dream",
            drawn_from=[memory.id for memory in pair],
            salience="background",
            vividness="fragmentary",
            grip="loose",
        )
        for memory in pair:
            mind.links.create(kept.id, memory.id, "symbolic", "weak")
        return mind.with_names([kept])[0]
