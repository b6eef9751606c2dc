"""Reading a web page: its article without menus and other boilerplate, and the feeds that it points to."""

import re
import warnings
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...feed.urls import resolve_url
from ...text.strings import fold, one_line
from .boilerplate import HEADINGS, has_prose, is_boilerplate, is_headed_text, text_length, unlinked_length
from .markup import html_to_markdown, parse_html, remove_tags

if TYPE_CHECKING:
    from bs4 import Tag

_FEED_TYPES = ("application/atom+xml", "application/rss+xml", "application/feed+json", "application/rdf+xml")
_MAYBE_FEED_TYPES = ("application/json", "application/xml", "text/xml")
_FEED_PATH = re.compile(r"(?:/(?:feed|rss|atom)/?|\.(?:rss|atom)|(?:feed|rss|atom|index)\.xml|feed\.json)$", re.I)
_NOT_LETTERS = re.compile(r"[\W_]+")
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
    whole = text_length(tree)
    # A wrapper may be named `has-sidebar`: what holds most of the text is never boilerplate.
    remove_tags([tag for tag in tree.find_all(is_boilerplate) if tag.name == "nav" or text_length(tag) * 2 < whole])
    article = _find_article(tree)
    content = (
        ""
        if _is_marked_as_article(article) or whole > _MAX_TRAFILATURA_CHARS
        else _extract_with_trafilatura(tree, base)
    )
    if not content or not _keeps_sections(content, article):
        content = html_to_markdown(article, base)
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
        # Its downloader, which Muse does not use, warns on import that PySocks is missing.
        with warnings.catch_warnings(action="ignore"):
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
    whole = text_length(tree)
    for marked in (tree.find_all(itemprop="articleBody"), tree.find_all("article"), tree.find_all("main")):
        if marked and text_length(longest := max(marked, key=text_length)) * 3 > whole:
            # One article may come in several marked parts, with advertisements between them.
            return _find_common_holder(marked) if longest.has_attr("itemprop") else longest
    prose: dict[int, tuple[int, Tag]] = {}
    for paragraph in tree.find_all(["p", "pre"]):
        # Paragraphs that were never closed nest, and would each count all the later ones.
        if (parent := paragraph.parent) and parent.name != "p":
            own = unlinked_length(paragraph)
            prose[id(parent)] = (prose.get(id(parent), (0, parent))[0] + own, parent)
    total = sum(length for length, _ in prose.values())
    length, densest = max(prose.values(), key=lambda each: each[0], default=(0, tree))
    return _include_sections(densest) if length > total * 0.8 and length * 3 > whole else tree


def _find_common_holder(parts: "list[Tag]") -> "Tag":
    lines = [[*reversed(list(part.parents)), part] for part in parts]
    return [tags[0] for tags in zip(*lines, strict=False) if all(tag is tags[0] for tag in tags)][-1]


def _include_sections(part: "Tag") -> "Tag":
    """`part`, or what holds it together with the sections that stand beside it."""
    for holder in (part, *part.parents):
        beside = (*holder.find_previous_siblings(), *holder.find_next_siblings())
        if holder.parent and any(_continues_article(tag, is_near=holder is part) for tag in beside):
            part = holder.parent
    return part


def _continues_article(tag: "Tag", *, is_near: bool) -> bool:
    return tag.name in HEADINGS[1:] or is_headed_text(tag) or (is_near and has_prose(tag))


def _keeps_sections(content: str, article: "Tag") -> bool:
    """Whether `content` has the opening words of each section of `article`."""
    letters = _NOT_LETTERS.sub("", content)
    headings = article.find_all(HEADINGS[1:])
    first_paragraphs = {id(tag.parent): tag for tag in reversed(article.find_all("p"))}.values()
    openings = [*headings, *(each.find_next(["p", "li", "pre", "td"]) for each in headings)]
    openings += filter(has_prose, first_paragraphs)
    return all(_NOT_LETTERS.sub("", next(tag.stripped_strings, "")) in letters for tag in openings if tag)
