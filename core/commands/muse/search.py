"""The command that searches every kind of record."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from ... import limits
from ...companion import Companion
from ...errors import StoreError
from ...views.page import Page
from ...views.search import search_page
from ..declaration import LIMIT, Answer, command, option, text

if TYPE_CHECKING:
    from ...search.hits import Hit

_SHOWN = 30


class _AllHits:
    """The complete listing, made only if `--json` asks for it: a common word has thousands of snippets."""

    def __init__(self, muse: Companion, words: str, kinds: list[str] | None, limit: int | None = None) -> None:
        self._muse, self._mind, self._words, self._kinds, self._limit = muse, muse.mind_name, words, kinds, limit

    def __iter__(self) -> "Iterator[Hit]":
        with self._muse.acting_as(self._muse.store.actor, mind=self._mind):
            return iter(self._muse.search.find(self._words, self._limit, self._kinds))


@command(
    "muse search",
    text("words"),
    option(
        "kinds", "KIND", flag="kind", many=True, help="Only this kind, such as note or goal; give it again for more"
    ),
    LIMIT,
    slow=True,
    remote=True,
    example="muse search bicycle",
)
def search(muse: Companion, words: str, kinds: list[str] | None = None, limit: int | None = None) -> Answer:
    """Search everything, the best match first.

    English words match by stem and the last one also by its start. Chinese matches by any run of characters.
    """
    from ...search.builder import LONG_BACKLOG

    if limit is not None:
        limits.check_number(limit, "the limit", 0, 10**9)
    skipped: list[StoreError] = []
    nouns = [kind.strip().lower().replace("interest", "topic") for kind in kinds] if kinds else None
    if early := muse.search.find_early(words, _SHOWN if limit is None else limit, nouns, backlog=LONG_BACKLOG):

        def early_page() -> Page:
            muse.search.builder.start_process()
            return search_page(words, early, more=False, skipped=(), early=True)

        return Answer(_AllHits(muse, words, nouns, limit), page=early_page)
    hits = muse.search.find(words, _SHOWN + 1 if limit is None else limit, nouns, skipped=skipped)
    more = limit is None and len(hits) > _SHOWN
    page = partial(search_page, words, hits[: limit or _SHOWN], more=more, skipped=skipped)
    return Answer(_AllHits(muse, words, nouns) if more else hits, page=page)
