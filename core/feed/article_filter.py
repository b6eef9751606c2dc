"""Finding the articles that hold every word of a query."""

from collections.abc import Callable, Iterator, Sequence

from ..text.strings import fold
from .records import Article


class ArticleFilter:
    """Remembers the words of each article that a query has read, so that a server's next one opens no files."""

    def __init__(self, content_of: Callable[[Article], str]) -> None:
        self._content_of = content_of
        self._cache: dict[str, tuple[Article, bytes]] = {}

    def filter(self, articles: Sequence[Article], query: str) -> Iterator[Article]:
        """Those of `articles` that hold each word of `query`, whole or inside a longer one, in any case or width."""
        if len(self._cache) > len(articles) * 2:
            self._cache.clear()
        first, *others = fold(query).encode(errors="replace").split() or [b""]
        for article in articles:
            known = self._cache.get(article.id)
            if known is None or known[0] is not article:
                # Another process's write makes every record a new object, though few have changed.
                words = known[1] if known and known[0] == article else self._read_words(article)
                known = self._cache[article.id] = (article, words)
            if first in known[1] and all(word in known[1] for word in others):
                yield article

    def _read_words(self, article: Article) -> bytes:
        text = " ".join([article.title, article.why, article.key, *article.sources, self._content_of(article)])
        # No word of a query spans a space, so repeats and order can go, and there is less to fold and to scan.
        return fold(b" ".join(set(text.encode().split())).decode()).encode()
