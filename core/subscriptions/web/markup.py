"""HTML as plain text to match against, and as Markdown to read."""

import html
import re
from typing import TYPE_CHECKING, Any, cast

from ...feed.urls import resolve_url
from ...text.strings import strip_controls

if TYPE_CHECKING:
    from bs4 import BeautifulSoup, Tag

_HIDDEN = re.compile(r"<(script|style)\b.*?(?:</\1\s*>|\Z)|<!--.*?(?:-->|\Z)", re.IGNORECASE | re.DOTALL)
_BREAK = re.compile(r"</?(?:p|div|br|li|h[1-6]|tr|td|blockquote|pre)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_NOT_PROSE = ("script", "style", "noscript", "template", "iframe", "object", "embed", "svg", "canvas", "head")
_SUBHEADINGS = ("h2", "h3", "h4", "h5", "h6")
_CONTROLS = ("button", "input", "select", "textarea", "dialog")
# What Markdown would take for a tag, an entity or a link.
_ACTIVE = re.compile(r"<(?=[a-zA-Z/!?])|&(?=#?\w{1,32};)|\](?=[(:])")
_PLAIN = re.compile(r"[^<&*_\]]*")


def html_to_text(markup: str) -> str:
    """The words of `markup`, a paragraph a line. Quick, and good enough to match against."""
    return html.unescape(_TAG.sub("", _BREAK.sub("\n", _HIDDEN.sub("", markup)))).strip()


def parse_html(markup: str) -> "BeautifulSoup":
    """The tree of `markup`; of its words alone where the parser gives up."""
    from bs4 import BeautifulSoup, ParserRejectedMarkup

    try:
        # The wrapper keeps the parser from warning about text that looks like an address or like XML.
        return BeautifulSoup(f"<div>{markup}</div>", "html.parser")
    except ParserRejectedMarkup:
        return BeautifulSoup(f"<div>{html.escape(html_to_text(markup))}</div>", "html.parser")


def remove_tags(tags: "list[Tag]") -> None:
    """Take `tags` out of their tree."""
    for tag in tags:
        tag.extract()


def html_to_markdown(markup: "str | Tag", base: str) -> str:
    """`markup` as Markdown, with nothing that runs, and only links to the web, made whole against `base`."""
    if isinstance(markup, str) and _PLAIN.fullmatch(bare := re.sub("</?p>", "\0", markup)):
        # Most items are bare paragraphs, and a tree costs a hundred times as much.
        return "\n\n".join(line for part in bare.split("\0") if (line := strip_controls(" ".join(part.split()))))
    from markdownify import MarkdownConverter

    class Converter(MarkdownConverter):
        def escape(self, text: str, parent_tags: Any) -> str:
            return _ACTIVE.sub(r"\\\g<0>", cast(Any, super()).escape(text, parent_tags))

    tree = parse_html(markup) if isinstance(markup, str) else markup
    # The heading of a section that folds.
    for button in [each for each in tree.find_all("button") if each.parent and each.parent.name in _SUBHEADINGS]:
        button.unwrap()
    remove_tags(tree.find_all([*_NOT_PROSE, *_CONTROLS]))
    for tag in tree.find_all(["video", "audio", "source"]):
        tag.attrs = {}
    for link in tree.find_all("a"):
        link.attrs = {"href": _resolve_link(link.get("href"), base)}
    for image in tree.find_all("img"):
        source = _resolve_link(image.get("data-src") or image.get("src"), base)
        # A picture of one pixel is there to count readers.
        if source and image.get("width") not in ("0", "1"):
            image.attrs = {"src": source, "alt": re.sub(r"[\[\]\s]+", " ", str(image.get("alt", ""))).strip()}
        else:
            image.extract()
    try:
        text: str = cast(Any, Converter(heading_style="atx", bullets="-")).convert_soup(tree)
    except (RecursionError, ValueError):
        text = _ACTIVE.sub(r"\\\g<0>", tree.get_text("\n\n", strip=True))
    return re.sub(r"\n{3,}", "\n\n", strip_controls(text)).strip()


def _resolve_link(link: object, base: str) -> str:
    if not isinstance(link, str) or link.startswith("#"):
        return ""
    return resolve_url(link, base).replace(" ", "%20").replace("(", "%28").replace(")", "%29")
