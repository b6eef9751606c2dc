"""A believable sample store, in English and Chinese, dated from today."""

from ..clock import Clock
from ..companion import Companion
from ..store.files import remove
from .feed import fill_feed
from .mind import fill_mind
from .people import fill_people
from .plans import fill_plans


def fill_demo(muse: Companion) -> None:
    """Fill an empty home with the demo. It leaves no history, so that the first undo is the user's own."""
    author = Companion.open(muse.home, clock=Clock(muse.clock.utc(), muse.clock.zone), settings=muse.settings)
    with author.store.unrecorded():
        fill_plans(author)
        fill_feed(author)
        fill_people(author)
        fill_mind(author)
    remove(muse.store.history.path(1).parent)
