"""Reading a web page: its article without menus and other boilerplate, and the feeds that it points to."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...feed.urls import resolve_url
from ...text.strings import fold, one_line
from .markup import html_to_markdown, parse_html, remove_tags

if TYPE_CHECKING:
    from bs4 import Tag

_FEED_TYPES = ("application/atom+xml", "application/rss+xml", "application/feed+json", "application/rdf+xml")
_MAYBE_FEED_TYPES = ("application/json", "application/xml", "text/xml")
_FEED_PATH = re.compile(r"(?:/(?:feed|rss|atom)/?|\.(?:rss|atom)|(?:feed|rss|atom|index)\.xml|feed\.json)$", re.I)
_BOILERPLATE_ROLES = ("navigation", "banner", "contentinfo", "complementary", "search", "dialog")
_BOILERPLATE_NAME = re.compile(
    r"(?:^|[\s_-])(?:nav|navbar|menu|sidebar|footer|comments?|share|sharing|social|related|promo|ads?|advert\w*"
    r"|cookies?|consent|newsletter|subscribe|breadcrumbs?|pagination|popup|modal)(?:$|[\s_-])",
    re.IGNORECASE,
)
_ENOUGH_CHARS = 500
_MAX_TRAFILATURA_CHARS = 200_000


@dataclass(frozen=True)
class PageArticle:
    """A page's title, and its article as Markdown."""

    title: str
    content: str


def find_feed_links(markup: str, url: str) -> list[str]:
    """The addresses that may be this page's feed, likeliest first."""
    tree = parse_html(markup)
    base = _find_base_url(tree, url)
    alternates = [
        tag for tag in tree.find_all("link") if {"alternate", "feed"} & set(_attribute_text(tag, "rel").split())
    ]
    alternates.sort(key=lambda tag: "comment" in _attribute_text(tag, "title") + _attribute_text(tag, "href"))
    links = [
        tag for kinds in (_FEED_TYPES, _MAYBE_FEED_TYPES) for tag in alternates if _attribute_text(tag, "type") in kinds
    ]
    links += [tag for tag in tree.find_all("a") if _FEED_PATH.search(_attribute_text(tag, "href"))]
    return list(dict.fromkeys(link for tag in links if (link := resolve_url(str(tag.get("href", "")), base))))


def extract_article(markup: str, url: str) -> PageArticle:
    """The article on a page. Its content is empty where the page has no text, as when scripts draw it."""
    tree = parse_html(markup)
    title, base = _find_title(tree), _find_base_url(tree, url)
    # Text that is left open in the head of a sloppy page is still the page.
    for head in tree.find_all("head"):
        head.unwrap()
    remove_tags(tree.find_all(["title", "script", "style", "noscript", "template"]))
    whole = _text_length(tree)
    # A wrapper may be named `has-sidebar`: what holds most of the text is never boilerplate.
    remove_tags([tag for tag in tree.find_all(_is_boilerplate) if tag.name == "nav" or _text_length(tag) * 2 < whole])
    article = _find_article(tree)
    content = (
        ""
        if _is_marked_as_article(article) or whole > _MAX_TRAFILATURA_CHARS
        else _extract_with_trafilatura(tree, base)
    )
    content = content or html_to_markdown(article, base)
    first, _, rest = content.partition("\n")
    repeats_title = first.startswith("#") and fold(first.lstrip("#").replace("\\", "")) == fold(title)
    return PageArticle(title, rest.strip() if repeats_title and rest.strip() else content)


def _attribute_text(tag: "Tag", attribute: str) -> str:
    return " ".join(tag.get_attribute_list(attribute)).strip().lower()


def _find_base_url(tree: "Tag", url: str) -> str:
    base = tree.find("base")
    return resolve_url(str(base.get("href", "")) if base else "", url) or url


def _find_title(tree: "Tag") -> str:
    shared = tree.find("meta", attrs={"property": "og:title"})
    if shared and (title := one_line(str(shared.get("content", "")), 300)):
        return title
    tab = one_line(tree.title.get_text(), 300) if tree.title else ""
    headings = [text for tag in tree.find_all("h1", limit=5) if (text := one_line(tag.get_text(), 300))]
    # The tab adds the site's name after the heading; a heading that ends the tab is the site's name itself.
    return next((text for text in headings if fold(tab).startswith(fold(text))), tab or next(iter(headings), ""))


def _is_marked_as_article(article: "Tag") -> bool:
    """Whether the page itself says that this is its article, which no guess improves on."""
    return article.name == "article" or article.get("itemprop") == "articleBody"


def _extract_with_trafilatura(tree: "Tag", base: str) -> str:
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
    except Exception:  # The built-in extraction is used instead.
        return ""
    if not found or len(found) < _ENOUGH_CHARS:
        return ""
    from markdown_it import MarkdownIt

    # Through HTML again, so that its links pass the same checks as all others.
    return html_to_markdown(MarkdownIt("js-default").render(found), base)


def _find_article(tree: "Tag") -> "Tag":
    """The part of the page that holds its prose."""
    whole = _text_length(tree)
    for marked in (tree.find_all(itemprop="articleBody"), tree.find_all("article"), tree.find_all("main")):
        if marked and _text_length(longest := max(marked, key=_text_length)) * 3 > whole:
            return longest
    prose: dict[int, tuple[int, Tag]] = {}
    for paragraph in tree.find_all(["p", "pre"]):
        # Paragraphs that were never closed nest, and would each count all the later ones.
        if (parent := paragraph.parent) and parent.name != "p":
            own = _text_length(paragraph) - sum(map(_text_length, paragraph.find_all("a")))
            prose[id(parent)] = (prose.get(id(parent), (0, parent))[0] + own, parent)
    total = sum(length for length, _ in prose.values())
    length, densest = max(prose.values(), key=lambda each: each[0], default=(0, tree))
    return densest if length > total * 0.8 and length * 3 > whole else tree


def _is_boilerplate(tag: "Tag") -> bool:
    if tag.name in ("nav", "aside", "footer", "form") or tag.has_attr("hidden"):
        return True
    if tag.name == "header":
        return not tag.find_parent("article")
    named = f"{_attribute_text(tag, 'class')} {_attribute_text(tag, 'id')}"
    blocks = ("div", "section", "ul", "ol", "p")
    return tag.get("role") in _BOILERPLATE_ROLES or (tag.name in blocks and bool(_BOILERPLATE_NAME.search(named)))


def _text_length(tag: "Tag") -> int:
    return sum(map(len, tag.stripped_strings))
