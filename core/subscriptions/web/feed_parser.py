"""Reading a feed: RSS, Atom or JSON Feed."""

import html
import json
import re
from dataclasses import dataclass
from datetime import datetime
from typing import Any, cast
from xml.parsers import expat

from ... import limits
from ...errors import MuseError
from ...feed.urls import resolve_url
from ...text.strings import one_line
from .dates import read_date
from .markup import html_to_text

_ROOT = re.compile(r"<!--.*?(?:-->|\Z)|<(?:[\w.-]{1,40}:)?(rss|feed|rdf|html)[\s>/]", re.IGNORECASE | re.DOTALL)
_BARE_AMPERSAND = re.compile(rb"&(?!#?\w{1,32};)")
_CDATA = re.compile(rb"(<!\[CDATA\[.*?(?:\]\]>|\Z))", re.DOTALL)
_TOO_DEEP = f"The feed nests deeper than the limit of {limits.NESTING} levels, so Muse does not read it."
_ITEM = re.compile(rb"<(?:item|entry)[\s>]")
_TITLE_CHARS = 300
# Of a longer feed only both ends are read, since either may be the new one.
_END_ITEMS = 500
_MOST_TAGS = 400_000


@dataclass(frozen=True)
class FeedItem:
    """One entry of a feed. Its title is plain text and its body HTML."""

    guid: str
    title: str
    link: str
    body: str
    published: datetime | None = None
    tags: tuple[str, ...] = ()


@dataclass(frozen=True)
class ParsedFeed:
    """A feed's own title and site, and its items in the order given."""

    title: str
    site: str
    items: tuple[FeedItem, ...]


def parse_feed(text: str, url: str) -> ParsedFeed | None:
    """The feed that `text` holds, or None where it is something else, such as a page."""
    if text.lstrip()[:1] == "{":
        return _parse_json_feed(text, url)
    root = next((found for found in _ROOT.finditer(text) if found[1]), None)
    if not root or root[1].lower() == "html":
        return None
    # Entities are declared before the root. Without that part there are none to expand.
    return _parse_xml_feed(text[root.start() :].encode(errors="replace"), url)


def _parse_xml_feed(document: bytes, url: str) -> ParsedFeed:
    from .xml_feed import read_xml_feed

    document = document.replace(b"<!ENTITY", b"&lt;!ENTITY")
    starts = [found.start() for found in _ITEM.finditer(document)]
    if len(starts) > 2 * _END_ITEMS:
        document = document[: starts[_END_ITEMS]] + document[starts[-_END_ITEMS] :]
    if document.count(b"<") > _MOST_TAGS:
        raise MuseError(f"The feed has more tags than the limit of {_MOST_TAGS:,}, so Muse does not read it.")
    document = _escape_ampersands(document)
    well_formed = _check_nesting(document)
    try:
        feed, entries = read_xml_feed(document, well_formed=well_formed)
    except Exception as error:  # Its lenient parser fails in many ways on what is not XML.
        raise MuseError(f"The feed is malformed ({one_line(str(error), 80)}). Try later.") from None
    items = tuple(item for entry in entries if (item := _read_xml_item(entry, url)))
    if not items and not well_formed:
        raise MuseError("The feed is malformed XML, and no item could be read from it. Try later.")
    return ParsedFeed(_xml_title(feed), resolve_url(feed.get("link", ""), url), items)


def _escape_ampersands(document: bytes) -> bytes:
    """Mend the commonest slip in feeds. Left to feedparser, `Q&A` becomes `Q&A;`."""
    parts = _CDATA.split(document)
    parts[::2] = [_BARE_AMPERSAND.sub(b"&amp;", part) for part in parts[::2]]
    return b"".join(parts)


def _check_nesting(document: bytes) -> bool:
    """Refuse a document that nests too deep, and say whether it is well-formed."""
    depth = 0

    def step(by: int) -> None:
        nonlocal depth
        depth += by
        if depth > limits.NESTING:
            raise MuseError(_TOO_DEEP)

    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda _name, _attributes: step(1)
    parser.EndElementHandler = lambda _name: step(-1)
    try:
        parser.Parse(document, True)
    except expat.ExpatError:
        return False
    return True


def _xml_title(entry: Any) -> str:
    title = str(entry.get("title", ""))
    return one_line(
        html_to_text(title) if "html" in entry.get("title_detail", {}).get("type", "") else title, _TITLE_CHARS
    )


def _read_xml_item(entry: Any, url: str) -> FeedItem | None:
    # As a plain dict: feedparser's own maps one key to another, slowly and with warnings.
    fields: dict[str, Any] = dict(entry.items())
    parts: list[Any] = [
        *fields.get("content", ()),
        fields.get("summary_detail") or {"value": fields.get("summary", "")},
    ]
    fullest = max(parts, key=lambda part: len(part.get("value", "")))
    body = fullest.get("value", "")
    dates = (read_date(fields.get(name, ""), fields.get(f"{name}_parsed")) for name in ("published", "updated"))
    published = next(filter(None, dates), None)
    guid, link = fields.get("id", ""), fields.get("link", "")
    # RSS takes a guid for the link unless told otherwise, though it may be just `1`.
    link = "" if link == guid and "/" not in link else link
    return _build_item(
        guid,
        _xml_title(fields),
        resolve_url(link, url),
        _text_to_html(body) if fullest.get("type") == "text/plain" else body,
        published,
        [tag.get("term") for tag in fields.get("tags", ())],
    )


def _parse_json_feed(text: str, url: str) -> ParsedFeed | None:
    try:
        feed = json.loads(text, strict=False)
    except RecursionError:
        raise MuseError(_TOO_DEEP) from None
    except ValueError as error:
        raise MuseError(f"The feed is malformed JSON ({error}). Try later.") from None
    if limits.nests_too_deep(feed):
        raise MuseError(_TOO_DEEP)
    if not isinstance(feed.get("items"), list):
        return None
    entries = [cast(dict[str, Any], entry) for entry in feed["items"] if isinstance(entry, dict)]
    del entries[_END_ITEMS:-_END_ITEMS]
    items = tuple(item for entry in entries if (item := _read_json_item(entry, url)))
    return ParsedFeed(
        one_line(_field(feed, "title"), _TITLE_CHARS), resolve_url(_field(feed, "home_page_url"), url), items
    )


def _read_json_item(entry: dict[str, Any], url: str) -> FeedItem | None:
    tags = entry.get("tags")
    return _build_item(
        _field(entry, "id"),
        one_line(_field(entry, "title"), _TITLE_CHARS),
        resolve_url(_field(entry, "url", "external_url"), url),
        _field(entry, "content_html") or _text_to_html(_field(entry, "content_text", "summary")),
        read_date(_field(entry, "date_published", "date_modified")),
        cast(list[Any], tags) if isinstance(tags, list) else [],
    )


def _field(entry: dict[str, Any], *names: str) -> str:
    """The first of these members that holds text or a number."""
    value = next((entry[name] for name in names if isinstance(entry.get(name), str | int) and entry[name] != ""), "")
    return str(value).encode(errors="replace").decode()


def _text_to_html(text: str) -> str:
    return "".join(f"<p>{html.escape(part)}</p>" for part in re.split(r"\n[ \t\r]*\n", text) if part.strip())


def _build_item(
    guid: str, title: str, link: str, body: str, published: datetime | None, tags: list[Any]
) -> FeedItem | None:
    # Short posts have no title of their own.
    title = title or one_line(html_to_text(body[:4000]), 80) or link
    words = tuple(one_line(tag, 80) for tag in tags[:20] if isinstance(tag, str))
    return FeedItem(guid.strip(), title, link, body, published, words) if title else None
