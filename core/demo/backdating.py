"""Writing the demo as if on earlier days."""

from collections.abc import Generator
from contextlib import contextmanager
from datetime import timedelta

from ..companion import Companion


@contextmanager
def days_ago(muse: Companion, days: float) -> Generator[None]:
    """Set the demo's own clock back for a while."""
    muse.clock.advance(timedelta(days=-days))
    try:
        yield
    finally:
        muse.clock.advance(timedelta(days=days))
