"""The two ways in which a round fails besides an ordinary refusal."""

from ..errors import MuseError, Remedy


class UnreachableError(MuseError):
    """The database cannot be used just now. The message gives the cause, and no part of the address."""


class SyncStoppedError(MuseError):
    """Going on could spread a loss. Joining again merges both sides, and deletes nothing."""

    def __init__(self, cause: str) -> None:
        remedy = Remedy("muse sync join", "to merge this home with the shared store again", lead="Run")
        super().__init__(f"Sync has stopped, and nothing is lost: {cause}.", remedy)
