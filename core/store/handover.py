"""Lets a thread that must stay responsive have a large area written, or read again, by another thread."""

from collections.abc import Callable, Generator
from contextlib import contextmanager, suppress

from ..errors import StoreError
from .session import Session


class AreaHandover:
    """One area's way to a worker thread and back. Its owner pins the area meanwhile, and reads it as it was.

    The owner's thread makes this, the worker runs `working`, and the owner then calls `take_back`.
    """

    def __init__(self, session: Session, name: str) -> None:
        self._session, self._area_name = session, name
        area = session.get_cached(name)
        self._area, self._lookups = area and area.copy(), area.list_lookups() if area else {}

    @contextmanager
    def working(self, prepare: Callable[[], object]) -> Generator[None]:
        """Give this thread the area. Afterwards build the owner's indexes anew, and call `prepare` for the rest."""
        session = self._session
        session.set_cached(self._area_name, self._area)
        self._area = None
        try:
            yield
        finally:
            # The owner meets the same error when it reads the file, and shows it.
            with suppress(StoreError), session.reuse_areas():
                area = session.area(self._area_name)
                for kind, lookups in self._lookups.items():
                    area.table_of(kind).build_lookups(lookups)
                prepare()
                self._area = area
            session.set_cached(self._area_name, None)

    def take_back(self) -> None:
        """Put the worker's area in place of the owner's."""
        self._session.set_cached(self._area_name, self._area)
