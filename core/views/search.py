"""The page of search results."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..errors import StoreError
from ..text.strings import one_line
from .page import Block, Page, Paragraph, Row, Rows, Span

if TYPE_CHECKING:
    from ..search.hits import Hit


def search_page(
    words: str, hits: "Sequence[Hit]", *, more: bool, skipped: Sequence[StoreError], early: bool = False
) -> Page:
    """The hits, whether there are `more` or they are `early`, and the areas that were `skipped` as damaged."""
    blocks: list[Block] = [Rows([_hit_row(hit) for hit in hits], empty="Nothing found. Try fewer or shorter words.")]
    if early:
        blocks.append(Paragraph("The index is still being built. Search again in a moment to find more.", "dim"))
    elif more:
        blocks.append(Paragraph("There are more: add a word, or give --limit.", "dim"))
    blocks += [Paragraph(f"Not searched: {error}", "warn") for error in skipped]
    return Page(f"Search: {one_line(words, 60)}", blocks)


def _hit_row(hit: "Hit") -> Row:
    repeats = hit.snippet.rstrip("…").startswith(hit.title.rstrip("…")[:80]) and hit.kind not in ("note", "draft")
    line = hit.snippet if repeats or hit.kind == "memory" else f"{one_line(hit.title, 60)}: {hit.snippet}"
    name = f"{hit.kind} #{hit.id}" if isinstance(hit.id, int) else hit.id
    return Row([Span(name, "dim"), line], run=f"/muse show {hit.id}")
