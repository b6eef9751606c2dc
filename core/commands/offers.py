"""Keeping the offers that plain words gave."""

from collections.abc import Sequence

from ..capture.offer import Offer
from ..companion import Companion
from ..text.wording import format_count
from .declaration import Answer
from .runner import run_line


def keep_offers(muse: Companion, offers: Sequence[Offer]) -> Answer:
    """Keep all of `offers` or none, as one change. The value is one offer's record, or a list of several.

    Saving one link fetches its page, so call this where waiting is allowed.
    """
    if len(offers) == 1:
        return run_line(muse, offers[0].line)
    with muse.store.change("capture") as change:
        answers = [run_line(muse, offer.line) for offer in offers]
        change.subject = subject = format_count(len(offers), "line")
    say = "\n".join([f"Kept {subject} · one undo takes them back", *(answer.say for answer in answers)])
    return Answer([answer.value for answer in answers], say)
