"""Commands that bring files in and write the store out."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO, Any

from ...companion import Companion
from ...errors import MuseError
from ...views.imports import format_import_summary, import_page
from ..declaration import Answer, command, option, switch, word, words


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
    results = import_all(
        muse, inputs, ImportOptions(me=(me,) if isinstance(me, str) else tuple(me), **options), progress
    )
    detailed = len(results) > 1 or results[0].skipped or results[0].remarks
    page = (lambda: import_page(results)) if detailed else None
    return Answer(results if len(results) > 1 else results[0], format_import_summary(results), page)


def _parse_path(typed: str) -> Path:
    if not typed.strip() or "\0" in typed:
        raise MuseError("That is not a path. Name a file or a folder.")
    try:
        os.fsencode(typed)
    except UnicodeEncodeError:
        # Under the C locale, files are still named in UTF-8.
        typed = os.fsdecode(typed.encode(errors="replace"))
    return Path(os.path.expanduser(typed))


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
