"""The Sync service: joining, rounds, status and leaving, and the claims and leases that `Peers` asks for."""

import os
import threading
import time
from collections.abc import Callable, Collection, Generator
from contextlib import closing, contextmanager, suppress

from msgspec.structs import asdict

from .. import limits
from ..errors import MuseError, NotFoundError, Remedy
from ..settings import SyncSection
from ..store import Store
from ..store.files import disk_errors, make_folder, remove
from ..store.lock import hold_lock
from ..store.peers import SyncProblem
from ..text.strings import fold, one_line
from .cipher import Cipher
from .claims import Claim, read_claims, update_claims
from .database import SharedDatabase
from .errors import UnreachableError
from .joining import AskPassphrase, take_seat, unlock_store
from .replica import Replica
from .results import JoinResult, LeaveResult, MachineStatus, RoundResult, SyncStatus
from .rounds import SyncRound
from .rows import decrypt_manifest
from .safety import list_changed_areas, read_stamps
from .scrubbing import PurgeRecord
from .state import INDEX, Member, Membership, SyncIndex, identify_machine, read_state, require_state

SHORT_WAIT = 2.5
_ROUND_WAIT = 120
_CLAIM_SECONDS = 90 * 86_400


class Sync:
    """One home's sync. `settings` gives the `[sync]` section as it is at the time."""

    def __init__(self, store: Store, settings: Callable[[], SyncSection], purge_record: PurgeRecord) -> None:
        self._store = store
        self._peers = store.peers
        self._settings = settings
        self._purge_record = purge_record
        self._leases: dict[str, tuple[bool, float, float]] = {}
        self.version = 0
        """That of the database after this process's last round."""

    @property
    def url(self) -> str:
        """The database's address. It is a secret."""
        return os.environ.get("MUSE_SYNC_URL", "").strip() or self._settings().url

    def connect(self, url: str = "") -> SharedDatabase:
        """The database, not yet opened."""
        if not (url := url or self.url):
            raise MuseError(
                "Sync has no address.", Remedy("muse sync join", ", or set MUSE_SYNC_URL", arguments="URL", lead="Run")
            )
        return SharedDatabase(url)

    def join(self, url: str, name: str, ask: AskPassphrase, keep_url: Callable[[], object]) -> JoinResult:
        """Start the shared store or join it. `keep_url` is called once the address and the passphrase are good."""
        name = limits.check_title(" ".join(name.split()), "name", required=False)
        passphrase = os.environ.get("MUSE_SYNC_PASSPHRASE", "")
        for area in self._store.backups.areas():
            self._store.session.area(area)
            self._store.refuse_damaged(area)
        with closing(self.connect(url)) as database:
            salt, secret, started = unlock_store(self._store, database, passphrase, ask, self._settings().key_megabytes)
            with self._lock_rounds():
                name = take_seat(self._store, database, salt, secret, name)
                keep_url()
            return JoinResult(**asdict(self.run_round(database)), name=name, started=started)

    def run_round(
        self, database: SharedDatabase | None = None, *, without: str = "", on_start: Callable[[], object] | None = None
    ) -> RoundResult:
        """One round, after any that is under way. What goes wrong is also kept for the top line."""
        self._require_joined()
        with self._lock_rounds(), self._noting_problem(), self._using(database) as database:
            if on_start:
                on_start()
            self._require_joined()
            round_ = SyncRound(self._store, database, self._purge_record, without)
            result, self.version = round_.run(), round_.version
            if untold := {name: claim for name, claim in read_claims(self._peers).items() if not claim.known}:
                self._take_leases(database, untold, _CLAIM_SECONDS)
                update_claims(self._peers, {name: Claim(claim.state, True) for name, claim in untold.items()})
            return result

    def read_synced_stamps(self) -> dict[str, str]:
        """The areas' stamps when they last held nothing unsent."""
        return read_stamps(self._store)

    def catch_up(self) -> None:
        """Run a round if sync is automatic, but wait for it only briefly."""
        if self._settings().auto:
            _run_briefly(self.run_round)
            self._store.session.recheck_files()

    def status(self) -> SyncStatus:
        """The machines and what waits to be sent. Offline, the machines are those of the last round."""
        store, me = self._store, self._read_membership()
        index = require_state(self._peers.base / INDEX, SyncIndex)
        with store.session.lock():
            changes = Replica(store, store.home).diff(
                Replica(store, self._peers.base), list_changed_areas(store, index)
            )
        last = self._peers.read_problem()
        # Once sync has stopped, what is missing here is not going to be sent as deletions.
        changed = (place.name for place, record in changes.items() if record or last is None or last.offline)
        waiting = {*changed, *index.owed, *self._peers.read_purges()}
        problem, members, seen = "" if last is None or last.offline else last.text, index.manifest.members, {}
        try:
            with closing(self.connect()) as database:
                members, seen = self._fetch_members(database) or members, database.list_seen()
        except MuseError as error:
            problem = problem or str(error)
        machines = (
            MachineStatus(name=member.name, seat=member.seat, this=key == me.machine, seen=seen.get(key))
            for key, member in members.items()
        )
        return SyncStatus(joined=True, machines=tuple(machines), waiting=len(waiting), problem=problem)

    def leave(self, name: str = "") -> LeaveResult:
        """Take out the named machine, or this one. Its home keeps every record."""
        self._require_joined()
        me = read_state(self._peers.membership_path, Membership)
        index = read_state(self._peers.base / INDEX, SyncIndex)
        own = index and me and index.manifest.members.get(me.machine)
        if name and not (own and fold(own.name) == fold(name)):
            with closing(self.connect()) as database:
                members = self._fetch_members(database)
                for key, member in members.items():
                    if fold(member.name) == fold(name):
                        self.run_round(database, without=key)
                        return LeaveResult(name=member.name, this=False)
            raise NotFoundError(f"No machine is called “{one_line(name, 60)}”.", Remedy("sync status", "lists them"))
        listed = True
        # A database that is gone for good must not keep a home from leaving.
        with suppress(MuseError):
            self.run_round(without=me.machine if me else "")
            listed = False
        with self._lock_rounds(), self._store.session.lock():
            self._peers.membership_path.unlink(missing_ok=True)
            remove(self._peers.folder)
        return LeaveResult(name=own.name if own else "", this=True, listed=listed)

    def claim(self, names: Collection[str]) -> set[str]:
        """See `Peers.claim`. The round that follows shows whether another machine has meanwhile dealt with them."""
        claims = read_claims(self._peers)
        if unasked := [name for name in names if name not in claims]:
            answers = dict.fromkeys(unasked, Claim("ours", False))

            def ask() -> None:
                with closing(self.connect()) as database:
                    held = self._take_leases(database, unasked, _CLAIM_SECONDS)
                    answers.update(
                        {name: Claim("ours" if ours else "theirs", True) for name, (ours, _) in held.items()}
                    )
                    if self._settings().auto:
                        self.run_round(database)

            _run_briefly(ask)
            update_claims(self._peers, decided := dict(answers))
            claims |= decided
        return {name for name in names if claims[name].state == "ours"}

    def spend(self, names: Collection[str]) -> None:
        """See `Peers.spend`."""
        update_claims(self._peers, dict.fromkeys(names, Claim("spent", False)))

    def holds_lease(self, name: str, seconds: float, *, offline: bool = False) -> bool:
        """See `Peers.holds_lease`. The holder asks again halfway through, and the others when it runs out."""
        ours, asked, left = self._leases.get(name, (False, 0.0, 0.0))
        # The wall clock, since the monotonic one stands still while a laptop sleeps.
        if 0 <= (age := time.time() - asked) < (left / 2 if ours else left):
            return ours
        try:
            with closing(self.connect()) as database:
                asked = time.time()
                answer = self._take_leases(database, [name], seconds).get(name)
        except MuseError:
            answer = None
        if answer is None:
            return offline or (ours and 0 <= age < left)
        self._leases[name] = answer[0], asked, answer[1]
        return answer[0]

    def _take_leases(
        self, database: SharedDatabase, names: Collection[str], seconds: float
    ) -> dict[str, tuple[bool, float]]:
        """For each name, whether this machine holds it now, and for how long its holder does."""
        cipher, machine = Cipher(self._read_membership().secret), identify_machine(self._peers)
        keys = {cipher.hide(name): name for name in names}
        held = database.take_leases(keys, machine, seconds)
        return {keys[key]: (holder == machine, left) for key, (holder, left) in held.items()}

    def _fetch_members(self, database: SharedDatabase) -> dict[str, Member]:
        header = database.read_header()
        manifest = header and decrypt_manifest(Cipher(self._read_membership().secret), header.manifest)
        return manifest.members if manifest else {}

    def _require_joined(self) -> None:
        if not self._peers.joined:
            raise MuseError("This home is not synced.", Remedy("muse sync join", "starts that", arguments="URL"))

    def _read_membership(self) -> Membership:
        self._require_joined()
        return require_state(self._peers.membership_path, Membership)

    @contextmanager
    def _using(self, database: SharedDatabase | None) -> Generator[SharedDatabase]:
        if database:
            yield database
        else:
            with closing(self.connect()) as opened:
                yield opened

    @contextmanager
    def _lock_rounds(self) -> Generator[None]:
        with disk_errors(self._peers.folder):
            make_folder(self._store.home)
            with hold_lock(self._store.home / "sync.lock", _ROUND_WAIT):
                yield

    @contextmanager
    def _noting_problem(self) -> Generator[None]:
        try:
            yield
        except MuseError as error:
            self._peers.note_problem(SyncProblem(str(error), isinstance(error, UnreachableError)))
            raise
        self._peers.problem_path.unlink(missing_ok=True)


def _run_briefly(work: Callable[[], object]) -> None:
    """Wait a short while for `work`, which goes on by itself after that. A refusal counts as being offline."""

    def run() -> None:
        with suppress(MuseError):
            work()

    thread = threading.Thread(target=run, name="sync", daemon=True)
    thread.start()
    thread.join(SHORT_WAIT)
