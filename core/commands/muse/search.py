"""The command that searches every kind of record."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ... import limits
from ...companion import Companion
from ...errors import StoreError
from ...text.strings import one_line
from ...views.page import Block, Page, Paragraph, Row, Rows, Span
from ..declaration import LIMIT, Answer, command, option, text

if TYPE_CHECKING:
    from ...search.hits import Hit

_SHOWN = 30


class _AllHits:
    """The complete listing, made only if `--json` asks for it: a common word has thousands of snippets."""

    def __init__(self, muse: Companion, words: str, kinds: list[str] | None) -> None:
        self._muse, self._mind, self._words, self._kinds = muse, muse.mind_name, words, kinds

    def __iter__(self) -> "Iterator[Hit]":
        with self._muse.acting_as(self._muse.store.actor, mind=self._mind):
            return iter(self._muse.search.find(self._words, None, self._kinds))


@command(
    "muse search",
    text("words"),
    option(
        "kinds", "KIND", flag="kind", many=True, help="Only this kind, such as note or goal; give it again for more"
    ),
    LIMIT,
    slow=True,
    example="muse search bicycle",
)
def search(muse: Companion, words: str, kinds: list[str] | None = None, limit: int | None = None) -> Answer:
    """Search everything, the best match first.

    English words match by stem and the last one also by its start. Chinese matches by any run of characters.
    """
    if limit is not None:
        limits.number(limit, "the limit", 0, 10**9)
    skipped: list[StoreError] = []
    nouns = [kind.strip().lower().replace("interest", "topic") for kind in kinds] if kinds else None
    hits = muse.search.find(words, _SHOWN + 1 if limit is None else limit, nouns, skipped=skipped)
    more = limit is None and len(hits) > _SHOWN

    def page() -> Page:
        shown = hits[: limit or _SHOWN]
        blocks: list[Block] = [Rows([_row(hit) for hit in shown], empty="Nothing found. Try fewer or shorter words.")]
        if more:
            blocks.append(Paragraph("There are more: add a word, or give --limit.", "dim"))
        blocks += [Paragraph(f"Not searched: {error}", "warn") for error in skipped]
        return Page(f"Search: {one_line(words, 60)}", blocks)

    return Answer(_AllHits(muse, words, nouns) if more else hits, page=page)


def _row(hit: "Hit") -> Row:
    repeats = hit.snippet.rstrip("…").startswith(hit.title.rstrip("…")[:80]) and hit.kind not in ("note", "draft")
    line = hit.snippet if repeats or hit.kind == "memory" else f"{one_line(hit.title, 60)}: {hit.snippet}"
    name = f"{hit.kind} #{hit.id}" if isinstance(hit.id, int) else hit.id
    return Row([Span(name, "dim"), line], run=f"/muse show {hit.id}")
