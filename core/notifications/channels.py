"""Sending the user a notification: to this machine's desktop, and to the addresses that they named."""

import hashlib
import html
import logging
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from ..errors import MuseError, Remedy, format_install_command
from ..settings import NotifySection, Settings
from ..store import Store
from ..text.strings import strip_controls
from .notices import TELEGRAM, Notice, NoticeQueue, find_quiet_start

_DESKTOP_SECONDS = 15
# The words travel as arguments or variables, never inside the script.
_APPLESCRIPT = ("on run argv", "display notification (item 2 of argv) with title (item 1 of argv)", "end run")
_POWERSHELL = (
    "Add-Type -AssemblyName System.Windows.Forms; $n = New-Object System.Windows.Forms.NotifyIcon;"
    "$n.Icon = [System.Drawing.SystemIcons]::Information; $n.Visible = $true;"
    "$n.ShowBalloonTip(8000, $env:MUSE_TITLE, $env:MUSE_BODY, 'None'); Start-Sleep 8; $n.Dispose()"
)


class NotifyChannel(NamedTuple):
    """One place to notify."""

    key: str
    """Identifies it in stored files, without revealing its address."""
    label: str
    """Its name on screen, also without the address."""
    send: Callable[[Notice], None]
    """A failure is a MuseError that holds no part of the address."""
    claim: str = "notify"
    """With sync, one machine sends to all its channels that share this name."""
    counts_old: bool = False
    """Whether a pile of long overdue reminders comes as one count."""


class SendResult(NamedTuple):
    """One attempt to notify one channel."""

    about: str
    channel: str
    problem: str = ""


def send_or_queue(store: Store, settings: Settings, notice: Notice) -> bool:
    """Send now, with no retry, and return whether it arrived or is queued. Call it outside any change to the store.

    It is queued for `muse watch` during the quiet hours, and always for the bot.
    """
    channels = list_channels(settings.notify)
    is_quiet = find_quiet_start(settings.notify, store.clock.now()) is not None
    if waiting := [each.key for each in channels if is_quiet] + [TELEGRAM] * settings.telegram.is_paired:
        NoticeQueue(store).add(notice, waiting)
    results = [] if is_quiet else [try_send(channel, notice) for channel in channels]
    return bool(waiting) or any(not result.problem for result in results)


def try_send(channel: NotifyChannel, notice: Notice) -> SendResult:
    """Send on one channel, and return a failure instead of raising it."""
    try:
        channel.send(replace(notice, title=strip_controls(notice.title), body=strip_controls(notice.body)))
    except MuseError as error:
        return SendResult(notice.about, channel.label, str(error))
    return SendResult(notice.about, channel.label)


def list_channels(settings: NotifySection) -> list[NotifyChannel]:
    """Every place that the settings name. There is none until the user names one."""
    found = [NotifyChannel("desktop", "the desktop", _send_to_desktop)] if settings.desktop else []
    for number, target in enumerate(dict.fromkeys(target.strip() for target in settings.targets), 1):
        scheme = re.match(r"([a-z0-9]{2,16})://", target, re.IGNORECASE)
        label = f"target {number}" + (f" ({scheme[1]}://…)" if scheme else "")
        found.append(
            NotifyChannel(hashlib.sha256(target.encode()).hexdigest()[:6], label, partial(_send_to_target, target))
        )
    return found


def desktop_command(title: str, body: str, platform: str = sys.platform) -> list[str]:
    """The program and arguments that show a notification on `platform`."""
    if platform == "darwin":
        return ["osascript", *(word for line in _APPLESCRIPT for word in ("-e", line)), "--", title, body]
    if platform == "win32":
        return ["powershell", "-NoProfile", "-NonInteractive", "-Command", _POWERSHELL]
    # notify-send expands backslashes in the body, and the desktop reads it as markup.
    return ["notify-send", "--app-name=Muse", "--", title, html.escape(body, quote=False).replace("\\", "\\\\")]


def _send_to_desktop(notice: Notice) -> None:
    title, body = notice.title, notice.body
    command = desktop_command(title, body)
    if not shutil.which(command[0]):
        raise MuseError(
            f"{command[0]} is not installed.", Remedy("muse config notify.desktop off", lead="Install it, or run")
        )
    try:
        done = subprocess.run(
            command,
            env=os.environ | {"MUSE_TITLE": title, "MUSE_BODY": body},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_DESKTOP_SECONDS,
        )
    except (OSError, ValueError, subprocess.TimeoutExpired):
        raise MuseError(f"{command[0]} did not answer. Check that a desktop session is running.") from None
    if done.returncode:
        raise MuseError(f"{command[0]} failed with status {done.returncode}. Check that a desktop session is running.")


def _send_to_target(target: str, notice: Notice) -> None:
    try:
        import apprise
    except ImportError:
        raise MuseError(f"Notifying an address needs an extra: {format_install_command('notify')}") from None
    # Apprise's log lines and exceptions can quote the address, so none of them is let through.
    log = logging.getLogger("apprise")
    log.propagate, log.handlers = False, [logging.NullHandler()]
    sender: Any = apprise.Apprise(asset=apprise.AppriseAsset(app_id="Muse", app_desc="Muse", image_url_mask=""))
    try:
        known = sender.add(target)
        sent = known and sender.notify(title=notice.title, body=notice.body, body_format="text")
    except Exception as error:
        raise MuseError(f"Sending failed ({type(error).__name__}). Check the address and the network.") from None
    if not known:
        raise MuseError("It is not an address that Apprise knows. Correct notify.targets.")
    if not sent:
        raise MuseError("It could not be reached, or refused the message. Check the address and the network.")
