"""Parsing a search query into terms, writing them as FTS5, and scoring a record against them."""

from collections.abc import Callable, Container, Sequence
from itertools import groupby
from typing import NamedTuple

from ..text.lexicon import STOP_WORDS
from ..text.tokens import BREAK, fold_token, is_unspaced, to_term, tokenize

_MOST_CHARS = 2_000
_MOST_TERMS = 32
_USUAL_CHARS = 400
_NAME_CHARS = 8
_PREFIX_WEIGHT = 0.3  # of words that only begin with a term, against one whole word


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

    def can_start_at(self, token: str) -> bool:
        """Whether `token`, as it is written, is this query term or its first character."""
        return to_term(token) == self.terms[0] or (bool(self.prefix) and fold_token(token).startswith(self.prefix))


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


def narrower_fts_queries(query_terms: Sequence[QueryTerm], *, own_title: bool, long_body: bool) -> list[list[str]]:
    """Narrower FTS5 queries, one for each thing that the score rewards. Within a list, each narrows the one before.

    They ask for whole words, for the words side by side, for the words and nothing else, and for a title with them.
    A `long_body` is never the words and nothing else, and is slow to check.
    """
    query, whole = to_fts_query(query_terms), to_fts_query([term._replace(prefix="") for term in query_terms])
    phrase = _phrase(query_terms)
    chains = [[whole, f'"{phrase}"', f'{"title: " if long_body else ""}^"{phrase} {BREAK}"']]
    if own_title:
        chains.append([f"title: ({query})", f"title: ({whole})"])
    return [[each for each in dict.fromkeys(chain) if each != query] for chain in chains]


def split_names(query_terms: Sequence[QueryTerm], names: Container[str]) -> list[QueryTerm]:
    """`query_terms` with a name parted from the run that it opens, since Chinese is typed without spaces: 小林搬家."""
    found: list[QueryTerm] = []
    for term in query_terms:
        run = term.terms
        cut = next((cut for cut in range(min(len(run) - 1, _NAME_CHARS), 1, -1) if "".join(run[:cut]) in names), 0)
        found += [QueryTerm(run[:cut]), QueryTerm(run[cut:])] if cut else [term]
    return found


def make_scorer(query_terms: Sequence[QueryTerm], *, own_title: bool) -> Callable[[str, str], float]:
    """A function that says how well an indexed title and body answer `query_terms`.

    The score rests on that record alone, so that it compares across kinds and no other record can shift it.
    A title borrowed from a person counts for less than a record's own.
    """
    count, phrase = len(query_terms), f" {_phrase(query_terms)}"
    needles = [
        (f" {' '.join(each.terms)} ", each.prefix and f" {each.prefix}", len(each.terms)) for each in query_terms
    ]

    def score(title: str, body: str) -> float:
        damping = 0.5 + 0.5 * len(body) / _USUAL_CHARS
        total = 0.0
        for whole, prefix, size in needles:
            named = 1 if whole in title else _PREFIX_WEIGHT if prefix and prefix in title else 0
            if named:
                title_terms = max(title.rpartition(BREAK)[0].count(" ") - 1, 1)
                total += named * (1 + min(size * count / title_terms, 1) if own_title else 0.5)
            times = body.count(whole) or (_PREFIX_WEIGHT if prefix and prefix in body else 0)
            total += times / (times + damping) / (2 if named else 1)
        return total / count + (0.5 if count > 1 and (phrase in title or phrase in body) else 0)

    return score


def _phrase(query_terms: Sequence[QueryTerm]) -> str:
    return " ".join(part for term in query_terms for part in term.terms)
