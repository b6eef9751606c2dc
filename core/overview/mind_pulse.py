"""What the dashboard asks of the minds without loading them: their part of Today, and whether they hold anything."""

from contextlib import suppress

from ..errors import StoreError
from ..services import Services
from ..store.storage import area_path

_EMPTY_FILE_BYTES = 4096
"""A mind's file with no records holds only table names and counters, and is smaller than this."""


def has_mind_records(muse: Services) -> bool:
    """Whether any mind holds something. A large file is not read; a damaged one counts."""
    for area in (f"mind/{name}" for name in muse.mind_names):
        with suppress(OSError):
            size = area_path(muse.home, area).stat().st_size
            try:
                if size > _EMPTY_FILE_BYTES or any(map(len, muse.store.tables(area))):
                    return True
            except StoreError:
                return True
    return False


def list_pulse_lines(muse: Services) -> list[str]:
    """What the minds have left waiting: all of them for the user, its own for an agent.

    It decodes no memory, and with no mind on disk it imports nothing.
    """
    store, listed = muse.store, muse.mind_names
    if not any(area_path(store.home, f"mind/{name}").exists() for name in listed):
        return []
    from ..mind.work.pulse import read_pulse

    names = listed if store.is_user else [muse.mind_name] if "mind" in muse.settings.server.areas else []
    with store.reading():
        lines = ((name, line) for name in names for line in read_pulse(store, name, listed).lines())
        return [f"{name}: {line}" if len(names) > 1 else line for name, line in lines]
