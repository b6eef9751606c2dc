"""Where a home and its settings are."""

import os
from pathlib import Path

from ..errors import MuseError


def locate_home(home: str | os.PathLike[str] | None) -> tuple[Path, Path]:
    """The data folder and the settings file."""
    if chosen := home or os.environ.get("MUSE_HOME"):
        try:
            data = Path(chosen).expanduser().absolute()
        except RuntimeError:
            raise MuseError(f"{chosen} names no known user's folder. Give --home or MUSE_HOME a full path.") from None
        if data.is_file():
            raise MuseError(f"{data} is a file. Name a folder with --home or MUSE_HOME.")
        return data, data / "config.toml"
    import platformdirs

    return platformdirs.user_data_path("muse", False), platformdirs.user_config_path("muse", False) / "config.toml"
