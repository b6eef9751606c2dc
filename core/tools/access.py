"""Which areas the user has opened to agents."""

from ..companion import Companion
from ..errors import MuseError
from .declaration import Area


def is_area_open(muse: Companion, area: Area) -> bool:
    """Whether `[server] areas` lets agents reach `area`."""
    return area in muse.settings.server.areas


def require_area(muse: Companion, *areas: Area) -> None:
    """Refuse unless at least one of `areas` is open."""
    if not any(is_area_open(muse, area) for area in areas):
        raise MuseError(
            f"The user has closed the {' and '.join(dict.fromkeys(areas))} area to agents. "
            "Only they can open it, under [server] areas in config.toml."
        )
