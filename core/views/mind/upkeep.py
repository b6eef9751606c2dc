"""Pages for a round of upkeep."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...text.wording import dot_join, format_count
from ..page import Page, Row, Rows, Span

if TYPE_CHECKING:
    from ...mind.upkeep.runner import PassResult


def upkeep_page(passes: Sequence["PassResult"], proposed: int) -> Page:
    """The passes that found something or failed. `proposed` counts the new proposals."""
    failed, several = sum(bool(each.error) for each in passes), len({each.mind for each in passes}) > 1
    rows = [
        Row(
            [
                dot_join(several and each.mind, each.name),
                Span(each.error, "bad") if each.error else str(each.count),
            ]
        )
        for each in passes
        if each.error or each.count
    ]
    empty = (
        f"Nothing was left for {format_count(len(passes), 'pass', 'passes')} to do."
        if passes
        else "No mind holds anything yet."
    )
    summary = dot_join(f"{format_count(proposed, 'new proposal')} in review", failed and f"{failed} failed")
    return Page("Upkeep", [Rows(rows, ("Pass", "Found"), empty)], summary)
