"""Reading the inbox's words, and keeping those that waited in review."""

from datetime import datetime
from functools import partial
from typing import Any

from .. import limits
from ..capture.offer import FAIR, Offer, format_line
from ..clock import rewind_clock
from ..companion import Companion
from ..errors import MuseError
from ..kinds.review_actions import run_action
from ..review.records import Proposal
from ..review.service import Review
from ..text.strings import one_line
from .offers import keep_offers


def choose_offer(muse: Companion, words: str, *, spoken: bool = False, fetches: bool = False) -> Offer:
    """The likeliest reading that keeps something, since nobody is there to see a search."""
    from ..capture.offers import offer_readings
    from ..voice.offers import offer_speech

    offers = (offer_speech if spoken else offer_readings)(muse, words, fetches=fetches)
    if offer := next((offer for offer in offers if offer.keeps), None):
        return offer
    if len(words) > limits.TITLE_CHARS:
        line = format_line("mind remember", limits.check_text(words, "line"))
        doubt = f"The line is over {limits.TITLE_CHARS:,} characters, the limit for a to-do or a reminder."
        return Offer("whisper", line, "Note in the mind", one_line(words, 200), FAIR, doubt=doubt)
    raise MuseError("Those words fit no kind of record. Reword them.")


def open_review(muse: Companion) -> Review:
    """The review queue, able to accept the inbox's words too."""
    return Review(muse.store, partial(_run_action, muse))


def _run_action(muse: Companion, proposal: Proposal, arguments: dict[str, Any]) -> None:
    """The proposal holds words and never a line, so that no edited export can make it a command."""
    if proposal.action != "capture_words":
        return run_action(muse, proposal, arguments)
    words, written = str(arguments.get("words", "")), muse.clock.utc()
    if words == proposal.arguments.get("words"):  # the user's own rewording is read as of now
        try:
            written = datetime.fromisoformat(str(arguments.get("written")))
        except ValueError:
            raise MuseError("It does not say when it was written. Reword it.") from None
    with rewind_clock(written):
        keep_offers(muse, [choose_offer(muse, words, spoken=bool(arguments.get("spoken")))])
    return None
