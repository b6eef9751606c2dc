"""Running feedparser over an XML feed, without its slowest bookkeeping."""

import io
import xml.sax
from contextlib import suppress
from typing import Any, Self, cast
from xml.sax.handler import feature_namespaces

import feedparser
import feedparser.api

_StrictFeedParser: Any = cast(Any, feedparser.api).StrictFeedParser


class _ContentParams(dict[str, Any]):
    """An element's type, language and base. feedparser's own dict is slow to read, and slower to copy."""

    def __deepcopy__(self, memo: object) -> Self:
        return type(self)(self)


class _Handler(_StrictFeedParser):
    """feedparser's handler for well-formed XML. Bodies are cleaned when one is picked."""

    sanitize_html = resolve_relative_uris = False
    # The inherited method only passes each piece of text on, and escaped HTML has a piece for each entity.
    characters = _StrictFeedParser.handle_data

    def push_content(self, *arguments: Any) -> None:
        _StrictFeedParser.push_content(self, *arguments)
        self.contentparams = _ContentParams(self.contentparams)

    def resolve_uri(self, uri: str) -> str:
        # With no `xml:base`, all that feedparser does is to drop a third slash.
        return _StrictFeedParser.resolve_uri(self, uri) if self.baseuri or ":///" in uri else uri


def read_xml_feed(document: bytes, *, well_formed: bool) -> tuple[Any, list[Any]]:
    """The feed and the entries that `feedparser.parse` finds in `document`, which is UTF-8 and starts at its root."""
    if well_formed:
        handler = _Handler("", None, "utf-8")
        reader = xml.sax.make_parser()
        reader.setFeature(feature_namespaces, True)
        reader.setContentHandler(handler)
        with suppress(xml.sax.SAXException):  # such as a prefix that is not declared
            reader.parse(io.BytesIO(document))
            return handler.feeddata, handler.entries
    # A stream, since feedparser takes bytes for the name of a file.
    parsed = cast(Any, feedparser).parse(
        io.BytesIO(document),
        response_headers={"content-type": "application/xml; charset=utf-8"},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    return parsed.feed, parsed.entries
