"""Markdown as lines, parsed a little at a time. Textual's widget mounts every block, too slow for a long article."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, repeat
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node
from textual.content import Content
from textual.style import Style

from ...core.feed.address import is_web
from ...core.pages import Row, Rows
from ...core.text import is_han, printable
from ..text import ACCENT, FAINT, MUTED, PRIMARY, safe
from .page import HEADING, LINK, RULE, block_lines
from .wrapping import wrapped

_WINDOW_CHARS = 3_000
_CODE = "$text-secondary"
_STYLES = {"strong": "bold", "em": "italic", "s": "strike"}
_DEFINITION = re.compile(r"^ {0,3}\[[^\]\n]{1,200}\]: *\S.*$", re.MULTILINE)
_NARROWEST = 12


def prose_lines(text: str, width: int) -> Iterator[tuple[Content, int]]:
    """Each line of `text`, with about how many of its characters come before that line."""
    for number, (block, start, end) in enumerate(_blocks(text)):
        if number:
            yield Content(), start - 1
        for content in _block(block, width):
            yield content, min(start, end - 1)
            start += len(content.plain.lstrip(" │•"))


def _blocks(text: str) -> Iterator[tuple[Node, int, int]]:
    """The top blocks and where they stand. The last of a window may be cut short, so the next window starts at it."""
    # HTML stays text, and so does a picture's address: nothing in an article is fetched.
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    text = printable(text)
    links: dict[str, Any] = {}
    if "]:" in text:
        parser.parse("\n\n".join(_DEFINITION.findall(text)[:1000]), links)
    start, size = 0, _WINDOW_CHARS
    while start < len(text):
        end = text.find("\n", start + size) + 1 or len(text)
        window = text[start:end]
        blocks = Node(parser.parse(window, links)).children
        offsets = [start, *(start + found.end() for found in re.finditer("\n", window))]
        edges = [*(offsets[block.map[0] if block.map else 0] for block in blocks), end]
        whole = len(blocks) if end == len(text) else max(0, len(blocks) - 1)
        yield from zip(blocks[:whole], edges, edges[1:], strict=False)
        start, size = edges[whole], _WINDOW_CHARS if whole else size * 4


def _block(node: Node, width: int) -> Iterator[Content]:
    match node.type:
        case "heading":
            return wrapped(_inline(node).stylize_before(HEADING if node.tag in ("h1", "h2") else "bold"), width)
        case "bullet_list" | "ordered_list":
            return _list(node, width)
        case "blockquote":
            quoted = (each.stylize_before(f"italic {MUTED}") for each in _inside(node, width - 2))
            return (safe("│ ", FAINT) + each for each in quoted)
        case "fence" | "code_block":
            return (each.pad_left(2) for each in wrapped(safe(node.content.rstrip("\n"), _CODE), width - 2))
        case "hr":
            return iter([safe("─" * width, RULE)])
        case "table":
            head, *rows = ([_inline(each).plain for each in row.children] for part in node.children for row in part)
            table = Rows([Row(row) for row in rows], head, " · ".join(head))
            if len(head) * (_NARROWEST + 2) > width + 2 and len(head) > 2 and _widest(head, rows) > width:
                # Too wide for columns, and a table drops those that do not fit.
                table = Rows([Row(pair) for row in rows for pair in [*zip(head, row, strict=False), (" ", " ")]][:-1])
            return (each.content for each in block_lines([table], width))
        case _:
            return wrapped(_inline(node), width)


def _widest(head: Sequence[str], rows: Sequence[Sequence[str]]) -> int:
    columns = zip(head, *rows, strict=False)
    return sum(min(_NARROWEST, max(Content(text).cell_length for text in column)) + 2 for column in columns) - 2


def _inside(node: Node, width: int) -> Iterator[Content]:
    tight = any(child.hidden for child in node.children)
    for number, child in enumerate(node.children):
        if number and not tight:
            yield Content()
        yield from _block(child, max(width, _NARROWEST))


def _list(node: Node, width: int) -> Iterator[Content]:
    first = int(node.attrs.get("start", 1))
    cells = len(f"{first + len(node.children) - 1}. ") if node.type == "ordered_list" else 2
    for number, item in enumerate(node.children, first):
        mark = safe((f"{number}. " if node.type == "ordered_list" else "• ").rjust(cells), ACCENT)
        lines = _inside(item, width - cells) if item.children else [Content()]
        yield from map(Content.append, chain([mark], repeat(Content(" " * cells))), lines)


def _inline(node: Node) -> Content:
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
                parts.append(linked(_inline(child), str(child.attrs.get("href", ""))))
            case _:
                inner = _inline(child)
                parts.append(inner.stylize_before(_STYLES[child.type]) if child.type in _STYLES else inner)
    return Content("").join(parts)


def linked(content: Content, url: str) -> Content:
    """`content` as a link, if `url` is a web address; any other kind stays plain text."""
    return content.stylize(f"underline {PRIMARY}").stylize(Style.from_meta({LINK: url})) if is_web(url) else content
