"""Commands that list the lines of a chat, and keep the chosen ones."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import IO, TYPE_CHECKING, Any

from ...companion import Companion
from ...text.wording import format_count
from ..declaration import Answer, command, word
from ..import_arguments import CHAT_FLAGS, PATHS, build_options, open_inputs
from ..model_arguments import model_flags

if TYPE_CHECKING:
    from threading import Event

    from ...exchange.highlights.lines import Highlight


@command(
    "wechat highlights",
    PATHS,
    *CHAT_FLAGS,
    *model_flags("Your model picks the lines, and words a note for each"),
    slow=True,
    takes=("stdin", "progress", "stop"),
    example="muse wechat highlights chat.zip --me Sam",
)
def highlights(
    muse: Companion,
    paths: Sequence[str],
    stdin: IO[bytes] | None = None,
    progress: Callable[[int, int], None] | None = None,
    model: bool = False,
    agree: str = "",
    stop: "Event | None" = None,
    read: "Sequence[Highlight]" = (),
    **flags: Any,
) -> Answer:
    """List a chat's text messages, and mark those likely worth keeping. It changes nothing."""
    from ...exchange.highlights.reading import read_highlights
    from ...views.highlights import highlights_page

    # The dashboard gives the lines that it has `read` already, since a pasted chat has no path.
    lines = list(read) or read_highlights(muse, open_inputs(paths, stdin), build_options(**flags), progress)
    warning = None
    if model:
        from ...assistant.client import ModelClient
        from ...assistant.highlights import pick_highlights

        lines, warning = pick_highlights(ModelClient(muse, agree, stop), lines, muse.clock, progress)
    return Answer(lines, page=lambda: highlights_page(muse, lines), highlights=lambda: lines, warning=warning)


@command(
    "wechat keep", word("path", "PATH", completes=("path",)), takes=("stdin",), example="muse wechat keep lines.json"
)
def keep(muse: Companion, path: str, stdin: IO[bytes] | None = None) -> Answer:
    """Keep the likely lines of a list that `highlights --json` printed and you edited, as one change.

    Their lines become notes, and your own promises reminders. `-` is standard input.
    """
    from ...exchange.highlights.importer import keep_highlights, parse_highlights
    from ...exchange.source import ImportSource

    (given,) = open_inputs([path], stdin)
    source = given if isinstance(given, ImportSource) else ImportSource.of_file(given)
    kept = keep_highlights(muse, parse_highlights(source.text()))
    counts = Counter(each.stored_as.noun for each in kept)
    what = " and ".join(format_count(count, noun) for noun, count in sorted(counts.items()))
    return Answer(kept, f"Kept {what} · undo takes it back" if kept else "Nothing new to keep.")
