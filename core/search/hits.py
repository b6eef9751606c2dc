"""Finding records by their words: which match, in what order, and how each is shown."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import msgspec

from ..store import Record
from ..text.strings import one_line
from .documents import Owners, is_about_someone, is_visible, title_of
from .fts_table import FtsTable
from .indexer import TableIndexer
from .query import QueryTerm, narrower_fts_queries, score_match, to_fts_query
from .snippets import Ranges, find_match_ranges, make_snippet

_MAX_RANKED = 100  # of each kind; a query that matches more than this is too common for its order to mean much


class Hit(msgspec.Struct, frozen=True, kw_only=True):
    """A record that was found. Both texts are one printable line; the ranges are `(start, end)` in characters."""

    id: str | int
    kind: str
    title: str
    snippet: str
    score: float
    title_matches: Ranges = ()
    snippet_matches: Ranges = ()


class Match(NamedTuple):
    """A record that holds every query term, before it is read from the store."""

    score: float
    doc: int
    indexer: TableIndexer


def find_matches(
    fts: FtsTable, indexer: TableIndexer, query_terms: Sequence[QueryTerm], limit: int | None
) -> Iterator[Match]:
    """The records of one table that are worth ranking, the newest first."""
    max_rows, query = limit and max(limit, _MAX_RANKED), to_fts_query(query_terms)
    own_title = not is_about_someone(indexer.table.kind)
    rows = fts.find_newest(query, max_rows)
    if len(rows) == max_rows:
        # Too many to rank them all, so the older ones that are sure to rank well are fetched separately.
        for better in narrower_fts_queries(query_terms, own_title=own_title):
            rows += fts.find_newest(better, max_rows)
        rows = sorted({row[0]: row for row in rows}.values(), reverse=True)
    return (
        Match(round(score_match(query_terms, title, body, own_title=own_title), 2), doc, indexer)
        for doc, title, body in rows
    )


def load_ranked(found: Sequence[Match], mind: str) -> Iterator[tuple[Match, Record]]:
    """The records of `found`. They come from the store, so the index can never show what is gone."""
    for match in sorted(found, key=lambda match: -match.score):
        record: Record | None = match.indexer.table.get(match.doc)
        if record and is_visible(record, mind):
            yield match, record


def build_hits(ranked: Iterable[tuple[Match, Record]], query_terms: Sequence[QueryTerm]) -> Iterator[Hit]:
    """Each record with its title and snippet."""
    owners: dict[TableIndexer, Owners] = {}
    for (score, _, indexer), record in ranked:
        if indexer not in owners:
            owners[indexer] = indexer.owners()
        title, line = one_line(title_of(record, owners[indexer])), make_snippet(indexer.text_of(record), query_terms)
        marked = find_match_ranges(line, query_terms)
        if not marked and not is_about_someone(type(record)):
            line = make_snippet(f"{record.label} · {line}" if line else record.label, query_terms)
            marked = find_match_ranges(line, query_terms)
        yield Hit(
            id=record.id,
            kind=record.stored_as.noun,
            title=title,
            snippet=line,
            score=score,
            title_matches=find_match_ranges(title, query_terms),
            snippet_matches=marked,
        )
