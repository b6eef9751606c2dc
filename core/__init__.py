"""The Muse library: everything that the dashboard, the shell and the tools do, with no user interface."""

from .clock import Clock
from .companion import Companion
from .errors import AmbiguousError, MuseError, NotFoundError, StoreError

__all__ = ["AmbiguousError", "Clock", "Companion", "MuseError", "NotFoundError", "StoreError"]
