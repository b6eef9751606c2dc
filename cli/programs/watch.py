"""`muse watch`: the background loop, and its log."""

import signal
import sys
import threading
from contextlib import suppress

from ...core import Companion
from ...core.commands import Request
from ...core.errors import MuseError
from ...core.notifying import channels, notify
from ...core.text import printable
from ...core.watch.watcher import Event, Watcher, event_of
from ..answering import print_json

_OFF = "Notifications are off. Turn them on with `muse config notify.desktop on`, or name notify.targets."


def run(muse: Companion, request: Request) -> int:
    """Watch until a signal comes, or do one round. A round in which a notification failed exits with 1."""
    places = ", ".join(channel.label for channel in channels(muse.settings.notify))
    events: list[Event] = []
    if request.arguments.get("test"):
        if not places:
            raise MuseError(_OFF)
        events += map(event_of, notify(muse.settings.notify, "Notifications from Muse will arrive here."))
    elif request.arguments.get("once"):
        Watcher(muse, events.append).once()
        # cron mails whatever a job prints.
        if not places and sys.stderr.isatty():
            print(_OFF, file=sys.stderr)
    else:
        stop = threading.Event()

        def end(*_: object) -> None:
            # Setting it from the handler itself could wait for a lock that the interrupted code holds.
            threading.Thread(target=stop.set).start()

        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, end)
        _log(muse, Event("sent", f"Watching. Notifications go to {places}." if places else f"Watching. {_OFF}"))
        Watcher(muse, lambda event: _log(muse, event)).run(stop)
        return 0
    if request.json:
        print_json([event._asdict() for event in events])
    else:
        for event in events:
            _log(muse, event)
    return int(any(event.kind == "unsent" for event in events))


def _log(muse: Companion, event: Event) -> None:
    stream = sys.stdout if event.kind == "sent" else sys.stderr
    with suppress(OSError):  # a closed or full log is no reason to stop notifying
        print(f"{muse.clock.now():%Y-%m-%d %H:%M:%S} {printable(event.text)}", file=stream, flush=True)
