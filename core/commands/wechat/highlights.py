"""Commands that list the lines of a chat, and keep the chosen ones."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import IO, Any

from ...companion import Companion
from ...text.wording import format_count
from ..declaration import Answer, command, word
from ..import_arguments import CHAT_FLAGS, PATHS, build_options, open_inputs


@command(
    "wechat highlights",
    PATHS,
    *CHAT_FLAGS,
    slow=True,
    takes=("stdin", "progress"),
    example="muse wechat highlights chat.zip --me Sam",
)
def highlights(
    muse: Companion,
    paths: Sequence[str],
    stdin: IO[bytes] | None = None,
    progress: Callable[[int, int], None] | None = None,
    **flags: Any,
) -> Answer:
    """List a chat's text messages, and mark those likely worth keeping. It changes nothing."""
    from ...exchange.highlights.reading import read_highlights
    from ...views.highlights import highlights_page

    lines = read_highlights(muse, open_inputs(paths, stdin), build_options(**flags), progress)
    return Answer(lines, page=lambda: highlights_page(muse, lines), highlights=lambda: lines)


@command(
    "wechat keep", word("path", "PATH", completes=("path",)), takes=("stdin",), example="muse wechat keep lines.json"
)
def keep(muse: Companion, path: str, stdin: IO[bytes] | None = None) -> Answer:
    """Keep the likely lines of a list that `highlights --json` printed and you edited, as one change.

    Their lines become notes, and your own promises reminders. `-` is standard input.
    """
    from ...exchange.highlights.keeping import keep_highlights, parse_highlights
    from ...exchange.source import ImportSource

    (given,) = open_inputs([path], stdin)
    source = given if isinstance(given, ImportSource) else ImportSource.of_file(given)
    kept = keep_highlights(muse, parse_highlights(source.text()))
    counts = Counter(each.stored_as.noun for each in kept)
    what = " and ".join(format_count(count, noun) for noun, count in sorted(counts.items()))
    return Answer(kept, f"Kept {what} · undo takes it back" if kept else "Nothing new to keep.")
