"""A mind's identity cores and vows. Nothing here deletes one, and a core changes only with its history kept."""

from typing import Any

import msgspec

from ... import limits
from ...errors import MuseError
from ...store import Store
from ...store.lookup import find
from ...text.strings import fold
from .records import Core, CoreEvidence, Evolution, Vow

_REINFORCE_STEP = 0.1
_CHALLENGE_STEP = 0.05
_MIN_WEIGHT = 0.1


class Gestalt(msgspec.Struct, frozen=True):
    """A summary of a mind's identity."""

    cores: list[Core]
    """The heaviest first."""
    categories: dict[str, float]
    """Each category's share of all the weight."""
    vows: list[Vow]


class Identity:
    """One mind's cores and vows."""

    def __init__(self, store: Store, mind: str) -> None:
        self._store = store
        self.table = store.table(Core, mind)
        self._vows = store.table(Vow, mind)

    def cores(self, category: str = "") -> list[Core]:
        """The cores, or those of one category, the heaviest first."""
        found = (core for core in self.table.all() if not category or fold(core.category) == fold(category))
        return sorted(found, key=lambda core: -core.weight)

    def core(self, reference: str | int) -> Core:
        """One core, by its id, its number or a piece of its name."""
        return find(self.table, reference, listing="mind identity")

    def find_by_name(self, name: str) -> Core | None:
        """The core with exactly this name."""
        return next((core for core in self.table.all() if fold(core.name) == fold(name)), None)

    def gestalt(self) -> Gestalt:
        """The cores, how their weight is shared out, and the vows."""
        cores, shares = self.cores(), dict[str, float]()
        total = sum(core.weight for core in cores) or 1
        for core in cores:
            shares[core.category] = shares.get(core.category, 0) + core.weight / total
        return Gestalt(cores, {category: round(share, 2) for category, share in shares.items()}, self.vows())

    def seed(self, name: str, content: str, category: str = "") -> Core:
        """Add a core."""
        core = Core(
            name=limits.check_title(name, "name"),
            content=limits.check_text(content, "core"),
            category=limits.check_title(category, "category", required=False) or "self",
        )
        with self._store.change("seed"):
            if known := self.find_by_name(name):
                raise MuseError(f"{known.id} has that name, and a core is never overwritten. Reinforce or evolve it.")
            return self.table.add(core)

    def reinforce(self, reference: str | int, evidence: str = "", memory_id: str = "") -> Core:
        """Add evidence for a core. Its weight rises."""
        with self._store.change("reinforce"):
            core = self.core(reference)
            supporting = (*core.evidence, self._build_evidence(evidence, memory_id))
            return self.table.update(core, evidence=supporting, weight=round(core.weight + _REINFORCE_STEP, 2))

    def challenge(self, reference: str | int, evidence: str = "", memory_id: str = "") -> Core:
        """Add evidence against a core. Its weight dips, though never to nothing."""
        with self._store.change("challenge"):
            core = self.core(reference)
            against = (*core.challenges, self._build_evidence(evidence, memory_id))
            return self.table.update(
                core, challenges=against, weight=max(round(core.weight - _CHALLENGE_STEP, 2), _MIN_WEIGHT)
            )

    def evolve(
        self, reference: str | int, content: str | None, reason: str = "", *, name: str | None = None, **fields: Any
    ) -> Core:
        """Give a core new words or a new name. The old ones go into its history."""
        with self._store.change("evolve"):
            core = self.core(reference)
            content = core.content if content is None else limits.check_text(content, "core")
            name = core.name if name is None else limits.check_title(name, "name")
            if (known := self.find_by_name(name)) and known.id != core.id:
                raise MuseError(f"{known.id} has that name already. Choose another.")
            if (name, content) != (core.name, core.content):
                reason = limits.check_text(reason, "reason", required=False)
                past = Evolution(at=self._store.clock.utc(), name=core.name, content=core.content, reason=reason)
                fields["history"] = (*core.history, past)
            return self.table.update(core, name=name, content=content, **fields)

    def vows(self) -> list[Vow]:
        """The vows, oldest first."""
        return list(self._vows.all())

    def vow(self, content: str, to_whom: str = "") -> Vow:
        """Make a vow. Making the same one again reinforces it."""
        vow = Vow(
            content=limits.check_text(content, "vow"), to_whom=limits.check_title(to_whom, "name", required=False)
        )
        with self._store.change("vow"):
            for known in self._vows.all():
                if (fold(known.content), fold(known.to_whom)) == (fold(content), fold(to_whom)):
                    return self.reinforce_vow(known.id)
            return self._vows.add(vow)

    def reinforce_vow(self, reference: str | int) -> Vow:
        """Say a vow again."""
        with self._store.change("reinforce"):
            vow = find(self._vows, reference, listing="mind identity")
            return self._vows.update(vow, reinforcements=vow.reinforcements + 1, reinforced=self._store.clock.utc())

    def _build_evidence(self, text: str, memory_id: str) -> CoreEvidence:
        text = limits.check_text(text, "evidence", required=False)
        return CoreEvidence(at=self._store.clock.utc(), text=text, memory_id=memory_id)
