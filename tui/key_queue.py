"""Hands keys and clicks to Textual one at a time, so that typing at any speed means what it would mean slowly.

Textual sends each key to whatever has the focus as it arrives, and acts on it some messages later. Left alone,
the `d` of a quickly typed `/muse done` would close a goal before the palette had opened.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from textual import events
from textual.app import App
from textual.errors import NoWidget
from textual.keys import _character_to_key  # pyright: ignore[reportPrivateUsage]
from textual.message_pump import MessagePump
from textual.screen import Screen
from textual.widget import Widget

# What a Chinese input method sends for a key, where that is not simply its full-width form.
_IME_KEYS = {
    "、": "/",
    "【": "[",
    "】": "]",
    "「": "[",
    "」": "]",
    "。": ".",
    "《": "<",
    "》": ">",
    "￥": "$",
    "\u3000": " ",
}
_MAX_PASSES = 6
_TIMEOUT_SECONDS = 2

QueuedEvent = events.Key | events.Paste | events.MouseDown | events.MouseUp


class KeyQueue:
    """Holds each key, paste or click back until the one before it has had its whole effect."""

    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._held: deque[QueuedEvent] = deque()
        self._released: events.Event | None = None
        self._task: asyncio.Task[None] | None = None
        self._last_press: tuple[events.MouseDown, Screen[Any]] | None = None
        self._skips_click = False
        self._clicked: Widget | None = None

    @property
    def busy(self) -> bool:
        """Whether a key is still being handled."""
        return self._task is not None

    def admit(self, event: QueuedEvent) -> events.Event | None:
        """The event to handle now, or None if it has to wait its turn or means nothing."""
        if self._task is None:
            self._task = asyncio.create_task(self._release_held())
        elif event is not self._released:
            self._held.append(event)
            return None
        if isinstance(event, events.MouseEvent):
            return self._admit_click(event)
        self._clicked = None
        return self._translate_ime_key(event) if isinstance(event, events.Key) else event

    def call_when_done(self, callback: Callable[[], object]) -> None:
        """Call back once the keys typed so far have been handled, or after a moment if they are very many."""
        if self._task is None:
            callback()
        else:
            self._task.add_done_callback(lambda _: callback())
            self._app.set_timer(_TIMEOUT_SECONDS, callback)

    def press_next(self, key: str) -> None:
        """Press the key that a click stands for, ahead of whatever was typed after the click."""
        if self.busy:
            self._held.appendleft(events.Key(key, None))
        else:
            self._app.post_message(events.Key(key, None))

    def put_back(self, event: events.Key) -> None:
        """Hand over an admitted key again, once the messages that wait now have had their effect."""
        self._held.appendleft(event)

    def _admit_click(self, event: events.MouseEvent) -> events.MouseEvent | None:
        """Drop the second half of a double click whose first half closed its screen. It was not aimed at the next."""
        app = self._app
        if isinstance(event, events.MouseDown):
            press, screen = self._last_press or (event, app.screen)
            doubled = press.offset == event.offset and event.time - press.time <= app.CLICK_CHAIN_TIME_THRESHOLD
            self._skips_click = doubled and screen is not app.screen
            self._last_press = event, screen if doubled else app.screen
        if self._skips_click:
            return None
        with suppress(NoWidget):
            self._clicked = app.get_widget_at(event.x, event.y)[0]
        return event

    def _translate_ime_key(self, event: events.Key) -> events.Key:
        typed, focused = event.character or "", self._app.focused
        ascii_key = chr(ord(typed) - 0xFEE0) if len(typed) == 1 and "！" <= typed <= "～" else _IME_KEYS.get(typed)
        if ascii_key is None or (focused is not None and focused.check_consume_key(event.key, typed)):
            return event
        return events.Key(_character_to_key(ascii_key), ascii_key)

    async def _release_held(self) -> None:
        try:
            await self._wait_for_effects()
            while self._held:
                self._released = self._held.popleft()
                self._app.post_message(self._released)
                await self._wait_for_effects()
        finally:
            self._task = None

    async def _wait_for_effects(self) -> None:
        """Follow the key's messages from the focus up to the app, until they cause no more."""
        await _wait_until_idle(self._app)
        for attempt in range(_MAX_PASSES):
            path = self._focus_path()
            for node in path:
                await _wait_until_idle(node)
            if attempt and path == self._focus_path() and not any(node.message_queue_size for node in path):
                return

    def _focus_path(self) -> list[MessagePump]:
        app = self._app
        if not app.screen_stack:
            return []
        clicked = self._clicked.ancestors_with_self if self._clicked else []
        return [*clicked, *(app.focused or app.screen).ancestors_with_self]


class _Marker(asyncio.Future[None]):
    def reached(self) -> None:
        """A method, since Textual inspects anew, and slowly, every other kind of callback."""
        self.set_result(None)


async def _wait_until_idle(node: MessagePump) -> None:
    """Wait until `node` has handled what was sent to it, or has closed."""
    marker = _Marker()
    if node.post_message(events.Callback(marker.reached)):
        waits: list[asyncio.Future[Any]] = [marker]
        if isinstance(node, Widget) and node.is_running:  # the app has no task of its own
            waits.append(node.task)  # pyright: ignore[reportUnknownMemberType, reportUnknownArgumentType]
        await asyncio.wait(waits, timeout=_TIMEOUT_SECONDS, return_when=asyncio.FIRST_COMPLETED)
