"""Which areas the caller may see from a mind."""

from collections.abc import Collection

from ..store import Store


class AreaAccess:
    """The user sees every area. An agent sees those that the settings open to agents."""

    def __init__(self, store: Store, open_areas: Collection[str]) -> None:
        self._store = store
        self._open_areas = open_areas

    def allows(self, area: str) -> bool:
        """Whether this thread's caller may see `area`."""
        return self._store.is_user or area in self._open_areas
