"""What an empty store shows in place of the detail."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from textual.content import Content

from ..bindings import first_key
from ..text import KEY, MUTED, PRIMARY, STRONG, safe
from ..widgets.wrapping import wrap

EXAMPLES = {
    "I want to pick a bicycle by May": "a goal with a deadline",
    "call the bank on Friday at 3pm": "a reminder",
    "明天下午三点提醒我交房租": "a reminder too",
    "I keep reading about sourdough": "an interest",
}


def nodecode_folder() -> Path | None:
    """Nodecode's folder, if it holds either of the files that Muse reads."""
    try:
        folder = Path.home() / ".nodecode"
        found = any((folder / name).is_file() for name in ("muse/state.json", "wechat/memory.json"))
    except (OSError, RuntimeError):
        return None
    return folder if found else None


def welcome_lines(
    keymap: Mapping[str, str], to_add_a_goal: Content, width: int, tall: bool, has_country: bool
) -> Iterator[Content]:
    """A greeting, the keys to start with and, where there is room, some things to type."""
    offers = {
        "app.demo": "Try the demo: nothing is kept",
        "app.nodecode": "Import your Nodecode files" if nodecode_folder() else "",
        "app.import": "Import contacts or a chat",
        "app.country": "" if has_country else "Set your country",
        "app.capture": "Type in plain words",
    }
    rows = [(to_add_a_goal, "Keep your first goal")]
    rows += [(safe(first_key(id, keymap), KEY), offer) for id, offer in offers.items() if offer]
    gap = [Content()] * tall
    yield from gap
    yield from wrap(safe("Goals, reading, reminders and people.", STRONG), width)
    yield from wrap(safe("It all stays on this machine.", MUTED), width)
    yield Content()
    cells = max(keys.cell_length for keys, _ in rows) + 2
    for keys, offer in rows:
        yield from (keys.truncate(cells, pad=True) + offer, *gap)
    for words, becomes in EXAMPLES.items() if tall else ():
        yield from (safe(f"  {words}", PRIMARY), safe(f"    {becomes}", MUTED))
