"""The minds' part of Today."""

from ..services import Services
from ..store.storage import area_path


def pulse_lines(muse: Services) -> list[str]:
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
