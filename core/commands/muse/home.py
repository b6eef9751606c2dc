"""Commands about the home itself: its counts, health and backups."""

from ... import limits
from ...companion import Companion
from ...errors import StoreError
from ...text.wording import dot_join
from ...views.home import backups_page, doctor_page, status_page
from ..declaration import LIMIT, Answer, command, word


@command("muse status", live=True)
def status(muse: Companion) -> Answer:
    """Show how much is kept, and where."""
    now, reminders = muse.clock.utc(), muse.reminders.list()
    counts = {
        "goals_active": len(muse.goals.list()),
        "goals": len(muse.goals.list(all=True)),
        "topics": len(muse.interests.list()),
        "ideas": len(muse.ideas.list()),
        "articles": len(muse.feed.list()),
        "unread": len(muse.feed.list(unread=True)),
        "reminders": len(reminders),
        "reminders_due": sum(reminder.due <= now for reminder in reminders),
        "people": len(muse.people),
        "notes": len(muse.notes),
        "drafts": len(muse.drafts.list()),
        "to_review": len(muse.review.list()),
        "backups": len(muse.store.backups.all()),
    }
    return Answer({**counts, "home": muse.home, "config": muse.config_path}, page=lambda: status_page(muse, counts))


@command("muse doctor")
def doctor(muse: Companion) -> Answer:
    """Check the settings and every record. It changes nothing, and exits with 1 if something is wrong."""
    from ...overview.doctor import check_home

    checks = check_home(muse)
    ok = all(check.ok for check in checks)
    return Answer({"ok": ok, "checks": checks}, page=lambda: doctor_page(checks), ok=ok)


@command("muse backups", LIMIT)
def backups(muse: Companion, limit: int | None = None) -> Answer:
    """List the backups, newest first."""
    found = limits.take_first(muse.store.backups.all(), limit)
    return Answer(found, page=lambda: backups_page(found))


@command("muse restore", word("backup", required=False, completes=("backup",)))
def restore(muse: Companion, backup: str = "") -> Answer:
    """Bring back a backup. The files that it replaces are kept.

    With no name, it mends only the damaged files, each from its newest good copy. If none is damaged, it restores the
    newest good backup.
    """
    from ...store import repair

    with muse.store.session.lock():
        said = _delivered_reminder_ids(muse)
        restored = repair.restore(muse.store, backup)
        # The backup does not know that these have been said since.
        muse.reminders.say(said)
    copies = {name if name != "spare" else "the spare copy" for name in restored.sources.values()}
    files = ", ".join(f"{area}.json" for area in restored.sources)
    kept = f"what was there is kept in {', '.join(restored.kept)}" if restored.kept else ""
    back = [f"`restore {each.id}` goes back" for each in muse.store.backups.all()[:1] if each.path in restored.kept]
    return Answer(restored, dot_join(f"Restored {files} as in {' and '.join(sorted(copies))}", kept, *back))


def _delivered_reminder_ids(muse: Companion) -> set[str]:
    try:
        return {reminder.id for reminder in muse.reminders.list(all=True) if reminder.delivered}
    except StoreError:
        return set()
