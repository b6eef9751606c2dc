"""A private log of faults that holds none of the user's words."""

import os
from contextlib import suppress
from pathlib import Path

from .store.files import make_folder

_MAX_BYTES = 200_000


def log_error(home: Path, error: BaseException) -> Path:
    """Append where `error` was raised, and return the log's path.

    Its message and the local variables can quote private notes, so only its type and the lines of code are kept.
    """
    import time
    import traceback

    path = home / "errors.log"
    lines = [f"{time.strftime('%Y-%m-%d %H:%M:%S')}\n"]
    chain: list[BaseException] = [error]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
        chain.append(cause)
    for each in reversed(chain):
        lines += [*traceback.format_tb(each.__traceback__), f"{type(each).__name__}\n"]
    with suppress(OSError):
        make_folder(home)
        mode = "w" if path.exists() and path.stat().st_size > _MAX_BYTES else "a"
        with open(path, mode, encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.writelines(lines)
    return path
