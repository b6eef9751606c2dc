"""Links between memories, and the walks along them."""

from collections.abc import Collection

import msgspec

from ... import limits
from ...errors import MuseError
from ...store import Store
from .memories import Memories
from .records import Link, Memory
from .texture import RESONANCES, STRENGTHS

MAX_TRACED = 200


class LinkedMemory(msgspec.Struct, frozen=True):
    """A memory that a link leads to, `depth` links from where the walk began."""

    link: Link
    memory: Memory
    depth: int = 1


def _ends(link: Link) -> tuple[str, str]:
    return link.source_id, link.target_id


class Links:
    """One mind's links."""

    def __init__(self, store: Store, mind: str, memories: Memories) -> None:
        self._store = store
        self._memories = memories
        self.table = store.table(Link, mind)

    def linked_ids(self) -> Collection[str]:
        """The ids of the memories that have any link."""
        return self.table.index(_ends).keys()

    def list_for(self, memory_id: str) -> list[Link]:
        """The links from and to a memory, strongest first."""
        return sorted(
            self.table.lookup(_ends, memory_id), key=lambda link: (STRENGTHS.index(link.strength), link.number)
        )

    def are_linked(self, first_id: str, second_id: str) -> bool:
        """Whether any link runs between two memories, either way."""
        return any(link.other(first_id) == second_id for link in self.table.lookup(_ends, first_id))

    def create(
        self,
        source: str | int,
        target: str | int,
        resonance_type: str = "semantic",
        strength: str = "present",
        *,
        bidirectional: bool = True,
    ) -> Link:
        """Link two memories. A second link of the same type between them changes the first."""
        kind = RESONANCES[RESONANCES.index(limits.check_choice(resonance_type, "resonance type", RESONANCES))]
        wanted_strength = STRENGTHS[STRENGTHS.index(limits.check_choice(strength, "link strength", STRENGTHS))]
        with self._store.change("link"):
            start, end = self._memories.get(source).id, self._memories.get(target).id
            if start == end:
                raise MuseError(f"Both ends are {start}. A link joins two different memories.")
            for link in self.list_for(start):
                if link.other(start) == end and link.resonance_type == kind:
                    return self.table.update(
                        link, strength=wanted_strength, bidirectional=bidirectional or link.source_id == end
                    )
            return self.table.add(
                Link(
                    source_id=start,
                    target_id=end,
                    resonance_type=kind,
                    strength=wanted_strength,
                    bidirectional=bidirectional,
                )
            )

    def list_neighbours(self, memory: Memory) -> list[LinkedMemory]:
        """Every memory that a link joins to `memory`, whichever way it runs."""
        ends = ((link, self._memories.table.get(link.other(memory.id))) for link in self.list_for(memory.id))
        return [LinkedMemory(link, other) for link, other in ends if other]

    def trace(self, start: Memory, depth: int = 2) -> list[LinkedMemory]:
        """The memories within `depth` links of `start`, nearest first, each once."""
        reached, seen, frontier = list[LinkedMemory](), {start.id}, [start]
        for distance in range(1, depth + 1):
            current, frontier = frontier, list[Memory]()
            for step in (step for memory in current for step in self._list_outgoing(memory)):
                if step.memory.id not in seen and len(reached) < MAX_TRACED:
                    seen.add(step.memory.id)
                    frontier.append(step.memory)
                    reached.append(LinkedMemory(step.link, step.memory, distance))
        return reached

    def chain(self, start: Memory, depth: int = 5) -> list[LinkedMemory]:
        """One path from `start` that takes the strongest link at each memory and never turns back."""
        path, seen, current = list[LinkedMemory](), {start.id}, start
        while len(path) < depth and (
            step := next((s for s in self._list_outgoing(current) if s.memory.id not in seen), None)
        ):
            current = step.memory
            seen.add(current.id)
            path.append(LinkedMemory(step.link, current, len(path) + 1))
        return path

    def _list_outgoing(self, memory: Memory) -> list[LinkedMemory]:
        return [
            step for step in self.list_neighbours(memory) if step.link.bidirectional or step.link.source_id == memory.id
        ]
