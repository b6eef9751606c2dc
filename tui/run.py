"""Opens the dashboard in the terminal, and cleans up after it."""

import codecs
import gc
import os
import sys
from functools import partial

from ..core.companion import Companion
from ..core.settings import Settings

# After each system call a key waits this long for a working thread to yield the GIL. Python's 5 ms add up.
_SWITCH_SECONDS = 0.0005


def run_dashboard(muse: Companion) -> int:
    """Run until the user quits, and return the exit status."""
    # Under that keyboard protocol, five or more Chinese characters committed at once arrive as escape text.
    os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    os.environ.setdefault("ESCDELAY", "50")  # milliseconds until a lone Esc counts; Textual's 100 can be felt
    os.environ.setdefault("TEXTUAL_FPS", "240")  # Textual skips a frame after each repaint: at its 60, a wait of 33 ms
    for name in ("COLUMNS", "LINES"):  # where a shell exports them, Textual would keep to that size for good
        os.environ.pop(name, None)
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.disable()
    from .app import MuseApp
    from .background_jobs import start_background_jobs
    from .signals import SIGNALLED, watch_for_ending

    _replace_undecodable_input()
    while True:
        app, stop = MuseApp(muse), start_background_jobs(muse)
        app.after_first_frame = _enable_garbage_collection
        try:
            with watch_for_ending(app.stop, app.recovery.keep):
                result = app.run()
        finally:
            stop.set()
        if app.crash_report:
            print(app.crash_report, file=sys.stderr)
        if result != "demo":
            return app.return_code or 0
        if (status := run_demo(muse)) > SIGNALLED:
            return status


def _replace_undecodable_input() -> None:
    """Textual ends on a byte that is not UTF-8, such as a GBK terminal or an old Alt key sends."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        decoder = partial(codecs.getincrementaldecoder("utf-8"), "replace")
        linux_driver.__dict__.update(getincrementaldecoder={"utf-8": decoder}.get)


def _enable_garbage_collection() -> None:
    """What start-up made lives as long as the dashboard, so no collection need ever walk it."""
    gc.freeze()
    gc.enable()


def run_demo(muse: Companion) -> int:
    """Run on a sample store that is thrown away. Of the user's settings it takes only the theme and the keys."""
    import tempfile

    from ..core.demo import fill_demo

    with tempfile.TemporaryDirectory(prefix="muse-demo-") as folder:
        settings = Settings(dashboard=muse.settings.dashboard, keys=muse.settings.keys)
        demo = Companion.open(folder, clock=muse.clock, settings=settings)
        fill_demo(demo)
        return run_dashboard(demo)
