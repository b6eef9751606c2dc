"""Redraws every picture in this folder from the demo store.

python screenshots/draw.py [NAME]...
"""

import asyncio
import os
import sys
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zoneinfo import ZoneInfo

from painter import paint

from muse.core import Clock, Companion
from muse.core.demo import fill_demo
from muse.tui.app import MuseApp

NOW = datetime(2026, 11, 10, 10, tzinfo=ZoneInfo("Asia/Shanghai"))


class Scene(NamedTuple):
    """The keys that lead to one picture."""

    keys: tuple[str, ...] = ()
    size: tuple[int, int] = (120, 32)
    theme: str = "muse-dark"
    empty: bool = False


SCENES = {
    "dashboard": Scene(("4", "j", "j")),
    "light": Scene(("j", "j"), theme="muse-light"),
    "small": Scene(("3",), (80, 24)),
    "welcome": Scene((), (80, 24), empty=True),
    "form": Scene(("a", *"Learn to swim by June")),
    "palette": Scene(("ctrl+p", *"明天下午三点提醒我交房租")),
    "search": Scene(("ctrl+f", *"bike")),
    "reader": Scene(("2", "enter")),
    "agenda": Scene(("W",)),
    "report": Scene(("P",)),
    "review": Scene(("r",)),
    "mind": Scene(("m",)),
    "help": Scene(("?",)),
}


async def draw(scene: Scene, home: str, path: Path) -> None:
    """Play a scene on a fresh store, and paint its last screen."""
    muse = Companion.open(home, clock=Clock(NOW, NOW.tzinfo))
    muse.configure("theme", scene.theme)
    if not scene.empty:
        fill_demo(muse)
    app = MuseApp(muse)
    async with app.run_test(size=scene.size) as pilot:
        await pilot.pause()
        app.toasts.clear()
        await pilot.press(*scene.keys)
        await pilot.pause(1)  # previews and searches wait for the typing to stop
        if hasattr(app.focused, "cursor_blink"):
            app.focused.cursor_blink = False
            await pilot.pause()
        paint(app.screen._compositor.render_strips(), path)


def main(names: list[str]) -> None:
    """Draw the named pictures, or all."""
    if unknown := set(names) - SCENES.keys():
        raise SystemExit(f"There is no picture “{min(unknown)}”. Use any of: {', '.join(SCENES)}.")
    os.environ.pop("NO_COLOR", None)
    for name in names or SCENES:
        with TemporaryDirectory() as home:
            os.environ["HOME"] = home  # so that the welcome shows nothing of this machine
            asyncio.run(draw(SCENES[name], home, path := Path(__file__).with_name(f"{name}.png")))
        print(path.name)


if __name__ == "__main__":
    main(sys.argv[1:])
