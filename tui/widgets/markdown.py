"""Markdown as lines, parsed a little at a time. Textual's widget mounts every block, too slow for a long article."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import chain, repeat
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node
from textual.content import Content
from textual.style import Style

from ...core.feed.urls import is_web_url
from ...core.text.han import is_han
from ...core.text.strings import strip_controls
from ...core.views.page import Row, Rows
from ..text import ACCENT, FAINT, MUTED, PRIMARY, safe
from .page_line import HEADING, LINK, RULE
from .table_layout import lay_out_table
from .wrapping import wrap

_WINDOW_CHARS = 2_000
_WIDEST_CHARS = 8_000
_LINE_CHARS = 1_000
_DEEPEST = 30
_CODE = "$text-secondary"
_STYLES = {"strong": "bold", "em": "italic", "s": "strike"}
_DEFINITION = re.compile(r"^ {0,3}\[[^\]\n]{1,200}\]: *\S.*$", re.MULTILINE)
_NARROWEST = 12


def markdown_lines(text: str, width: int) -> Iterator[tuple[Content, int]]:
    """Each line of `text`, with about how many of its characters come before that line."""
    for number, (block, start, end) in enumerate(_parse_blocks(strip_controls(text))):
        if number:
            yield Content(), start - 1
        for content in _render_block(block, width):
            yield content, min(start, end - 1)
            start += len(content.plain.lstrip(" │•"))


@cache
def _parser() -> MarkdownIt:
    """HTML stays text, and so does a picture's address: nothing in an article is fetched."""
    return MarkdownIt("commonmark", {"html": False, "maxNesting": _DEEPEST}).enable(["table", "strikethrough"])


def _parse_blocks(text: str) -> Iterator[tuple[Node, int, int]]:
    """The top blocks and where they stand. The last of a window may be cut short, so the next window starts at it.

    A block that fills the widest window is cut there, and goes on in the next under its own opening lines.
    """
    parser = _parser()
    links: dict[str, Any] = {}
    if "]:" in text:
        parser.parse("\n\n".join(_DEFINITION.findall(text)[:1000]), links)
    start, size, opening = 0, _WINDOW_CHARS, ""
    while start < len(text):
        end = _window_end(text, start, size)
        window = opening + text[start:end]
        blocks = _parse_window(parser, window, links)
        offsets = [start, *(max(start, start - len(opening) + found.end()) for found in re.finditer("\n", window))]
        edges = [*(offsets[block.map[0] if block.map else 0] for block in blocks), end]
        complete = len(blocks) if end == len(text) else max(0, len(blocks) - 1)
        if complete == 0 and size < _WIDEST_CHARS:
            size = min(size * 4, _WIDEST_CHARS)
            continue
        opening = _continuation_header(blocks[0], window) if blocks and not complete else ""
        complete = complete or len(blocks)
        yield from zip(blocks[:complete], edges, edges[1:], strict=False)
        start, size = edges[complete], _WINDOW_CHARS


def _window_end(text: str, start: int, size: int) -> int:
    """After a line; in a line without end, after a word."""
    least = start + size
    if len(text) <= least + _LINE_CHARS and "\n" not in text[least:]:
        return len(text)
    ends = (text.find(mark, least, least + _LINE_CHARS) + 1 for mark in "\n ")
    return next(filter(None, ends), least)


def _parse_window(parser: MarkdownIt, window: str, links: dict[str, Any]) -> list[Node]:
    """Text that nests too deeply is shown as it was written, since the parser would drop some of it."""
    with suppress(RecursionError):
        tokens = parser.parse(window, links)
        if all(token.level < _DEEPEST - 1 for token in tokens):
            return Node(tokens).children
    return Node(MarkdownIt("zero").parse(window)).children


def _continuation_header(cut: Node, window: str) -> str:
    """The lines that make what follows a cut block a part of the same fence or table."""
    first, last = cut.map or (0, 0)
    lines = window.split("\n")
    closed = cut.type == "fence" and cut.content.count("\n") < last - first - 1
    count = 0 if closed else {"fence": 1, "table": 2}.get(cut.type, 0)
    head = "".join(f"{each}\n" for each in lines[first : first + count])
    return head if len(head) < _LINE_CHARS else ""


def _render_block(node: Node, width: int) -> Iterator[Content]:
    match node.type:
        case "heading":
            return wrap(_render_inline(node).stylize_before(HEADING if node.tag in ("h1", "h2") else "bold"), width)
        case "bullet_list" | "ordered_list":
            return _render_list(node, width)
        case "blockquote":
            quoted = (each.stylize_before(f"italic {MUTED}") for each in _render_children(node, width - 2))
            return (safe("│ ", FAINT) + each for each in quoted)
        case "fence" | "code_block":
            return (each.pad_left(2) for each in wrap(safe(node.content.rstrip("\n"), _CODE), width - 2))
        case "hr":
            return iter([safe("─" * width, RULE)])
        case "table":
            head, *rows = (
                [_render_inline(each).plain for each in row.children] for part in node.children for row in part
            )
            table = Rows([Row(row) for row in rows], head, " · ".join(head))
            return (each.content for each in lay_out_table(table, width))
        case _:
            return wrap(_render_inline(node), width)


def _render_children(node: Node, width: int) -> Iterator[Content]:
    tight = any(child.hidden for child in node.children)
    for number, child in enumerate(node.children):
        if number and not tight:
            yield Content()
        yield from _render_block(child, max(width, _NARROWEST))


def _render_list(node: Node, width: int) -> Iterator[Content]:
    first = int(node.attrs.get("start", 1))
    cells = len(f"{first + len(node.children) - 1}. ") if node.type == "ordered_list" else 2
    for number, item in enumerate(node.children, first):
        mark = safe((f"{number}. " if node.type == "ordered_list" else "• ").rjust(cells), ACCENT)
        lines = _render_children(item, width - cells) if item.children else [Content()]
        yield from map(Content.append, chain([mark], repeat(Content(" " * cells))), lines)


def _render_inline(node: Node) -> Content:
    parts: list[Content] = []
    for child in node.children:
        match child.type:
            case "text":
                parts.append(safe(child.content))
            case "code_inline":
                parts.append(safe(child.content, _CODE))
            case "softbreak":
                last = parts[-1].plain[-1:] if parts else ""
                parts.append(Content("" if last and (is_han(last) or last in "，。、；：？！") else " "))
            case "hardbreak":
                parts.append(Content("\n"))
            case "image":
                parts.append(safe(f"[picture: {child.content}]" if child.content else "[picture]", MUTED))
            case "link":
                parts.append(add_link(_render_inline(child), str(child.attrs.get("href", ""))))
            case _:
                inner = _render_inline(child)
                parts.append(inner.stylize_before(_STYLES[child.type]) if child.type in _STYLES else inner)
    return Content("").join(parts)


def add_link(content: Content, url: str) -> Content:
    """`content` as a link, if `url` is a web address; any other kind stays plain text."""
    return content.stylize(f"underline {PRIMARY}").stylize(Style.from_meta({LINK: url})) if is_web_url(url) else content
