"""`muse watch`: the background loop, and its log."""

import signal
import sys
import threading
from contextlib import suppress
from functools import partial

from ...core import Companion
from ...core.background.jobs import check_scheduled_agent
from ...core.background.watcher import Watcher, WatchEvent, result_to_event
from ...core.commands import CommandRequest
from ...core.errors import MuseError, Remedy
from ...core.notifications.channels import list_channels, try_send
from ...core.notifications.notices import Notice
from ...core.text.strings import strip_controls
from ...server.telegram.bot import TelegramBot
from ..runner import print_json

_NOTIFICATIONS_OFF = MuseError(
    "Notifications are off.",
    Remedy("muse config notify.desktop on", ", or name notify.targets", lead="Turn them on with"),
)


def run(muse: Companion, request: CommandRequest) -> int:
    """Watch until a signal comes, or do one round. A round in which a notification failed exits with 1.

    So does a watch whose agent cannot be found, after one round: a service manager then shows it as failed.
    """
    events: list[WatchEvent] = []
    report = events.append if request.arguments.keys() & {"once", "test"} else partial(_log, muse)
    bot = TelegramBot(muse, report)
    watcher = Watcher(muse, report, messenger=bot)
    places = [*list_channels(muse.settings.notify), *bot.list_channels()]
    channels = ", ".join(place.label for place in places)
    lacks_agent = not request.arguments.get("test") and _lacks_agent(muse)
    if request.arguments.get("test"):
        if not channels:
            raise _NOTIFICATIONS_OFF
        events += (
            result_to_event(try_send(each, Notice("Notifications from Muse will arrive here."))) for each in places
        )
    elif request.arguments.get("once") or lacks_agent:
        if muse.store.peers.joined:
            muse.sync.catch_up()
        watcher.once()
        # cron mails whatever a job prints.
        if not (channels or muse.settings.telegram.token) and sys.stderr.isatty():
            print(_NOTIFICATIONS_OFF, file=sys.stderr)
    else:
        stop = threading.Event()

        def request_stop(*_: object) -> None:
            # Setting it from the handler itself could wait for a lock that the interrupted code holds.
            threading.Thread(target=stop.set).start()

        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, request_stop)
        otherwise = "The bot waits for its pairing code." if muse.settings.telegram.token else _NOTIFICATIONS_OFF
        report(WatchEvent("sent", f"Watching. {f'Notifications go to {channels}.' if channels else otherwise}"))
        watcher.run(stop)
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
