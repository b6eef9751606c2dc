"""The minds' part of Today."""

from typing import TYPE_CHECKING

from ...store.session import USER
from ...store.storage import area_path

if TYPE_CHECKING:
    from ...companion import Companion


def pulse_lines(muse: "Companion") -> list[str]:
    """What the minds have left waiting: all of them for the user, its own for an agent.

    It decodes no memory, and with no mind on disk it imports nothing.
    """
    store, listed = muse.store, muse.mind_names
    if not any(area_path(store.home, f"mind/{name}").exists() for name in listed):
        return []
    from .pulse import read_pulse

    names = listed if store.actor == USER else [muse.mind_name] if "mind" in muse.settings.server.areas else []
    with store.reading():
        lines = ((name, line) for name in names for line in read_pulse(store, name, listed).lines())
        return [f"{name}: {line}" if len(names) > 1 else line for name, line in lines]
