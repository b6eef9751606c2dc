"""Reports a crash of the dashboard: a short message, and a log that holds none of the user's words."""

from pathlib import Path

from ..core.log import log_error
from ..core.text.strings import strip_controls


def report_crash(error: BaseException, home: Path, typed: str, *, kept: bool) -> str:
    """Write the log, and return the message for the terminal. `typed` is what an open form had not saved."""
    lines = [
        f"Muse stopped on a fault of its own ({type(error).__name__}). What was saved is safe.",
        f"The details are in {log_error(home, error)}, which holds none of your text.",
    ]
    heading = "You were typing this, and the next start offers it again:" if kept else "You were typing:"
    return strip_controls("\n".join([*lines, "", heading, typed] if typed else lines))
