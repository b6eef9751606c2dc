"""What someone typed into a search: its needles, where they stand in a text, and how well a record fits them."""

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
        """This needle in FTS5's syntax. Terms hold no quotes, so nothing typed is ever read as syntax."""
        whole = f'"{" ".join(self.terms)}"'
        if not self.prefix:
            return whole
        return f'"{self.prefix}"*' if self.terms[0].startswith(self.prefix) else f'({whole} OR "{self.prefix}"*)'

    def strength(self, held: str) -> float:
        """How often this needle is in the indexed text `held`. Words that only begin with it count as a third."""
        count = held.count(f" {' '.join(self.terms)} ")
        return count or (0.3 if self.prefix and f" {self.prefix}" in held else 0)

    def places(self, written: Sequence[str], stems: Sequence[str]) -> Iterator[range]:
        """The tokens that this needle covers, each time it occurs among `written`, whose terms are `stems`."""
        first, size = self.terms[0], len(self.terms)
        starts = {at for at, stem in enumerate(stems) if stem == first and tuple(stems[at : at + size]) == self.terms}
        if self.prefix:
            starts.update(at for at, word in enumerate(map(fold_token, written)) if word.startswith(self.prefix))
        return (range(at, at + size) for at in sorted(starts))


def parse_query(words: str) -> list[QueryTerm]:
    """The needles in `words`. The last word also matches as a prefix, unless something follows it."""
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


def to_fts_query(wanted: Sequence[QueryTerm]) -> str:
    """The FTS5 query for records that hold every needle."""
    return " AND ".join(needle.expression() for needle in wanted)


def narrower_fts_queries(wanted: Sequence[QueryTerm], *, own_title: bool) -> set[str]:
    """Narrower FTS5 queries, one for each thing that `fit` rewards.

    They ask for whole words, for the words side by side, for the words and nothing else, and for a title with them.
    """
    query, whole = to_fts_query(wanted), to_fts_query([needle._replace(prefix="") for needle in wanted])
    found = {whole, f'"{_phrase(wanted)}"', f'^"{_phrase(wanted)} {BREAK}"'}
    if own_title:
        found |= {f"title: ({query})", f"title: ({whole})"}
    return found - {query}


def split_names(wanted: Sequence[QueryTerm], names: Container[str]) -> list[QueryTerm]:
    """`wanted` with a name parted from the run that it opens, since Chinese is typed without spaces: 小林搬家."""
    found: list[QueryTerm] = []
    for needle in wanted:
        run = needle.terms
        cut = next((cut for cut in range(min(len(run) - 1, _NAME_CHARS), 1, -1) if "".join(run[:cut]) in names), 0)
        found += [QueryTerm(run[:cut]), QueryTerm(run[cut:])] if cut else [needle]
    return found


def score_match(wanted: Sequence[QueryTerm], title: str, body: str, *, own_title: bool = True) -> float:
    """How well the indexed `title` and `body` answer `wanted`.

    The score rests on this record alone, so that it compares across kinds and no other record can shift it.
    A title borrowed from a person counts for less than a record's own.
    """
    title_terms = max(title.rpartition(BREAK)[0].count(" ") - 1, 1)
    damping = 0.5 + 0.5 * len(body) / _USUAL_CHARS
    score = 0.0
    for needle in wanted:
        if named := min(needle.strength(title), 1):
            share = len(needle.terms) * len(wanted) / title_terms
            score += named * (1 + min(share, 1) if own_title else 0.5)
        count = needle.strength(body)
        score += count / (count + damping) / (2 if named else 1)
    score /= len(wanted)
    phrase = f" {_phrase(wanted)}"
    return score + (0.5 if len(wanted) > 1 and (phrase in title or phrase in body) else 0)


def _phrase(wanted: Sequence[QueryTerm]) -> str:
    return " ".join(part for needle in wanted for part in needle.terms)
