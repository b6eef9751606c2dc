"""Dreams: walks from memory to memory by association. Nothing here writes."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import tzinfo
from itertools import combinations
from random import Random
from typing import Literal, get_args

import msgspec

from ...text.strings import fold_case, one_line
from ...text.tokens import keywords
from ..identity.records import Loop
from ..text_matching import overlap
from .records import Memory

DreamMode = Literal[
    "emotional_chain", "entity_dream", "tension_dream", "somatic_cluster", "temporal_dream", "deep_dream"
]
DREAM_MODES: tuple[DreamMode, ...] = get_args(DreamMode)
NIGHT_END_HOUR = 5

_SEASONS = ("December to February", "March to May", "June to August", "September to November")
_CANDIDATES = 200
_SURPRISING_OVERLAP = 0.2  # two memories that share less of their words than this

Associations = Callable[[Memory], Sequence[str]]
"""What a memory could share with another, each worded as the reason for a dream's step."""


class DreamStep(msgspec.Struct, frozen=True):
    """One memory of a dream, and why the dream went there."""

    memory: Memory
    why: str


class DreamWalker:
    """Walks over one mind's memories. The same random source over the same memories gives the same dream."""

    def __init__(
        self,
        memories: Collection[Memory],
        random: Random,
        zone: tzinfo,
        names: Mapping[str, str],
        tensions: Sequence[tuple[Loop, Collection[str]]],
    ) -> None:
        """`names` gives each entity's name, and `tensions` the open loops with the ids that each is tied to."""
        self._memories = memories
        self._random = random
        self._zone = zone
        self._names = names
        self._tensions = [(loop, ties, keywords(loop.content)) for loop, ties in tensions]

    def walk(
        self, mode: DreamMode, depth: int, seed: Memory | None = None, territory: str | None = None
    ) -> list[DreamStep]:
        """Up to `depth` memories, from `seed` or from one in `territory`. It ends where no association leads on."""
        associate = self._select_associations(mode)
        associations = {memory.id: found for memory in self._memories if (found := associate(memory))}
        memories_with: dict[str, list[Memory]] = {}
        for memory in self._memories:
            for association in associations.get(memory.id, ()):
                memories_with.setdefault(association, []).append(memory)
        why = "the seed"
        if seed is None:
            seeds = [
                memory
                for memory in self._memories
                if memory.id in associations and territory in (None, memory.territory)
            ]
            seeds = [
                memory
                for memory in seeds
                if any(len(memories_with[association]) > 1 for association in associations[memory.id])
            ] or seeds
            if not seeds:
                return []
            seed, why = self._random.choice(seeds), f"the seed, from {territory}" if territory else why
        steps, seen = [DreamStep(seed, why)], {seed.id}
        while len(steps) < depth:
            current = steps[-1].memory
            # A deep dream leaves even from an iron seed.
            choices = list(memories_with) if mode == "deep_dream" else associations.get(current.id, ())
            unvisited = {
                choice: left
                for choice in choices
                if (left := [each for each in memories_with[choice] if each.id not in seen])
            }
            if not unvisited:
                break
            choice = self._random.choice(list(unvisited))
            steps.append(DreamStep(self._random.choice(unvisited[choice]), choice))
            seen.add(steps[-1].memory.id)
        return steps

    def pick_distant(self, words: str, count: int, seed: Memory | None = None) -> list[DreamStep]:
        """Memories that have little to do with `words`, from as many territories as there are."""
        others = [memory for memory in self._memories if seed is None or memory.id != seed.id]
        wanted = keywords(words)
        sample = self._random.sample(others, min(len(others), _CANDIDATES))
        near = {memory.id: overlap(wanted, keywords(memory.content)) for memory in sample}
        sample = [memory for memory in sample if near[memory.id] < _SURPRISING_OVERLAP] or sample
        used, steps = Counter([seed.territory] if seed else []), list[DreamStep]()
        while sample and len(steps) < count:
            memory = min(sample, key=lambda each: (near[each.id], used[each.territory]))
            sample.remove(memory)
            used[memory.territory] += 1
            shares = "few words" if near[memory.id] else "no words"
            steps.append(DreamStep(memory, f"from {memory.territory}, sharing {shares} with the seed"))
        return steps

    def pick_random(self, territory: str | None = None) -> Memory | None:
        """A memory to begin from."""
        found = [memory for memory in self._memories if territory in (None, memory.territory)]
        return self._random.choice(found) if found else None

    def _select_associations(self, mode: DreamMode) -> Associations:
        choices: dict[DreamMode, Associations] = {
            "emotional_chain": lambda memory: [f"shares the charge “{fold_case(word)}”" for word in memory.charge],
            "somatic_cluster": lambda memory: [f"also felt in: {fold_case(memory.somatic)}"] if memory.somatic else [],
            "entity_dream": lambda memory: [f"also about {name}"] if (name := self._names.get(memory.entity)) else [],
            "tension_dream": self._associate_by_loop,
            "temporal_dream": self._associate_by_time,
            "deep_dream": lambda memory: [] if memory.grip == "iron" else [f"drifts into {memory.territory}"],
        }
        return choices[mode]

    def _associate_by_time(self, memory: Memory) -> list[str]:
        local = memory.at.astimezone(self._zone)
        return [f"the same season, {_SEASONS[local.month % 12 // 3]}", f"the same hour, around {local.hour:02}:00"]

    def _associate_by_loop(self, memory: Memory) -> list[str]:
        words = keywords(memory.content) if self._tensions else set[str]()
        return [
            f"circles the open {'paradox' if loop.mode == 'paradox' else 'loop'} {loop.id}"
            for loop, ties, loop_words in self._tensions
            if memory.id in ties or memory.entity in ties or not words.isdisjoint(loop_words)
        ]


def find_surprising_pair(
    steps: Sequence[DreamStep], linked: Callable[[str, str], bool]
) -> tuple[Memory, Memory] | None:
    """The two memories of a dream that lie furthest apart, if they share hardly anything and have no link yet."""
    words = {step.memory.id: keywords(step.memory.content) for step in steps}
    pairs = [
        (first, second)
        for first, second in combinations((step.memory for step in steps if step.memory.mode != "dream"), 2)
        if overlap(words[first.id], words[second.id]) < _SURPRISING_OVERLAP
        and not (first.context and first.context == second.context and first.territory == second.territory)
        and not linked(first.id, second.id)
    ]
    return max(pairs, key=lambda two: (two[0].territory != two[1].territory, abs(two[0].at - two[1].at)), default=None)


def fragment_text(first: Memory, second: Memory) -> str:
    """The words of the memory that a surprising pair may become."""
    return f"“{one_line(first.content, 120)}” ↔ “{one_line(second.content, 120)}”"
