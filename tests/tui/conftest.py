"""Fixtures for the dashboard's tests."""

import gc
from contextlib import asynccontextmanager

import pytest

from muse.tui.app import MuseApp

from .driver import Driver


@pytest.fixture(autouse=True)
def steady_terminal(monkeypatch):
    """Colour, no blinking cursor, and no editor of the user's."""
    from textual.widgets import Input, TextArea

    for name in ("NO_COLOR", "VISUAL", "EDITOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(Input.cursor_blink, "_default", False)
    monkeypatch.setattr(TextArea.cursor_blink, "_default", False)


@pytest.fixture(autouse=True)
def seldom_collected():
    """Drawing makes so many small objects that the collector would take a good part of each test."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000)
    yield
    gc.set_threshold(*usual)


@pytest.fixture
def dashboard():
    """`async with dashboard(muse, (80, 24)) as ui:` runs the app, with toasts shown."""

    @asynccontextmanager
    async def running(muse, size=(120, 40), **options):
        async with MuseApp(muse, **options).run_test(size=size) as pilot:
            driver = Driver(pilot)
            await driver.settle()
            yield driver

    return running


@pytest.fixture
def picture(snap_compare):
    """`assert picture(muse, "4", "enter", size=(80, 24))` compares the screen after those keys with its snapshot."""

    def compare(muse, *keys, size=(120, 40), before=None):
        async def run(pilot):
            driver = Driver(pilot)
            await driver.settle()
            await driver.press(*keys)
            if before:
                await before(driver)
            pilot.app.toasts.clear()  # they end on a timer
            await driver.settle()

        return snap_compare(MuseApp(muse), terminal_size=size, run_before=run)

    return compare
