"""The checks on settings that their types do not make."""

import re
from pathlib import Path

from ..when.countries import is_known_country
from ..when.hours import parse_hours, parse_time_of_day
from .sections import InboxSection, NotifySection, ServerSection, Settings, TelegramSection


def find_problem(settings: Settings) -> str:
    """The first thing that is wrong with `settings` and what to do about it; empty if nothing is."""
    if settings.muse.country and not is_known_country(settings.muse.country.upper()):
        return f"muse.country is “{settings.muse.country[:20]}”. Give a country's two letters, like US, GB or CN."
    if unknown := set(settings.server.areas) - set(ServerSection().areas):
        return f"server.areas has “{min(unknown)}”. Use any of: {', '.join(ServerSection().areas)}."
    urls = {"voice.transcribe_url": settings.voice.transcribe_url, "voice.speech_url": settings.voice.speech_url}
    urls["model.url"] = settings.model.url
    return (
        _find_notify_problem(settings.notify)
        or find_telegram_problem(settings.telegram)
        or _find_endpoint_problem(urls)
        or _find_inbox_problem(settings.inbox)
    )


def _find_notify_problem(notify: NotifySection) -> str:
    if notify.digest and parse_time_of_day(notify.digest) is None:
        return f"notify.digest is “{notify.digest[:40]}”. Give a time like 07:30."
    if notify.quiet_hours and parse_hours(notify.quiet_hours) is None:
        return f"notify.quiet_hours is “{notify.quiet_hours[:40]}”. Give two different times, like 22:00-07:00."
    return ""


def _find_endpoint_problem(urls: dict[str, str]) -> str:
    for key, url in urls.items():
        if url and not re.fullmatch(r"https?://(?:[^\s/]*@)?(?:[\w.-]+|\[[\da-f:]+\])(?::\d+)?(?:/\S*)?/v1/?", url):
            return f"{key} is not an endpoint's address. Give one that ends in /v1, like http://localhost:8000/v1."
    return ""


def _find_inbox_problem(inbox: InboxSection) -> str:
    for key, path in (("inbox.folder", inbox.folder), ("inbox.calendar", inbox.calendar)):
        if path and ("\0" in path or not (path.startswith("~") or Path(path).is_absolute())):
            return f"{key} is “{path[:80]}”. Give a full path, or one that starts with ~."
    if inbox.calendar and not inbox.calendar.lower().endswith(".ics"):
        return "inbox.calendar does not end in .ics. Name a file like ~/Sync/muse.ics."
    return ""


def find_telegram_problem(telegram: TelegramSection) -> str:
    """What is wrong with these settings, if anything. It quotes none, since any may hold the token by mistake."""
    if telegram.token and not re.fullmatch(r"\d+:[\w-]+", telegram.token, re.ASCII):
        return "telegram.token is not a bot's token. Copy the whole of it from @BotFather: digits, a colon and a key."
    if telegram.chat and not re.fullmatch("[0-9]{1,20}", str(telegram.chat)):
        return "telegram.chat is not the number of a private chat. Take it out, and run `muse telegram pair`."
    if not re.fullmatch(r"https?://\S+", telegram.api_url):
        return "telegram.api_url is not a web address. Give one that starts with https://."
    return ""
