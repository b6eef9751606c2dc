"""Driving the dashboard in tests, and reading what it shows."""

import asyncio

from rich.cells import cell_len
from textual import events
from textual.geometry import Size
from textual.keys import _character_to_key

from .idle import run_intervals, wait_for_threads, wait_until_idle


def make_key(key):
    """The event for a character, or for a key's name."""
    return events.Key(_character_to_key(key), key) if len(key) == 1 else events.Key(key, None)


class Driver:
    """A running app. Unlike the pilot it waits for the app, not for the processor to idle, so it is quick."""

    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    async def press(self, *keys):
        """Send keys all at once, as a fast typist would: `"j"`, `"enter"`, `"ctrl+f"`."""
        for key in keys:
            self.app.post_message(make_key(key))
        await self.settle()

    async def type(self, text):
        """Type text; a newline is Enter."""
        await self.press(*("enter" if character == "\n" else character for character in text))

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def click(self, text, times=1):
        """Click on the first place that shows `text`."""
        x, y = next((cell_len(line[: line.index(text)]), y) for y, line in enumerate(self.lines) if text in line)
        for event in (events.MouseDown, events.MouseUp) * times:
            self.app.post_message(event(None, x, y, 0, 0, 1, False, False, False))
        await self.settle()

    async def resize(self, columns, rows):
        size = Size(columns, rows)
        self.app.post_message(events.Resize(size, size))
        await self.settle()

    async def settle(self):
        """Wait until every key has been handled, previews are up to date and the screen is drawn."""
        await wait_until_idle(self.app)

    async def finish(self):
        """Settle, wait for slow commands and searches, and take in what other programs have written."""
        await wait_for_threads(self.app)
        run_intervals(self.app)
        await wait_for_threads(self.app)

    async def until(self, condition, seconds=30):
        """Wait for a condition, or for some text to show."""
        met = (lambda: condition in self.text) if isinstance(condition, str) else condition
        deadline = asyncio.get_running_loop().time() + seconds
        while not met():
            assert asyncio.get_running_loop().time() < deadline, f"never saw {condition!r} in:\n{self.text}"
            await asyncio.sleep(0.005)  # for threads and other processes
            run_intervals(self.app)
            await self.settle()

    @property
    def lines(self):
        """The top screen, line by line."""
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def toasts(self):
        return [f"{toast.title}: {toast.text}".removeprefix(": ") for toast in self.app.toasts.showing]
