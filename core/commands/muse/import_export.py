"""Commands that bring files in and write the store out."""

from collections.abc import Callable, Sequence
from typing import IO, Any

from ...companion import Companion
from ...views.imports import format_import_summary, import_page
from ..declaration import Answer, command, option, switch, word
from ..import_arguments import CHAT_FLAGS, PATHS, build_options, open_inputs, parse_path

_LINES_TO_TICK = 3_000


@command(
    "muse import",
    PATHS,
    switch("dry_run", help="Show what would happen, and change nothing"),
    option("as_", "KIND", flag="as", choices=("todos", "goals"), help="What the tasks of a to-do list become"),
    *CHAT_FLAGS,
    slow=True,
    takes=("stdin", "progress"),
    example="muse import contacts.vcf",
)
def import_files(
    muse: Companion,
    paths: Sequence[str],
    stdin: IO[bytes] | None = None,
    progress: Callable[[int, int], None] | None = None,
    **options: Any,
) -> Answer:
    """Bring in chats, address books, tasks, subscriptions or a whole store.

    The format is recognised from the content. A path may be a zip or a folder, and `-` is standard input.
    One `undo` takes the whole import back.
    """
    from ...exchange.format import ImportBatch
    from ...exchange.highlights.lines import list_latest_highlights
    from ...exchange.highlights.reading import list_conversations
    from ...exchange.importing import import_all

    batch = ImportBatch()
    results = import_all(muse, open_inputs(paths, stdin), build_options(**options), progress, batch)
    detailed = len(results) > 1 or results[0].skipped or results[0].remarks
    chats = [] if results[0].dry_run else list_conversations(batch)
    return Answer(
        results if len(results) > 1 else results[0],
        format_import_summary(results),
        (lambda: import_page(results)) if detailed else None,
        highlights=(lambda: list_latest_highlights(chats, muse.clock, _LINES_TO_TICK)) if chats else None,
    )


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
    exported = export_to(muse, parse_path(path), format)
    return Answer(exported, f"Exported to {' and '.join(exported.paths)}")
