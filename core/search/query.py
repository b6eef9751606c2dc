"""Parsing a search query into terms, writing them as FTS5, and scoring a record against them."""

from collections.abc import Container, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ..text.lexicon import STOP_WORDS
from ..text.tokens import BREAK, fold_token, is_unspaced, to_term, tokenize

_MOST_CHARS = 2_000
_MOST_TERMS = 32
_USUAL_CHARS = 400
_NAME_CHARS = 8


class QueryTerm(NamedTuple):
    """One word, or one run of Chinese characters. `prefix` is set for a word that may still be being typed."""

    terms: tuple[str, ...]
    prefix: str = ""
    optional: bool = False

    def expression(self) -> str:
        """This query term in FTS5's syntax. Terms hold no quotes, so nothing typed is ever read as syntax."""
        whole = f'"{" ".join(self.terms)}"'
        if not self.prefix:
            return whole
        return f'"{self.prefix}"*' if self.terms[0].startswith(self.prefix) else f'({whole} OR "{self.prefix}"*)'

    def count_in(self, indexed: str) -> float:
        """How often this term is in the indexed text `indexed`. Words that only begin with it count as a third."""
        count = indexed.count(f" {' '.join(self.terms)} ")
        return count or (0.3 if self.prefix and f" {self.prefix}" in indexed else 0)

    def find_spans(self, written: Sequence[str], stems: Sequence[str]) -> Iterator[range]:
        """The tokens that this query term covers, each time it occurs among `written`, whose terms are `stems`."""
        first, size = self.terms[0], len(self.terms)
        starts = {at for at, stem in enumerate(stems) if stem == first and tuple(stems[at : at + size]) == self.terms}
        if self.prefix:
            starts.update(at for at, word in enumerate(map(fold_token, written)) if word.startswith(self.prefix))
        return (range(at, at + size) for at in sorted(starts))


def parse_query(words: str) -> list[QueryTerm]:
    """The query terms in `words`. The last word also matches as a prefix, unless something follows it."""
    words = words[:_MOST_CHARS]
    found: list[QueryTerm] = []
    for unspaced, group in groupby(tokenize(words), is_unspaced):
        if unspaced:
            found.append(QueryTerm(tuple(map(to_term, group))))
        else:
            found += [
                QueryTerm((to_term(word),), optional=fold_token(word) in STOP_WORDS)
                for word in group
                if to_term(word) != BREAK
            ]
    last = "".join(tokenize(words)[-1:])
    if found and words.endswith(last) and fold_token(last).isalnum() and not is_unspaced(last):
        found[-1] = found[-1]._replace(prefix=fold_token(last))
    return list(dict.fromkeys(found))[:_MOST_TERMS]


def to_fts_query(query_terms: Sequence[QueryTerm]) -> str:
    """The FTS5 query for records that hold every query term."""
    return " AND ".join(term.expression() for term in query_terms)


def narrower_fts_queries(query_terms: Sequence[QueryTerm], *, own_title: bool) -> set[str]:
    """Narrower FTS5 queries, one for each thing that `score_match` rewards.

    They ask for whole words, for the words side by side, for the words and nothing else, and for a title with them.
    """
    query, whole = to_fts_query(query_terms), to_fts_query([term._replace(prefix="") for term in query_terms])
    found = {whole, f'"{_phrase(query_terms)}"', f'^"{_phrase(query_terms)} {BREAK}"'}
    if own_title:
        found |= {f"title: ({query})", f"title: ({whole})"}
    return found - {query}


def split_names(query_terms: Sequence[QueryTerm], names: Container[str]) -> list[QueryTerm]:
    """`query_terms` with a name parted from the run that it opens, since Chinese is typed without spaces: 小林搬家."""
    found: list[QueryTerm] = []
    for term in query_terms:
        run = term.terms
        cut = next((cut for cut in range(min(len(run) - 1, _NAME_CHARS), 1, -1) if "".join(run[:cut]) in names), 0)
        found += [QueryTerm(run[:cut]), QueryTerm(run[cut:])] if cut else [term]
    return found


def score_match(query_terms: Sequence[QueryTerm], title: str, body: str, *, own_title: bool = True) -> float:
    """How well the indexed `title` and `body` answer `query_terms`.

    The score rests on this record alone, so that it compares across kinds and no other record can shift it.
    A title borrowed from a person counts for less than a record's own.
    """
    title_terms = max(title.rpartition(BREAK)[0].count(" ") - 1, 1)
    damping = 0.5 + 0.5 * len(body) / _USUAL_CHARS
    score = 0.0
    for term in query_terms:
        if named := min(term.count_in(title), 1):
            share = len(term.terms) * len(query_terms) / title_terms
            score += named * (1 + min(share, 1) if own_title else 0.5)
        count = term.count_in(body)
        score += count / (count + damping) / (2 if named else 1)
    score /= len(query_terms)
    phrase = f" {_phrase(query_terms)}"
    return score + (0.5 if len(query_terms) > 1 and (phrase in title or phrase in body) else 0)


def _phrase(query_terms: Sequence[QueryTerm]) -> str:
    return " ".join(part for term in query_terms for part in term.terms)
