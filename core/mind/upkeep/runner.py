"""Running the passes: under a lease, every quarter of an hour, each on its own."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache

import msgspec

from ...errors import MuseError, StoreError
from ...store import Store
from ...store.files import disk_errors, read_json, replace_file
from ...store.lock import LOCK_TIMEOUT, hold_lock
from ...text.strings import one_line
from ..service import Mind

EVERY = timedelta(minutes=15)


@dataclass(frozen=True)
class UpkeepPass:
    """One job. `run` returns how many things it changed or proposed, and 0 when it is run again."""

    name: str
    run: Callable[[Mind], int]
    order: int
    timed: bool


def upkeep_pass(name: str, order: int, *, timed: bool = False) -> Callable[[Callable[[Mind], int]], UpkeepPass]:
    """Declare a pass. It runs after the day, a mind, People or review has changed; if `timed`, in every round.

    It is called without the home's lock: look first, then write inside a short `store.unrecorded()`.
    """
    return lambda run: UpkeepPass(name, run, order, timed)


class PassResult(msgspec.Struct, frozen=True, kw_only=True):
    """What one pass did in one mind."""

    mind: str
    name: str
    count: int = 0
    error: str = ""


class UpkeepRound(msgspec.Struct, frozen=True, kw_only=True):
    """One round over every mind."""

    at: datetime
    passes: list[PassResult]


class _SavedRound(msgspec.Struct):
    round: UpkeepRound
    seen: str
    """The day and the state of the store at its end."""


def run_upkeep(store: Store, minds: Sequence[Mind], force: bool = False) -> UpkeepRound | None:
    """Run a round, unless one ran lately or another process is at it. With `force`, wait for that one and run."""
    if not _with_files(store, minds):
        return UpkeepRound(at=store.clock.utc(), passes=[]) if force else None
    if not (force or _is_due(store)):
        return None
    with ExitStack() as lease:
        try:
            # The kernel ends this lease with its holder, so a crash never blocks upkeep.
            with disk_errors(store.home):
                lease.enter_context(hold_lock(store.home / "upkeep.lock", LOCK_TIMEOUT if force else 0))
        except StoreError:
            if force:
                raise
            return None
        return _run_round(store, minds, force) if force or _is_due(store) else None


def last_round(store: Store) -> UpkeepRound | None:
    """The latest round, whichever process ran it."""
    last = _read_saved_round(store)
    return last.round if last else None


@cache
def discover_passes() -> tuple[UpkeepPass, ...]:
    """Every pass that a module of this package declares, in order."""
    import importlib
    import pkgutil

    package = importlib.import_module(__name__.rpartition(".")[0])
    modules = [importlib.import_module(f"{package.__name__}.{m.name}") for m in pkgutil.iter_modules(package.__path__)]
    found = {value for module in modules for value in vars(module).values() if isinstance(value, UpkeepPass)}
    return tuple(sorted(found, key=lambda each: (each.order, each.name)))


def _with_files(store: Store, minds: Sequence[Mind]) -> list[Mind]:
    areas = store.stamps()
    return [mind for mind in minds if f"mind/{mind.name}" in areas]


def _run_round(store: Store, minds: Sequence[Mind], force: bool) -> UpkeepRound:
    last = _read_saved_round(store)
    unchanged = (
        not force
        and last
        and last.seen == _store_fingerprint(store, minds)
        and not any(each.error for each in last.round.passes)
    )
    due = [each for each in discover_passes() if each.timed or not unchanged]
    done = UpkeepRound(
        at=store.clock.utc(), passes=[_run_pass(each, mind) for mind in _with_files(store, minds) for each in due]
    )
    with suppress(OSError, StoreError):  # without it, the next round only comes sooner
        replace_file(
            store.cache / "upkeep.json", msgspec.json.encode(_SavedRound(done, _store_fingerprint(store, minds)))
        )
    return done


def _run_pass(upkeep: UpkeepPass, mind: Mind) -> PassResult:
    try:
        with mind.store.reading():
            return PassResult(mind=mind.name, name=upkeep.name, count=upkeep.run(mind))
    except Exception as error:  # whatever went wrong, the other passes still run, and health shows it
        message = str(error) if isinstance(error, MuseError) else f"{type(error).__name__}: {error}"
        return PassResult(mind=mind.name, name=upkeep.name, error=one_line(message, 400))


def _is_due(store: Store) -> bool:
    last = last_round(store)
    return last is None or not timedelta() <= store.clock.utc() - last.at < EVERY


def _store_fingerprint(store: Store, minds: Sequence[Mind]) -> str:
    stamps = sorted(each for each in store.stamps().items() if each[0] not in ("plans", "feed"))
    return f"{store.clock.today()} {[mind.name for mind in minds]} {stamps}"


def _read_saved_round(store: Store) -> _SavedRound | None:
    return read_json(store.cache / "upkeep.json", _SavedRound)
