"""Redraws every picture in this folder, and the recording `day`, from the demo store.

python screenshots/draw.py [NAME]...
"""

import asyncio
import os
import sys
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zoneinfo import ZoneInfo

from painter import paint, save_animation, save_picture
from PIL.Image import Image
from rich.segment import Segment
from rich.style import Style
from textual.pilot import Pilot
from textual.strip import Strip

from muse.core import Clock, Companion
from muse.core.demo import fill_demo
from muse.tui.app import MuseApp

NOW = datetime(2026, 11, 10, 10, tzinfo=ZoneInfo("Asia/Shanghai"))


class Scene(NamedTuple):
    """The keys that lead to one picture."""

    keys: tuple[str, ...] = ()
    theme: str = "muse-dark"


class Step(NamedTuple):
    """A part of the recording: keys, words typed after them, and the keys that end it."""

    hour: int
    caption: str
    keys: tuple[str, ...]
    typed: str = ""
    then: tuple[str, ...] = ()


SCENES = {
    "dashboard": Scene(("4", "j", "j")),
    "light": Scene(("j", "j"), theme="muse-light"),
    "palette": Scene(("ctrl+p", *"明天下午三点提醒我交房租")),
    "search": Scene(("ctrl+f", *"bike")),
    "reader": Scene(("2", "enter")),
    "agenda": Scene(("W",)),
    "report": Scene(("P",)),
    "mind": Scene(("m",)),
}

DAY = (
    Step(10, "Goals, reading, reminders and people, on one screen", ("3",)),
    Step(10, "d ticks off what is due", ("d",)),
    Step(11, "ctrl+p takes plain words", ("ctrl+p",), "call the vet on friday at 3pm", ("enter",)),
    Step(11, "…also in Chinese", ("ctrl+p",), "明晚八点给妈妈打电话", ("enter",)),
    Step(12, "Before lunch with Lin, a look at the brief", ("4", "j", "j", "b")),
    Step(14, "Afterwards, one line", ("escape", "ctrl+p"), "had lunch with Lin, loves the new flat", ("enter",)),
    Step(20, "Something to read, picked for a goal", ("2", "enter")),
    Step(21, "W shows the week ahead", ("escape", "W")),
)


@asynccontextmanager
async def open_demo(home: str, size: tuple[int, int], theme: str = "muse-dark") -> AsyncGenerator[Pilot[None]]:
    """The dashboard on a fresh demo store."""
    muse = Companion.open(home, clock=Clock(NOW, NOW.tzinfo))
    muse.configure("theme", theme)
    fill_demo(muse)
    app = MuseApp(muse)
    async with app.run_test(size=size) as pilot:
        await pilot.pause(1)
        app.toasts.clear()
        yield pilot


async def capture(pilot: Pilot[None], caption: str = "") -> Image:
    """The screen once it has settled, with any caption under it."""
    await pilot.pause(0.6)  # previews and searches wait for the typing to stop
    if hasattr(pilot.app.focused, "cursor_blink"):
        pilot.app.focused.cursor_blink = False
        await pilot.pause()
    strips = pilot.app.screen._compositor.render_strips()
    if caption:
        width = strips[0].cell_length
        line = Strip([Segment(caption.center(width), Style.parse("bold #15171e on #d8dbe5"))])
        strips += [Strip.blank(width), line]
    return paint(strips)


async def draw(scene: Scene, home: str, path: Path) -> None:
    """Play a scene, and paint its last screen."""
    async with open_demo(home, (120, 32), scene.theme) as pilot:
        await pilot.press(*scene.keys)
        save_picture(await capture(pilot), path)


async def record_day(home: str, path: Path) -> None:
    """Play `DAY`, with a frame for each pause."""
    frames: list[tuple[Image, int]] = []
    async with open_demo(home, (104, 28)) as pilot:
        clock = pilot.app.muse.clock
        for step in DAY:
            clock.advance(NOW.replace(hour=step.hour) - clock.now())
            caption = f"{step.hour}:00   {step.caption}"
            pilot.app.toasts.clear()
            await pilot.press(*step.keys)
            stride = 10 if step.typed.isascii() else 4
            for start in range(0, len(step.typed), stride):
                frames.append((await capture(pilot, caption), 300))
                await pilot.press(*step.typed[start : start + stride])
            frames.append((await capture(pilot, caption), 1800 if step.then else 2800))
            if step.then:
                await pilot.press(*step.then)
                frames.append((await capture(pilot, caption), 1600))
    save_animation(frames, path)


def main(names: list[str]) -> None:
    """Draw the named pictures, or all."""
    known = [*SCENES, "day"]
    if unknown := set(names).difference(known):
        raise SystemExit(f"There is no picture “{min(unknown)}”. Use any of: {', '.join(known)}.")
    os.environ.pop("NO_COLOR", None)
    for name in names or known:
        path = Path(__file__).with_name("day.gif" if name == "day" else f"{name}.png")
        with TemporaryDirectory() as home:
            os.environ["HOME"] = home  # so that nothing of this machine shows
            asyncio.run(record_day(home, path) if name == "day" else draw(SCENES[name], home, path))
        print(path.name)


if __name__ == "__main__":
    main(sys.argv[1:])
