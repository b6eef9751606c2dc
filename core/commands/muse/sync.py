"""The sync command: a round, joining, status and leaving."""

from collections.abc import Callable

from ...companion import Companion
from ...errors import MuseError, UsageError
from ...sync.results import RoundResult, SyncStatus
from ...text.strings import fold
from ...text.wording import dot_join, format_count
from ...views.sync import sync_status_page
from ..declaration import Answer, command, option, text, word


@command(
    "muse sync",
    word("action", "join|status|leave", required=False),
    text("target", "URL|NAME", required=False),
    option("name", "NAME", help="What to call this machine when it joins; by default its host name"),
    slow=True,
    takes=("ask_secret",),
    example="sync join postgresql://muse@db.example.org/muse --name laptop",
)
def sync(
    muse: Companion, action: str = "", target: str = "", name: str = "", ask_secret: Callable[[str], str] | None = None
) -> Answer:
    """Send this machine's changes to the shared store, and take in the others'.

    `sync join [URL]` starts the shared store or joins it, after a backup. `sync status` lists the machines and what
    waits to be sent. `sync leave [NAME]` takes a machine out, by default this one, and it keeps its records.
    """
    action = fold(action)
    if action == "join":
        return _join(muse, target, name, ask_secret)
    if action == "leave":
        return _leave(muse, target or name)
    # What was typed is not repeated, since it may be the address.
    if action not in ("", "status") or target or name:
        raise UsageError("Use `sync`, `sync join [URL] [--name NAME]`, `sync status` or `sync leave [NAME]`.")
    if action == "status":
        status = muse.sync.status() if muse.store.peers.joined else SyncStatus(joined=False)
        return Answer(status, page=lambda: sync_status_page(status, muse.clock.now()))
    result = muse.sync.run_round()
    return Answer(result, _format_round(result) or "Up to date")


def _join(muse: Companion, url: str, name: str, ask_secret: Callable[[str], str] | None) -> Answer:
    def ask_passphrase(is_new: bool) -> str:
        if ask_secret is None:
            raise MuseError("Joining needs the passphrase. Run this in a terminal, or set MUSE_SYNC_PASSPHRASE.")
        if not is_new:
            return ask_secret("Passphrase of the shared store: ")
        typed = ask_secret("Choose a passphrase for the shared store. It cannot be recovered.\nPassphrase: ")
        if typed.strip() and ask_secret("Once more: ") != typed:
            raise MuseError("The two passphrases differ. Nothing was changed, so try again.")
        return typed

    result = muse.sync.join(url, name, ask_passphrase, lambda: url and muse.configure("sync.url", url))
    done = f"{'Started' if result.started else 'Joined'} the shared store as {result.name}"
    return Answer(result, dot_join(done, _format_round(result)))


def _leave(muse: Companion, name: str) -> Answer:
    left = muse.sync.leave(name)
    if not left.this:
        return Answer(left, f"Took {left.name} out of the shared store · it keeps its records")
    listed = left.listed and f"the database was not told: run `sync leave {left.name or 'NAME'}` on another machine"
    return Answer(left, dot_join("Left the shared store", "every record stays here", listed))


def _format_round(result: RoundResult) -> str:
    return dot_join(
        result.sent and f"{result.sent:,} sent",
        result.received and f"{result.received:,} received",
        result.renumbered and f"{format_count(result.renumbered, 'record')} here got another id",
        result.conflicts and f"{format_count(result.conflicts, 'conflict')} in `review`",
    )
