"""Finding records by their words: which match, in what order, and how each is shown."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import msgspec

from ..store import Record
from ..text.strings import one_line
from .documents import Owners, is_about_someone, is_visible, keeps_bodies, title_of
from .fts_table import FtsTable
from .indexer import TableIndexer
from .query import QueryTerm, make_scorer, narrower_fts_queries, to_fts_query
from .snippets import Highlighter, Ranges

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
    docs = set(fts.find_newest(query, max_rows))
    if len(docs) == max_rows:
        # Too many to rank them all, so the older ones that are sure to rank well are fetched separately.
        for chain in narrower_fts_queries(query_terms, own_title=own_title, long_body=keeps_bodies(indexer.table.kind)):
            for better in chain:
                docs.update(found := fts.find_newest(better, max_rows))
                if len(found) != max_rows:
                    break
    score, texts = make_scorer(query_terms, own_title=own_title), fts.read_texts(sorted(docs, reverse=True))
    return (Match(round(score(title, body), 2), doc, indexer) for doc, title, body in texts)


def load_ranked(found: Sequence[Match], mind: str) -> Iterator[tuple[Match, Record]]:
    """The records of `found`. They come from the store, so the index can never show what is gone."""
    for match in sorted(found, key=lambda match: -match.score):
        record: Record | None = match.indexer.table.get(match.doc)
        if record and is_visible(record, mind):
            yield match, record


def build_hits(ranked: Iterable[tuple[Match, Record]], query_terms: Sequence[QueryTerm]) -> Iterator[Hit]:
    """Each record with its title and snippet."""
    owners: dict[TableIndexer, Owners] = {}
    highlighter = Highlighter(query_terms)
    for (score, _, indexer), record in ranked:
        if indexer not in owners:
            owners[indexer] = indexer.owners()
        title, line = one_line(title_of(record, owners[indexer])), highlighter.make_snippet(indexer.text_of(record))
        marked = highlighter.find_ranges(line)
        if not marked and not is_about_someone(type(record)):
            line = highlighter.make_snippet(f"{record.label} · {line}" if line else record.label)
            marked = highlighter.find_ranges(line)
        yield Hit(
            id=record.id,
            kind=record.stored_as.noun,
            title=title,
            snippet=line,
            score=score,
            title_matches=highlighter.find_ranges(title),
            snippet_matches=marked,
        )
