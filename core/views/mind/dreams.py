"""Pages for dreams."""

from typing import TYPE_CHECKING

from ...services import Services
from ...text.strings import one_line
from ..page import Page, Paragraph, Row, Rows, rows_section
from .memories import memory_row

if TYPE_CHECKING:
    from ...mind.memory.dreams import Dream, Imagining


def dream_page(muse: Services, dreamt: "Dream") -> Page:
    """The steps of a dream, and the fragment that it proposed."""
    found = [Row([one_line(each.title)], f"/muse show {each.id}") for each in (dreamt.proposal,) if each]
    rows = [memory_row(muse, step.memory, step.why) for step in dreamt.steps]
    walk = Rows(rows, empty="No memory fits this dream yet. `mind remember TEXT` keeps one.")
    blocks = [walk, *rows_section("Waiting in review", found)]
    return Page("A dream", blocks, dreamt.dream_mode.replace("_", " "))


def imagined_page(muse: Services, made: "Imagining") -> Page:
    """A seed, and the distant memories set beside it."""
    rows = Rows([memory_row(muse, step.memory) for step in made.steps], empty="There are no memories to set beside it.")
    return Page("Imagine", [Paragraph(one_line(made.seed, 400), "accent"), rows])
