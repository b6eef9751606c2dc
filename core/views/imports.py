"""The summary and the page of an import."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..text.strings import one_line
from ..text.wording import format_count
from .page import Block, Heading, Page, Paragraph, Row, Rows, Span

if TYPE_CHECKING:
    from ..exchange.format import ImportResult


_SKIPS_SHOWN = 20
_SINGULARS = {"people": "person", "todos": "to-do", "log": "log line"}
_PLURALS = {"todos": "to-dos", "log": "log lines"}


def _format_totals(tables: Sequence[dict[str, int]]) -> str:
    totals = Counter[str]()
    for table in tables:
        totals.update(table)
    return ", ".join(format_count(count, _singular(kind), _PLURALS.get(kind, kind)) for kind, count in totals.items())


def _singular(kind: str) -> str:
    return _SINGULARS.get(kind) or (f"{kind[:-3]}y" if kind.endswith("ies") else kind.removesuffix("s"))


def _format_outcome(results: Sequence["ImportResult"]) -> str:
    dry = results[0].dry_run
    added, updated = (
        _format_totals([result.added for result in results]),
        _format_totals([result.updated for result in results]),
    )
    skipped = sum(len(result.skipped) for result in results)
    parts = [
        added and f"{'Would add' if dry else 'Added'} {added}.",
        updated and f"{'Would update' if dry else 'Updated'} {updated}.",
        "" if added or updated else "Nothing new.",
        f"Skipped {skipped:,}." if skipped else "",
    ]
    return " ".join(filter(None, parts))


def format_import_summary(results: Sequence["ImportResult"]) -> str:
    """What an import added, updated and skipped, in one line."""
    outcome = _format_outcome(results)
    if results[0].dry_run:
        return f"Dry run. {outcome}"
    return f"{outcome} See `review`." if any("proposals" in result.added for result in results) else outcome


def import_page(results: Sequence["ImportResult"]) -> Page:
    """The outcome for each file, with its remarks and what was skipped."""
    blocks: list[Block] = []
    for result in results:
        if len(results) > 1:
            blocks += [Heading(f"{result.source} ({result.format})"), Paragraph(_format_outcome([result]))]
        blocks += [Paragraph(remark, "warn") for remark in result.remarks]
        if result.skipped:
            rows = [Row([Span(one_line(each.where, 60), "dim"), each.why]) for each in result.skipped[:_SKIPS_SHOWN]]
            blocks.append(Rows(rows, ("Skipped", "Why")))
        if (more := len(result.skipped) - _SKIPS_SHOWN) > 0:
            blocks.append(Paragraph(f"And {more:,} more; --json lists them all.", "dim"))
    return Page("Import", blocks, f"{results[0].source} ({results[0].format})" if len(results) == 1 else "")
