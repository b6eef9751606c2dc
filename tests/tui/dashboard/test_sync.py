"""The dashboard of a home that shares its store."""

from contextlib import suppress

from muse.core import MuseError
from tests.core.sync.conftest import a, b, machine, postgres, url  # noqa: F401
from tests.core.sync.machines import settle
from tests.postgres import Relay


async def test_keys_work_while_a_claim_waits_and_the_top_line_speaks_only_of_trouble(a, b, dashboard):  # noqa: F811
    a("remind Claimed elsewhere")
    a("remind Call the plumber")
    settle(a, b)
    a("due --limit 1")
    async with dashboard(b.muse) as ui:
        await ui.until(lambda: ui.toasts)
        assert ui.toasts == ["Reminder: Call the plumber"] and "sync" not in ui.lines[0]
        with Relay(b.url) as relay:
            relay.silent = True
            b.muse.configure("sync.url", relay.url)
            b("remind While it hangs")
            ui.app.poll_changes()
            await ui.press("2")
            assert b("show reminder-12")["status"] == "pending"
        await ui.until("│ While it hangs │")
        with suppress(MuseError):
            b.sync()
        await ui.until("sync is offline")
