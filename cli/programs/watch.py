"""`muse watch`: the background loop, and its log."""

import signal
import sys
import threading
from contextlib import suppress

from ...core import Companion
from ...core.background.jobs import check_scheduled_agent
from ...core.background.watcher import Watcher, WatchEvent, result_to_event
from ...core.commands import CommandRequest
from ...core.errors import MuseError, Remedy
from ...core.notifications.channels import list_channels, notify
from ...core.text.strings import strip_controls
from ..runner import print_json

_NOTIFICATIONS_OFF = MuseError(
    "Notifications are off.",
    Remedy("muse config notify.desktop on", ", or name notify.targets", lead="Turn them on with"),
)


def run(muse: Companion, request: CommandRequest) -> int:
    """Watch until a signal comes, or do one round. A round in which a notification failed exits with 1.

    So does a watch whose agent cannot be found, after one round: a service manager then shows it as failed.
    """
    channels = ", ".join(channel.label for channel in list_channels(muse.settings.notify))
    events: list[WatchEvent] = []
    lacks_agent = not request.arguments.get("test") and _lacks_agent(muse)
    if request.arguments.get("test"):
        if not channels:
            raise _NOTIFICATIONS_OFF
        events += map(result_to_event, notify(muse.settings.notify, "Notifications from Muse will arrive here."))
    elif request.arguments.get("once") or lacks_agent:
        if muse.store.peers.joined:
            muse.sync.catch_up()
        Watcher(muse, events.append).once()
        # cron mails whatever a job prints.
        if not channels and sys.stderr.isatty():
            print(_NOTIFICATIONS_OFF, file=sys.stderr)
    else:
        stop = threading.Event()

        def request_stop(*_: object) -> None:
            # Setting it from the handler itself could wait for a lock that the interrupted code holds.
            threading.Thread(target=stop.set).start()

        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, request_stop)
        _log(
            muse,
            WatchEvent(
                "sent", f"Watching. Notifications go to {channels}." if channels else f"Watching. {_NOTIFICATIONS_OFF}"
            ),
        )
        Watcher(muse, lambda event: _log(muse, event)).run(stop)
        return 0
    if request.json:
        print_json([event._asdict() for event in events])
    else:
        for event in events:
            _log(muse, event)
    return int(lacks_agent or any(event.kind == "unsent" for event in events))


def _lacks_agent(muse: Companion) -> bool:
    try:
        check_scheduled_agent(muse.settings)
    except MuseError:
        return True
    return False


def _log(muse: Companion, event: WatchEvent) -> None:
    stream = sys.stdout if event.kind == "sent" else sys.stderr
    with suppress(OSError):  # a closed or full log is no reason to stop notifying
        print(f"{muse.clock.now():%Y-%m-%d %H:%M:%S} {strip_controls(event.text)}", file=stream, flush=True)
