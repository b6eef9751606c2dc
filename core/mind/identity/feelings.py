"""A mind's state, its feelings toward others and its desires."""

from collections.abc import Collection, Sequence
from typing import Any

from tinydb import where

from ... import limits
from ...errors import MuseError
from ...store import Store
from ...store.lookup import find
from ...text.strings import fold
from ..list_fields import parse_word_list
from .records import DESIRE_INTENSITIES, Desire, DesireIntensity, Direction, Feeling, State


class Feelings:
    """One mind's state, feelings and desires."""

    def __init__(self, store: Store, mind: str) -> None:
        self._store = store
        self._states = store.table(State, mind)
        self._feelings = store.table(Feeling, mind)
        self._desires = store.table(Desire, mind)

    def state(self) -> State | None:
        """How the mind is, if it ever said."""
        return next(iter(self._states.all()), None)

    def set_state(
        self, mood: str | None = None, energy: float | str | None = None, charges: Sequence[str] | None = None
    ) -> State:
        """Change the parts of the state that are given, and keep the rest."""
        given: dict[str, Any] = {}
        if mood is not None:
            given["mood"] = limits.check_title(mood, "mood", required=False)
        if energy is not None:
            given["energy"] = (
                limits.check_title(energy, "energy") if isinstance(energy, str) else _check_fraction(energy, "Energy")
            )
        if charges is not None:
            given["charges"] = parse_word_list(charges, "charge")
        with self._store.change("state"):
            state = self.state()
            return self._states.update(state, **given) if state else self._states.add(State(**given))

    def feel(
        self, entity: str, feeling: str, intensity: float = 0.5, direction: Direction = "toward", context: str = ""
    ) -> Feeling:
        """Record a feeling between the mind and `entity`, which is an id."""
        record = Feeling(
            entity=entity,
            feeling=limits.check_title(feeling, "feeling"),
            intensity=_check_fraction(intensity, "Intensity"),
            direction=direction,
            context=limits.check_text(context, "context", required=False),
        )
        with self._store.change("feel"):
            return self._feelings.add(record)

    def list_about(self, entities: Collection[str] | None = None) -> list[Feeling]:
        """The feelings about any of `entities`, or about anyone, newest first."""
        return [each for each in list(self._feelings.all())[::-1] if entities is None or each.entity in entities]

    def desires(self, intensity: DesireIntensity | None = None, category: str = "") -> list[Desire]:
        """The desires, strongest first, and among equals those that returned most."""
        desires = self._desires.search(where("intensity") == intensity) if intensity else self._desires.all()
        found = (desire for desire in desires if fold(category) in ("", fold(desire.category)))
        return sorted(found, key=lambda desire: (DESIRE_INTENSITIES.index(desire.intensity), -desire.returns))

    def desire(self, want: str, category: str = "", intensity: DesireIntensity | None = None) -> Desire:
        """Keep a desire. Wanting the same thing again counts as its return."""
        want, category = limits.check_text(want, "desire"), limits.check_title(category, "category", required=False)
        with self._store.change("desire"):
            for known in self._desires.all():
                if fold(known.want) == fold(want):
                    return self._desires.update(
                        self.feel_desire(known.id, intensity), category=category or known.category
                    )
            return self._desires.add(Desire(want=want, category=category, intensity=intensity or "persistent"))

    def feel_desire(self, reference: str | int, intensity: DesireIntensity | None = None) -> Desire:
        """Count a desire's return, at a new intensity if one is given."""
        with self._store.change("feel"):
            desire = find(self._desires, reference, listing="mind identity")
            return self._desires.update(
                desire,
                returns=desire.returns + 1,
                felt=self._store.clock.utc(),
                intensity=intensity or desire.intensity,
            )


def _check_fraction(value: float, what: str) -> float:
    if not 0 <= value <= 1:
        raise MuseError(f"{what} must be from 0 to 1, not {value:g}.")
    return value
