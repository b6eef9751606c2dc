"""Open loops and paradoxes."""

from collections.abc import Sequence

from tinydb import where

from ... import limits
from ...errors import MuseError
from ...store import Store
from ...store.lookup import find
from ..memory.memories import Memories
from .cores import Identity
from .records import LOOP_STATUSES, Loop, LoopStatus


def _is_open(loop: Loop) -> bool:
    return loop.is_open


def _parse_status(word: str, allowed: Sequence[LoopStatus] = LOOP_STATUSES) -> LoopStatus:
    return allowed[allowed.index(limits.check_choice(word, "status for this loop", allowed))]


class Loops:
    """One mind's loops."""

    def __init__(self, store: Store, mind: str, memories: Memories, identity: Identity) -> None:
        self._store = store
        self._memories = memories
        self._identity = identity
        self.table = store.table(Loop, mind)

    def get(self, reference: str | int) -> Loop:
        """One loop, by its id, its number or a piece of its words."""
        return find(self.table, reference, _is_open, "mind loops --all")

    def open(self, content: str, status: str = "nagging", ties: Sequence[str] = ()) -> Loop:
        """Open a loop, tied to the ids in `ties`."""
        loop = Loop(
            content=limits.check_text(content, "loop"),
            status=_parse_status(status, LOOP_STATUSES[:3]),
            linked_entity_ids=tuple(dict.fromkeys(ties)),
        )
        with self._store.change("loop"):
            return self.table.add(loop)

    def open_paradox(self, content: str, ties: Sequence[str]) -> Loop:
        """Open a burning paradox between the two cores in `ties`, which may also name memories and entities."""
        ties = tuple(dict.fromkeys(ties))
        with self._store.change("paradox"):
            cores = list(filter(None, map(self._identity.table.get, ties)))
            if len(cores) != 2:
                raise MuseError(
                    f"A paradox joins two identity cores, and this names {len(cores)}. "
                    "Give the ids of two, such as core-1 and core-2; seed them first if need be."
                )
            content = limits.check_text(content.strip() or f"{cores[0].name} ↔ {cores[1].name}", "paradox")
            return self.table.add(Loop(content=content, status="burning", mode="paradox", linked_entity_ids=ties))

    def resolve(self, reference: str | int, note: str = "", status: str = "resolved") -> Loop:
        """Close a loop, or move it to another status. Resolving a paradox takes a synthesis, which becomes a memory."""
        note, wanted = limits.check_text(note, "note", required=False), _parse_status(status)
        with self._store.change("resolve"):
            loop = self.get(reference)
            if loop.status == wanted and not loop.is_open:
                raise MuseError(f"{loop.id} is {wanted} already. To open it again, set its status to nagging.")
            synthesis_id = loop.synthesis_id
            if wanted == "resolved" and loop.mode == "paradox":
                if not note:
                    raise MuseError(
                        f"{loop.id} is a paradox, and only a synthesis resolves it. "
                        "Say how both cores hold, as the resolution_note."
                    )
                synthesis_id = self._memories.observe(note, mode="synthesis", territory="self", grip="strong").id
            return self.table.update(
                loop,
                status=wanted,
                resolution_note=note or loop.resolution_note,
                resolved=self._store.clock.utc() if wanted in LOOP_STATUSES[3:] else None,
                synthesis_id=synthesis_id,
            )

    def ties(self, loop: Loop) -> set[str]:
        """The ids that `loop` names, and the memories that are evidence for or against its cores."""
        cores = filter(None, map(self._identity.table.get, loop.linked_entity_ids))
        evidence = {each.memory_id for core in cores for each in (*core.evidence, *core.challenges)}
        return {*loop.linked_entity_ids, *evidence} - {""}

    def list(self, status: str | None = None, *, closed: bool = False) -> list[Loop]:
        """The open loops, most urgent first; with `closed` all, and with `status` those that have it."""
        if status:
            return self.table.search(where("status") == status)
        found = self.table.all() if closed else filter(_is_open, self.table.all())
        return sorted(found, key=lambda loop: LOOP_STATUSES.index(loop.status))
