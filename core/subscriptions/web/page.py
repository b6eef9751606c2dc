"""Reading a web page: its article without the furniture, and the feeds that it points to."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...feed.address import resolved
from ...text import fold, one_line
from .markup import markdown, parsed, remove

if TYPE_CHECKING:
    from bs4 import Tag

_FEED_TYPES = ("application/atom+xml", "application/rss+xml", "application/feed+json", "application/rdf+xml")
_MAYBE_FEED_TYPES = ("application/json", "application/xml", "text/xml")
_FEED_PATH = re.compile(r"(?:/(?:feed|rss|atom)/?|\.(?:rss|atom)|(?:feed|rss|atom|index)\.xml|feed\.json)$", re.I)
_FURNITURE_ROLES = ("navigation", "banner", "contentinfo", "complementary", "search", "dialog")
_FURNITURE_NAME = re.compile(
    r"(?:^|[\s_-])(?:nav|navbar|menu|sidebar|footer|comments?|share|sharing|social|related|promo|ads?|advert\w*"
    r"|cookies?|consent|newsletter|subscribe|breadcrumbs?|pagination|popup|modal)(?:$|[\s_-])",
    re.IGNORECASE,
)
_ENOUGH_CHARS = 500
_TOO_LONG_TO_JUDGE = 200_000


@dataclass(frozen=True)
class Readable:
    """A page's title, and its article as Markdown."""

    title: str
    content: str


def feed_links(markup: str, url: str) -> list[str]:
    """The addresses that may be this page's feed, likeliest first."""
    tree = parsed(markup)
    base = _base(tree, url)
    alternates = [tag for tag in tree.find_all("link") if {"alternate", "feed"} & set(_words(tag, "rel").split())]
    alternates.sort(key=lambda tag: "comment" in _words(tag, "title") + _words(tag, "href"))
    links = [tag for kinds in (_FEED_TYPES, _MAYBE_FEED_TYPES) for tag in alternates if _words(tag, "type") in kinds]
    links += [tag for tag in tree.find_all("a") if _FEED_PATH.search(_words(tag, "href"))]
    return list(dict.fromkeys(link for tag in links if (link := resolved(str(tag.get("href", "")), base))))


def readable(markup: str, url: str) -> Readable:
    """The article on a page. Its content is empty where the page has no text, as when scripts draw it."""
    tree = parsed(markup)
    title, base = _title(tree), _base(tree, url)
    # Text that is left open in the head of a sloppy page is still the page.
    for head in tree.find_all("head"):
        head.unwrap()
    remove(tree.find_all(["title", "script", "style", "noscript", "template"]))
    whole = _length(tree)
    # A wrapper may be named `has-sidebar`: what holds most of the text is never furniture.
    remove([tag for tag in tree.find_all(_is_furniture) if tag.name == "nav" or _length(tag) * 2 < whole])
    article = _article(tree)
    content = "" if _marked(article) or whole > _TOO_LONG_TO_JUDGE else _extracted(tree, base)
    content = content or markdown(article, base)
    first, _, rest = content.partition("\n")
    repeats_title = first.startswith("#") and fold(first.lstrip("#").replace("\\", "")) == fold(title)
    return Readable(title, rest.strip() if repeats_title and rest.strip() else content)


def _words(tag: "Tag", attribute: str) -> str:
    return " ".join(tag.get_attribute_list(attribute)).strip().lower()


def _base(tree: "Tag", url: str) -> str:
    base = tree.find("base")
    return resolved(str(base.get("href", "")) if base else "", url) or url


def _title(tree: "Tag") -> str:
    shared = tree.find("meta", attrs={"property": "og:title"})
    if shared and (title := one_line(str(shared.get("content", "")), 300)):
        return title
    tab = one_line(tree.title.get_text(), 300) if tree.title else ""
    headings = [text for tag in tree.find_all("h1", limit=5) if (text := one_line(tag.get_text(), 300))]
    # The tab adds the site's name after the heading; a heading that ends the tab is the site's name itself.
    return next((text for text in headings if fold(tab).startswith(fold(text))), tab or next(iter(headings), ""))


def _marked(article: "Tag") -> bool:
    """Whether the page itself says that this is its article, which no guess improves on."""
    return article.name == "article" or article.get("itemprop") == "articleBody"


def _extracted(tree: "Tag", base: str) -> str:
    """What trafilatura finds, where the `pages` extra is installed and the page is long enough for it to judge."""
    try:
        import trafilatura
    except ImportError:
        return ""
    try:
        found = trafilatura.extract(
            str(tree),
            url=base,
            output_format="markdown",
            include_comments=False,
            include_links=True,
            favor_precision=True,
        )
    except Exception:  # The plainer reading still stands.
        return ""
    if not found or len(found) < _ENOUGH_CHARS:
        return ""
    from markdown_it import MarkdownIt

    # Through HTML again, so that its links pass the same checks as all others.
    return markdown(MarkdownIt("js-default").render(found), base)


def _article(tree: "Tag") -> "Tag":
    """The part of the page that holds its prose."""
    whole = _length(tree)
    for marked in (tree.find_all(itemprop="articleBody"), tree.find_all("article"), tree.find_all("main")):
        if marked and _length(longest := max(marked, key=_length)) * 3 > whole:
            return longest
    prose: dict[int, tuple[int, Tag]] = {}
    for paragraph in tree.find_all(["p", "pre"]):
        # Paragraphs that were never closed nest, and would each count all the later ones.
        if (parent := paragraph.parent) and parent.name != "p":
            own = _length(paragraph) - sum(map(_length, paragraph.find_all("a")))
            prose[id(parent)] = (prose.get(id(parent), (0, parent))[0] + own, parent)
    total = sum(length for length, _ in prose.values())
    length, densest = max(prose.values(), key=lambda each: each[0], default=(0, tree))
    return densest if length > total * 0.8 and length * 3 > whole else tree


def _is_furniture(tag: "Tag") -> bool:
    if tag.name in ("nav", "aside", "footer", "form") or tag.has_attr("hidden"):
        return True
    if tag.name == "header":
        return not tag.find_parent("article")
    named = f"{_words(tag, 'class')} {_words(tag, 'id')}"
    blocks = ("div", "section", "ul", "ol", "p")
    return tag.get("role") in _FURNITURE_ROLES or (tag.name in blocks and bool(_FURNITURE_NAME.search(named)))


def _length(tag: "Tag") -> int:
    return sum(map(len, tag.stripped_strings))
