"""The one morning message."""

from datetime import datetime

from msgspec.structs import replace

from ..companion import Companion
from ..notifications.notices import TITLE, Notice
from ..when.hours import parse_time_of_day


def find_digest_turn(muse: Companion) -> datetime | None:
    """The start of today, once today's digest is due. So a change of its time does not bring a second one."""
    at, now = parse_time_of_day(muse.settings.notify.digest), muse.clock.now()
    return now.replace(hour=0, minute=0, second=0) if at is not None and at <= now.time() else None


def build_digest(muse: Companion) -> Notice:
    """Today's page as a notification. It leaves out the minds, which notify only under consent."""
    from ..overview.today import gather_today
    from ..views.chat_text import format_page
    from ..views.today import today_page

    page = today_page(muse, gather_today(muse, pulse=False))
    body = "\n".join(line.text for line in format_page(replace(page, title=""), ids=False))
    return Notice(body, f"{TITLE} · {page.title}", "digest", "the digest")
