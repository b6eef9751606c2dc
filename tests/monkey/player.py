"""Plays steps on a dashboard over a fresh home, and reports the first fault."""

import asyncio
import random
import re
import shutil
import tempfile
import threading
import traceback
from collections import Counter
from contextlib import AsyncExitStack
from datetime import timedelta
from pathlib import Path

from textual import events
from textual.keys import key_to_character

from muse.core import Companion
from muse.core.demo import fill_demo
from muse.tui.app import MuseApp
from muse.tui.external import ExternalPrograms
from muse.tui.forms.dialogs import Confirm
from muse.tui.unsaved import UnsavedText
from tests.tui.driver import Driver, make_key
from tests.tui.idle import wait_for_threads

from . import texts
from .drawing import draw_widgets, skip_compositing
from .steps import StepChooser

_STAND_INS = ExternalPrograms(edit=lambda text: f"{text}\n改过 [b]", copy=lambda _: True, browse=lambda _: True)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_MOST_SCREENS = 14
_KEEP_TYPED_TEXT = ("resize", "other", "poll", "wait", "wheel")


class Player:
    """One run has its own folder. Every fifth seed starts empty, not from the demo; every eighth draws whole frames."""

    def __init__(self, folder, other):
        self._folder, self._other_process = Path(folder), other
        self._demo = self._folder / "demo"
        fill_demo(Companion.open(self._demo))
        self.steps_on = Counter()
        """How many steps were taken on each class of screen."""

    def explore(self, seed, count):
        """Take random steps. Return them, and the fault that ended them, if any."""
        return self.replay(seed, [None] * count)

    def replay(self, seed, steps):
        """Take these steps. Return those that were taken, and the fault that ended them, if any."""
        with skip_compositing(seed % 8 != 0):
            return asyncio.run(self._run(seed, steps))

    async def _run(self, seed, planned):
        self._faults, taken = [], []
        threading.excepthook = lambda raised: self._record(raised.exc_value)
        asyncio.get_running_loop().set_exception_handler(lambda _, context: self._record(context.get("exception")))
        self._open_home(seed)
        chooser = StepChooser(random.Random(seed), self._muse)
        self._size, self._running, self._racing = (80, 24), AsyncExitStack(), False
        try:
            try:
                await self._start()
                for step in planned:
                    taken.append(step or chooser.choose(self._ui.app))
                    await self._take(*taken[-1])
                    if self._faults:
                        break
            finally:
                self._faults.append(self._other_process.wait())
                await self._running.aclose()
        except Exception as error:
            self._record(error)
        shutil.rmtree(self._muse.home)
        return taken, next(filter(None, self._faults), "")

    def _open_home(self, seed):
        home = tempfile.mkdtemp(dir=self._folder)
        if seed % 5 != 4:
            shutil.copytree(self._demo, home, dirs_exist_ok=True)
        for name in texts.PATHS:
            (self._folder / name).unlink(missing_ok=True)
        for name, text in texts.FILES.items():
            (self._folder / name).write_text(text, "utf-8")
        random.seed(seed)
        self._muse = Companion.open(home)

    def _record(self, error):
        if error:
            self._faults.append("".join(traceback.format_exception(error, limit=-12)))

    async def _start(self):
        await self._running.aclose()
        app = MuseApp(self._muse, _STAND_INS)
        self._ui = Driver(await self._running.enter_async_context(app.run_test(size=self._size)))
        await self._ui.settle()

    async def _take(self, name, *arguments):
        app = self._ui.app
        self.steps_on[type(app.screen).__name__] += 1
        typed = app.recovery.typed if name in _KEEP_TYPED_TEXT and not self._racing else ""
        await getattr(self, f"_{name}")(*arguments)
        await wait_for_threads(app)
        if name != "race":
            await self._end_race()
        if app._exit or app._exception:
            await self._start()
        else:
            draw_widgets(app)
            assert not typed or app.recovery.typed == typed, f"{name} lost what was typed"
        assert len(self._ui.app.screen_stack) <= _MOST_SCREENS, "screens pile up"
        if (log := self._muse.home / "errors.log").exists():
            self._faults.append(log.read_text("utf-8"))

    async def _end_race(self):
        """A write that met the other process's lock is retried on a timer."""
        if fault := self._other_process.wait():
            self._faults.append(fault)
        app = self._ui.app
        while self._racing and app._runner.status and not (app._exit or app._exception):
            await asyncio.sleep(0.02)
            await self._ui.settle()
        self._racing = False

    def _post(self, *messages):
        for message in messages:
            self._ui.app.post_message(message)

    async def _press(self, *keys):
        for key in keys:
            character = key_to_character(key)
            self._post(make_key(character if character and character.isprintable() else key))

    async def _leave(self):
        """Go back to the panes, as a user who is lost would."""
        for _ in range(_MOST_SCREENS):
            app = self._ui.app
            if len(app.screen_stack) < 2 or app._exception:
                return
            await self._ui.press("y" if isinstance(app.screen, Confirm) else "escape")

    async def _paste(self, text):
        self._post(events.Paste(text))

    async def _line(self, line):
        await self._press("ctrl+p")
        self._post(events.Paste(line))
        await self._press("enter")

    async def _click(self, x, y, times, button):
        self._post(*(_make_mouse(kind, x, y, button) for kind in (events.MouseDown, events.MouseUp) * times))

    async def _drag(self, x, y, to_x, to_y):
        self._post(_make_mouse(events.MouseDown, x, y, 1))
        await self._ui.settle()
        self._post(_make_mouse(events.MouseMove, to_x, to_y, 1), _make_mouse(events.MouseUp, to_x, to_y, 1))

    async def _wheel(self, x, y, way):
        self._post(_make_mouse(events.MouseScrollUp if way == "up" else events.MouseScrollDown, x, y, 0))

    async def _resize(self, columns, rows):
        self._size = columns, rows
        await self._ui.resize(columns, rows)

    async def _other(self, actor, line):
        """The dashboard learns of the change only at its next poll, so the steps until then act on stale rows."""
        self._other_process.send(self._muse, actor, line)

    async def _race(self, actor, line):
        """The other process writes while the next step is taken."""
        self._other_process.send(self._muse, actor, line)
        self._racing = True

    async def _poll(self):
        await self._ui.finish()
        if self._ui.app.screen_stack and not self._ui.app._exception:
            assert not _CONTROLS.search("".join(self._ui.lines)), "a control character is on the screen"

    async def _wait(self, minutes):
        self._muse.clock.advance(timedelta(minutes=minutes))
        await self._poll()

    async def _signal(self):
        await self._end_race()
        app = self._ui.app
        typed = list(filter(None, map(_find_unsaved, app.screen_stack)))
        app.stop(143)
        await self._ui.settle()
        await self._start()
        offered = [screen for screen in self._ui.app.screen_stack if getattr(screen, "takes_text", False)]
        assert len(offered) == len(typed) or any(each.about for each in typed), "typed text was not offered again"


def _find_unsaved(screen):
    """A screen that cannot be opened again, such as a checklist, has its text offered in the palette."""
    typed = getattr(screen, "typed", "")
    return getattr(screen, "unsaved", typed and UnsavedText(typed))


def _make_mouse(kind, x, y, button):
    return kind(None, x, y, 0, 0, button, False, False, False)
