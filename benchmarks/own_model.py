"""The user's own model, for the benchmarks that take `--model`."""

import sys

from muse.core import Companion
from muse.core.commands import run
from muse.core.companion import locate_home
from muse.core.errors import MuseError
from muse.core.settings import read_settings


def copy_model_settings(muse: Companion) -> None:
    """Give a scratch home the `[model]` of the user's own settings. Exits if that model does not answer."""
    model = read_settings(locate_home(None)[1]).model
    try:
        for key in model.__struct_fields__:
            muse.configure(f"model.{key}", str(getattr(model, key)))
        run(muse, "muse ask", check=True)
    except MuseError as error:
        sys.exit(f"{error}\n`muse ask --check` must work first.")
