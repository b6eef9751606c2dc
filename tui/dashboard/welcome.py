"""What an empty store shows in place of the detail."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from textual.content import Content

from ..keys import first_key
from ..text import KEY, MUTED, STRONG, safe


def nodecode_folder() -> Path | None:
    """Nodecode's folder, if it holds either of the files that Muse reads."""
    try:
        folder = Path.home() / ".nodecode"
        found = any((folder / name).is_file() for name in ("muse/state.json", "wechat/memory.json"))
    except (OSError, RuntimeError):
        return None
    return folder if found else None


def welcome_lines(keymap: Mapping[str, str], width: int) -> Iterator[Content]:
    """A greeting, and the keys to start with."""
    offers = {
        "pane.add": "Keep your first goal",
        "app.demo": "Try the demo: nothing is kept",
        "app.nodecode": "Import your Nodecode files" if nodecode_folder() else "",
        "app.import": "Import contacts or a chat",
        "app.capture": "Type in plain words",
    }
    keys = {first_key(id, keymap): offer for id, offer in offers.items() if offer}
    yield from safe("Goals, reading, reminders and people.", STRONG).wrap(width)
    yield from safe("It all stays on this machine.", MUTED).wrap(width)
    yield Content()
    for key, offer in keys.items():
        yield Content.assemble(safe(key.ljust(max(map(len, keys)) + 1), KEY), offer)
