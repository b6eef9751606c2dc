"""Commands that bring files in and write the store out."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from ...companion import Companion
from ...errors import MuseError
from ...text.strings import one_line
from ...text.wording import format_count
from ...views.page import Block, Heading, Page, Paragraph, Row, Rows, Span
from ..declaration import Answer, command, option, switch, word, words

if TYPE_CHECKING:
    from ...exchange.format import ImportResult

_SKIPS_SHOWN = 20
_SINGULARS = {"people": "person"}


@command(
    "muse import",
    words("paths", "PATH", completes=("path",)),
    switch("dry_run", help="Show what would happen, and change nothing"),
    option("me", "NAME", many=True, help="Your own name in a chat; remembered"),
    option("with_", "NAME", flag="with", completes=("name",), help="Whom a chat is with"),
    option("date_order", "ORDER", choices=("dmy", "mdy", "ymd"), help="How to read 05/03/2026"),
    option("year", "YEAR", help="For a chat whose dates have none"),
    option("encoding", "CODEC", help="For a file in an unusual one, such as big5"),
    option("format", "F", help="Where the content is not recognised"),
    slow=True,
    takes=("stdin", "progress"),
    example="muse import contacts.vcf",
)
def import_files(
    muse: Companion,
    paths: Sequence[str],
    me: Sequence[str] = (),
    stdin: IO[bytes] | None = None,
    progress: Callable[[int, int], None] | None = None,
    **options: Any,
) -> Answer:
    """Bring in chats, address books, tasks, subscriptions or a whole store.

    The format is recognised from the content. A path may be a zip or a folder, and `-` is standard input.
    One `undo` takes the whole import back.
    """
    from ...exchange.format import ImportOptions
    from ...exchange.importing import import_all
    from ...exchange.source import ImportSource

    if "-" in paths and (stdin is None or paths.count("-") > 1):
        raise MuseError("`-` reads standard input, once, and only in the shell. Name a file instead.")
    inputs = [ImportSource.of_stream(stdin) if stdin and path == "-" else _parse_path(path) for path in paths]
    tallies = import_all(
        muse, inputs, ImportOptions(me=(me,) if isinstance(me, str) else tuple(me), **options), progress
    )
    detailed = len(tallies) > 1 or tallies[0].skipped or tallies[0].remarks
    page = (lambda: _page(tallies)) if detailed else None
    return Answer(tallies if len(tallies) > 1 else tallies[0], _summary(tallies), page)


def _parse_path(typed: str) -> Path:
    if not typed.strip() or "\0" in typed:
        raise MuseError("That is not a path. Name a file or a folder.")
    try:
        os.fsencode(typed)
    except UnicodeEncodeError:
        # Under the C locale, files are still named in UTF-8.
        typed = os.fsdecode(typed.encode(errors="replace"))
    return Path(os.path.expanduser(typed))


def _listed(tables: Sequence[dict[str, int]]) -> str:
    totals: dict[str, int] = {}
    for table in tables:
        for kind, count in table.items():
            totals[kind] = totals.get(kind, 0) + count
    return ", ".join(format_count(count, _singular(kind), kind) for kind, count in totals.items())


def _singular(kind: str) -> str:
    return _SINGULARS.get(kind) or (f"{kind[:-3]}y" if kind.endswith("ies") else kind.removesuffix("s"))


def _outcome(tallies: Sequence["ImportResult"]) -> str:
    dry = tallies[0].dry_run
    added, updated = _listed([tally.added for tally in tallies]), _listed([tally.updated for tally in tallies])
    skipped = sum(len(tally.skipped) for tally in tallies)
    parts = [
        added and f"{'Would add' if dry else 'Added'} {added}.",
        updated and f"{'Would update' if dry else 'Updated'} {updated}.",
        "" if added or updated else "Nothing new.",
        f"Skipped {skipped:,}." if skipped else "",
    ]
    return " ".join(filter(None, parts))


def _summary(tallies: Sequence["ImportResult"]) -> str:
    outcome = _outcome(tallies)
    if tallies[0].dry_run:
        return f"Dry run. {outcome}"
    return f"{outcome} See `review`." if any("proposals" in tally.added for tally in tallies) else outcome


def _page(tallies: Sequence["ImportResult"]) -> Page:
    blocks: list[Block] = []
    for tally in tallies:
        if len(tallies) > 1:
            blocks += [Heading(f"{tally.source} ({tally.format})"), Paragraph(_outcome([tally]))]
        blocks += [Paragraph(remark, "warn") for remark in tally.remarks]
        if tally.skipped:
            rows = [Row([Span(one_line(each.where, 60), "dim"), each.why]) for each in tally.skipped[:_SKIPS_SHOWN]]
            blocks.append(Rows(rows, ("Skipped", "Why")))
        if (more := len(tally.skipped) - _SKIPS_SHOWN) > 0:
            blocks.append(Paragraph(f"And {more:,} more; --json lists them all.", "dim"))
    return Page("Import", blocks, f"{tallies[0].source} ({tallies[0].format})" if len(tallies) == 1 else "")


@command(
    "muse export",
    word("path", "PATH", required=False, completes=("path",)),
    option("format", "F", help="json, markdown, ical, ical-events, vcard, csv, opml or nodecode"),
    slow=True,
    example="muse export muse.json",
)
def export(muse: Companion, path: str = "-", format: str | None = None) -> Answer:
    """Write everything as one JSON file, or a part in another format.

    Without --format the suffix of PATH chooses. Without PATH it goes to standard output.
    """
    from ...exchange.exporting import export_text, export_to

    if path == "-":
        text = export_text(muse, format)
        value = None if (format or "json").lower() in ("json", "muse") else {"format": format, "text": text}
        return Answer(value, "Name a file to write, like `/muse export ~/muse.json`.", output=text.encode())
    exported = export_to(muse, _parse_path(path), format)
    return Answer(exported, f"Exported to {' and '.join(exported.paths)}")
