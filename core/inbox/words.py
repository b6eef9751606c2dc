"""Keeping the words of one file: at once where they are clear, and through review where they are not."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from .. import limits
from ..capture.offer import Offer
from ..clock import rewind_clock
from ..commands.inbox_words import choose_offer
from ..commands.offers import keep_offers
from ..companion import Companion
from ..errors import MuseError, StoreError
from ..store import Record
from ..subscriptions.service import KnownPageError
from ..text.strings import one_line
from ..text.wording import dot_join, format_count


class InboxWords(NamedTuple):
    """One line or one transcript."""

    words: str
    key: str
    """Tells it from every other, on any machine."""
    written: datetime
    spoken: bool = False
    doubt: str = ""


class KeptWords(NamedTuple):
    """What became of some words."""

    reference: str | None
    """The id of the record; None if they wait in review."""
    say: str


def save_links(muse: Companion, items: Sequence[InboxWords]) -> tuple[list[KeptWords], list[InboxWords]]:
    """Save the links, outside the lock since they are fetched. Returns those, and what is left to keep.

    The Feed takes no page twice, so a crash between this and marking the file does no harm.
    """
    kept, left = list[KeptWords](), list[InboxWords]()
    for item in items:
        try:
            may_be_link = "." in item.words and not (item.doubt or item.spoken)
            if may_be_link and (offer := choose_offer(muse, item.words, fetches=True)).kind == "link":
                kept.append(_keep(muse, offer))
            else:
                left.append(item)
        except KnownPageError:
            pass
        except MuseError:  # a link whose page cannot be had is kept without it
            left.append(item)
    return kept, left


def keep_words(muse: Companion, item: InboxWords) -> KeptWords:
    """Keep `item` as its likeliest reading, or queue it for review. Call it inside a change."""
    offer, doubt = None, item.doubt
    with rewind_clock(item.written):
        try:
            offer = choose_offer(muse, item.words, spoken=item.spoken)
            if not (doubt := doubt or offer.doubt or ""):
                return _keep(muse, offer)
        except StoreError:
            raise
        except MuseError as error:
            doubt = error.problem
    muse.review.propose(
        "inbox",
        offer.preview if offer else one_line(item.words),
        "capture_words",
        {"words": item.words[: limits.TEXT_CHARS], "written": item.written.isoformat(), "spoken": item.spoken},
        key=item.key,
        why=doubt,
        editable="words",
    )
    return KeptWords(None, dot_join("It waits in review", doubt))


def summarize(results: Sequence[KeptWords]) -> str:
    """The outcome for the log: ids and counts, and none of the words."""
    references = [each.reference for each in results if each.reference is not None]
    named = ", ".join(references) if len(references) <= 5 and all(references) else ""
    waiting = len(results) - len(references)
    return dot_join(
        references and f"kept {named or format_count(len(references), 'record')}",
        waiting and f"{waiting:,} for review",
    )


def _keep(muse: Companion, offer: Offer) -> KeptWords:
    answer = keep_offers(muse, [offer])
    return KeptWords(answer.value.reference if isinstance(answer.value, Record) else "", answer.say)
