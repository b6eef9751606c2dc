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

_RANKED = 100  # of each kind; a query that matches more than this is too common for its order to mean much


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
    """A record that holds every needle, before it is read from the store."""

    score: float
    doc: int
    source: TableIndexer


def find_matches(
    shelf: FtsTable, source: TableIndexer, wanted: Sequence[QueryTerm], limit: int | None
) -> Iterator[Match]:
    """The records of one shelf that are worth ranking, the newest first."""
    most, query = limit and max(limit, _RANKED), to_fts_query(wanted)
    own_title = not is_about_someone(source.table.kind)
    rows = shelf.newest(query, most)
    if len(rows) == most:
        # Too many to rank them all, so the older ones that are sure to rank well are fetched apart.
        for better in narrower_fts_queries(wanted, own_title=own_title):
            rows += shelf.newest(better, most)
        rows = sorted({row[0]: row for row in rows}.values(), reverse=True)
    return (
        Match(round(score_match(wanted, title, body, own_title=own_title), 2), doc, source) for doc, title, body in rows
    )


def load_ranked(found: Sequence[Match], mind: str) -> Iterator[tuple[Match, Record]]:
    """The records of `found`. They come from the store, so the index can never show what is gone."""
    for match in sorted(found, key=lambda match: -match.score):
        record: Record | None = match.source.table.get(match.doc)
        if record and is_visible(record, mind):
            yield match, record


def build_hits(ranked: Iterable[tuple[Match, Record]], wanted: Sequence[QueryTerm]) -> Iterator[Hit]:
    """Each record with its title and snippet."""
    owners: dict[TableIndexer, Owners] = {}
    for (score, _, source), record in ranked:
        if source not in owners:
            owners[source] = source.owners()
        title, line = one_line(title_of(record, owners[source])), make_snippet(source.text_of(record), wanted)
        marked = find_match_ranges(line, wanted)
        if not marked and not is_about_someone(type(record)):
            line = make_snippet(f"{record.label} · {line}" if line else record.label, wanted)
            marked = find_match_ranges(line, wanted)
        yield Hit(
            id=record.id,
            kind=record.stored_as.noun,
            title=title,
            snippet=line,
            score=score,
            title_matches=find_match_ranges(title, wanted),
            snippet_matches=marked,
        )
