"""Telling a page's menus, comments and sharing buttons from the sections of its article."""

import re
from typing import TYPE_CHECKING

from ...text.han import is_han

if TYPE_CHECKING:
    from bs4 import Tag

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_ROLES = ("navigation", "banner", "contentinfo", "complementary", "search", "dialog")
_BLOCKS = ("div", "section", "ul", "ol", "p", "aside")
_CLUTTER_WORD = re.compile(
    r"nav|navbar|menu|sidebar|footer|comments?|share|sharing|social|related|promo|ads?|advert\w*|cookies?|consent"
    r"|newsletter|subscribe|breadcrumbs?|pagination|popup|modal"
)
_LAYOUT_WORD = re.compile(
    r"area|articles?|banner|bar|block|body|bottom|box|buttons?|container|content|entry|form|icons|inner|item|js|left"
    r"|links|list|main|notice|page|posts?|primary|right|section|signup|site|stories|thread|tools|top|widget"
    r"|wrap|wrapper|\d*"
)
_PROSE_CHARS = 60


def is_boilerplate(tag: "Tag") -> bool:
    """Whether `tag` is no part of the article. What reads as a section stays, whatever its class or id."""
    if tag.name in ("nav", "form") or tag.get("hidden", "until-found") != "until-found":
        return True
    if tag.name == "header":
        return not tag.find_parent(["article", "section", "main"])
    if tag.name == "footer":
        return not tag.find_parent(["blockquote", "figure"]) and not _holds_footnotes(tag)
    if tag.name == "aside" and not (_holds_footnotes(tag) or (tag.find_parent("article") and has_prose(tag))):
        return True
    if tag.get("role") in _ROLES:
        return True
    names = _find_clutter_names(tag) if tag.name in _BLOCKS else []
    if not names or _is_section(tag):
        return False
    # `social-share` says what the block is. `social-events` and `tag-cookies` say what it is about.
    is_plain = any(all(_CLUTTER_WORD.fullmatch(w) or _LAYOUT_WORD.fullmatch(w) for w in name) for name in names)
    return is_plain or not (has_prose(tag) or is_headed_text(tag)) or bool(tag.find(["input", "textarea"]))


def text_length(tag: "Tag") -> int:
    """How many characters of text `tag` holds."""
    return sum(map(len, tag.stripped_strings))


def unlinked_length(tag: "Tag") -> int:
    """How many of them stand outside links."""
    return text_length(tag) - sum(map(text_length, tag.find_all("a", href=True)))


def is_headed_text(tag: "Tag") -> bool:
    """Whether `tag` opens with a heading, and goes on with more text than links."""
    heading = _find_opening_heading(tag)
    return heading is not None and 2 * (unlinked_length(tag) - unlinked_length(heading)) >= (
        text_length(tag) - text_length(heading)
    )


def _is_section(tag: "Tag") -> bool:
    """Whether `tag` is headed text that is built like its neighbours, or whose id only repeats its heading."""
    if not is_headed_text(tag) or tag.find("textarea") or tag.find(class_=re.compile("^comment")):
        return False
    if any(
        other.get("class") == tag.get("class") and not _find_clutter_names(other) and is_headed_text(other)
        for other in (*tag.find_previous_siblings(tag.name, limit=5), *tag.find_next_siblings(tag.name, limit=5))
    ):
        return True
    heading, words = _find_opening_heading(tag), _split_name(str(tag.get("id", "")))
    is_slug = heading is not None and words == _split_name(heading.get_text())
    return is_slug and words != ["comments"] and not tag.find("input")


def _find_opening_heading(tag: "Tag") -> "Tag | None":
    heading = tag.find(HEADINGS)
    opens = heading and next(heading.stripped_strings, None) == next(tag.stripped_strings, "")
    return heading if opens else None


def _find_clutter_names(tag: "Tag") -> list[list[str]]:
    """The words of each of its classes, and of its id, that has a word for clutter."""
    names = map(_split_name, (*tag.get_attribute_list("class"), *tag.get_attribute_list("id")))
    return [words for words in names if any(map(_CLUTTER_WORD.fullmatch, words))]


def _split_name(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.lower())


def has_prose(tag: "Tag") -> bool:
    """Whether `tag` holds a sentence or more, and more text than links."""
    # A Chinese character says as much as three letters.
    own = unlinked_length(tag)
    return own * 2 > text_length(tag) and own + 2 * sum(map(is_han, tag.get_text()[:200])) >= _PROSE_CHARS


def _holds_footnotes(tag: "Tag") -> bool:
    return any(re.search("(?:foot|end)note", str(tag.get(name, ""))) for name in ("class", "id", "role"))
