"""Plain words, offered as each thing that they could be, likeliest first."""

import re
from collections.abc import Iterable

from .. import limits
from ..companion import Companion
from ..errors import MuseError
from ..text.strings import strip_bullet
from .changes import CORRECTION, offer_changes
from .gifts import offer_gifts
from .ledger import offer_ledger
from .offer import Offer
from .people import offer_people
from .plans import offer_plans
from .questions import offer_pages
from .rivals import describe_unread_span, find_rival
from .sentence import Sentence
from .statements import offer_statements
from .ties import offer_alias, offer_dates, offer_relations
from .topics import offer_links, offer_search, offer_topics

_UNPLACED = "Muse cannot tell what this corrects. Say “undo”, and then the whole of it again."


def offer_readings(muse: Companion, words: str, *, fetches: bool = True) -> list[Offer]:
    """What `words` could be, likeliest first. A search is always among them, and nothing is changed.

    Without `fetches`, no offer uses the network when it is kept.
    """
    if not (words := words.strip()):
        return []
    with muse.store.reading():
        sentence = Sentence(muse, words)
        offers = [offer_search(sentence)]
        if len(words) <= limits.TEXT_CHARS:
            offers += offer_people(sentence)
        if len(words) <= limits.TITLE_CHARS:
            offers += (*offer_links(sentence, fetches=fetches), *offer_plans(sentence), *offer_topics(sentence))
            offers += (*offer_dates(sentence), *offer_relations(sentence), *offer_gifts(sentence))
            offers += (*offer_changes(sentence), *offer_statements(sentence), *offer_pages(sentence))
            offers += (*offer_ledger(sentence), *offer_alias(sentence))
        offers = _rank(offers)
        if len(words) <= limits.TITLE_CHARS and (found := find_rival(sentence, offers)):
            return _put_in_doubt(sentence, offers, *found)
        if doubt := describe_unread_span(sentence, offers[0]):
            offers[0] = offers[0]._replace(doubt=doubt)
        elif offers[0].is_guess and sentence.find(CORRECTION):
            offers[0] = offers[0]._replace(doubt=_UNPLACED)
    return offers


def _rank(offers: Iterable[Offer]) -> list[Offer]:
    unique: dict[str, Offer] = {}
    for offer in sorted(offers, key=lambda offer: -offer.rating):
        unique.setdefault(offer.line, offer)
    return list(unique.values())


def _put_in_doubt(sentence: Sentence, offers: list[Offer], rival: Offer, doubt: str) -> list[Offer]:
    """The offers with the first in doubt, and its rival next. A plan in doubt keeps its words whole."""
    first, *rest = offers
    if first.due:
        first = next(one for one in offer_plans(sentence, whole=True) if one.kind == first.kind)
    return [first._replace(doubt=doubt), rival, *(one for one in rest if one is not rival)]


def split_lines(text: str) -> list[str]:
    """The lines of `text` that hold words. Several lose their bullets, numbers and empty boxes."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(lines) > 1:
        lines = [bare for line in lines if re.search(r"[^\s=_*-]", bare := strip_bullet(line))] or lines
    if len(lines) > limits.CAPTURE_LINES:
        raise MuseError(f"That is {len(lines):,} lines and the limit is {limits.CAPTURE_LINES}. Give them in parts.")
    return lines


def offer_lines(muse: Companion, text: str) -> list[list[Offer]]:
    """The offers for each line of `text`.

    The words were given to be kept, so a search that is only a guess comes last. Several lines are kept as one
    change, so each of their offers stores something, and none waits for the network.
    """
    lines = split_lines(text)
    if len(lines) == 1:
        found = sorted(offer_readings(muse, lines[0]), key=lambda offer: offer.is_guess and not offer.keeps)
        if found[0].is_guess and not found[0].keeps:
            limits.check_title(lines[0], "line")
        return [found]
    with muse.store.reading():
        offers = [[each for each in offer_readings(muse, line, fetches=False) if each.keeps] for line in lines]
    for line in (line for line, found in zip(lines, offers, strict=True) if not found):
        limits.check_title(line, "longest line")
    return offers
