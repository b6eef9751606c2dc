"""`Companion`, the facade of the library: it opens a home and builds each area's service."""

import os
import threading
from collections.abc import Generator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .area_services import AreaServices
from .clock import Clock
from .discovery import record_kinds
from .errors import MuseError, format_install_command
from .settings import Settings, change_setting, read_settings
from .store import Record, Store
from .store.history import Change
from .store.location import locate_home
from .store.peers import SyncProblem
from .store.records import DEFAULT_MIND
from .store.session import USER, Role, default_role

if TYPE_CHECKING:
    from .mind.recall.service import MemorySearch
    from .mind.service import Mind
    from .overview.today import Today
    from .people.summaries import Brief
    from .review.records import Proposal
    from .review.service import Review
    from .search.index import SearchIndex
    from .search.service import Search
    from .sync.service import Sync
    from .views.page import Page


class _ThreadMind(threading.local):
    mind = ""


class Companion(AreaServices):
    """One home and its services. Each service is imported when first used, so that a command pays only for its own."""

    def __init__(self, store: Store, config_path: Path, settings: Settings, mind: str = "") -> None:
        super().__init__(store, settings)
        self.home = store.home
        self.clock = store.clock
        self.config_path = config_path
        self.clock.country = settings.muse.country.upper()
        self._default_mind = mind or DEFAULT_MIND
        self._thread_mind = _ThreadMind()
        store.peers.coordinator = lambda: self.sync

    @classmethod
    def open(
        cls,
        home: str | os.PathLike[str] | None = None,
        *,
        clock: Clock | None = None,
        settings: Settings | None = None,
        actor: str = USER,
    ) -> "Companion":
        """Open `home`, else `MUSE_HOME`, else the platform's user folders. Nothing is written until something changes.

        History attributes changes to `actor`.
        """
        data, config_path = locate_home(home)
        store = Store(data, clock or Clock.from_environment(), record_kinds, actor)
        return cls(store, config_path, settings or read_settings(config_path), os.environ.get("MUSE_MIND", ""))

    @cached_property
    def review(self) -> "Review":
        """The queue of proposals."""
        from .review.service import Review

        return Review(self.store, self._run_action)

    @cached_property
    def search(self) -> "Search":
        """One search over every kind of record."""
        from .search.service import Search

        return Search(self._search_index, lambda: self.mind_name)

    @cached_property
    def memory_search(self) -> "MemorySearch":
        """Recall over the memories of each mind."""
        from .mind.recall.service import MemorySearch

        return MemorySearch(
            self._search_index,
            self.settings,
            current_mind=lambda: self.mind_name,
            subject_names=lambda mind, ids: self.mind(mind).subjects.names(ids),
        )

    @cached_property
    def sync(self) -> "Sync":
        """The store that several machines share. It needs the `sync` extra."""
        try:
            from .sync.service import Sync
        except ImportError:
            problem = f"Sync needs its extra. Install it with: {format_install_command('sync')}"
            self.store.peers.note_problem(SyncProblem(problem, offline=False))
            raise MuseError(problem) from None
        return Sync(self.store, lambda: self.settings.sync, lambda record: self.forget(record, purge=True))

    @cached_property
    def _search_index(self) -> "SearchIndex":
        from .search.index import SearchIndex

        return SearchIndex(self.store)

    @property
    def mind_names(self) -> Sequence[str]:
        """The minds that the settings allow."""
        return list(dict.fromkeys((DEFAULT_MIND, *self.settings.mind.tenants)))

    @property
    def mind_name(self) -> str:
        """The mind that this thread works in."""
        return self._check_mind(self._thread_mind.mind or self._default_mind)

    def mind(self, name: str | None = None) -> "Mind":
        """One mind; by default the one that this thread works in."""
        from .mind.service import Mind

        return Mind(
            self.store,
            self.settings,
            self._check_mind(name) if name else self.mind_name,
            all_names=self.mind_names,
            open_mind=self.mind,
            people=lambda: self.people,
            review=lambda: self.review,
            memory_search=lambda: self.memory_search,
        )

    def minds(self) -> "list[Mind]":
        """Every mind that the settings allow."""
        return [self.mind(name) for name in self.mind_names]

    def for_mind(self, name: str) -> "Companion":
        """The same home, with `name` as the mind that every thread works in."""
        return Companion(self.store, self.config_path, self.settings, self._check_mind(name))

    @contextmanager
    def acting_as(self, actor: str, *, role: Role | None = None, mind: str | None = None) -> Generator[None]:
        """Attribute this thread's changes to `actor`, and work in `mind`.

        Without `role`, the present actor keeps its role and another gets its default.
        """
        session, thread = self.store.session, self._thread_mind
        before = session.actor, session.role, thread.mind
        role = role or (session.role if actor == session.actor else default_role(actor))
        session.actor, session.role, thread.mind = actor, role, self._check_mind(mind) if mind else thread.mind
        try:
            yield
        finally:
            session.actor, session.role, thread.mind = before

    def get(self, reference: str | int) -> Record:
        """Any record with its derived fields: by its id, its number or a unique piece of its title."""
        from .kinds.operations import find_record, with_derived

        return with_derived(self, find_record(self, reference))

    def describe(self, record: Record) -> "Page":
        """The page that shows `record`."""
        from .kinds.operations import describe

        return describe(self, record)

    def forget(self, reference: Record | str | int, *, purge: bool = False) -> Record:
        """Remove any record. A purge needs an exact id, reaches history and backups, and cannot be undone."""
        from .kinds import operations

        return operations.purge(self, reference)[0] if purge else operations.forget(self, reference)

    def today(self) -> "Today":
        """What needs attention."""
        from .overview.today import gather_today

        return gather_today(self)

    def history(self) -> list[Change]:
        """The last 100 changes, newest first."""
        return [entry.change for entry in self.store.history.entries()]

    def undo(self, change: int | None = None) -> Change:
        """Take back the change with this id, or else this actor's own last one."""
        from .store.undo import undo

        return undo(self.store, change)

    def redo(self) -> Change:
        """Put back what was just undone."""
        from .store.undo import redo

        return redo(self.store)

    def configure(self, key: str, value: str) -> None:
        """Write one setting to `config.toml`, and use it from now on."""
        with self.store.session.lock():
            self._apply_settings(change_setting(self.config_path, key, value))

    def reload_settings(self) -> None:
        """Read `config.toml` again: for programs that stay open."""
        self._apply_settings(read_settings(self.config_path))

    def to_json(self, value: object) -> Any:
        """A record, a listing or any other result as plain JSON values."""
        from .views.json_output import to_json

        return to_json(value, self.clock.zone)

    def _complete_brief(self, brief: "Brief") -> "Brief":
        from .overview.brief import complete_brief

        return complete_brief(self, brief)

    def _apply_settings(self, settings: Settings) -> None:
        if settings != self.settings:
            self.settings = settings
            self.clock.country = settings.muse.country.upper()
            for name in list(vars(self)):
                if isinstance(getattr(Companion, name, None), cached_property):
                    vars(self).pop(name, None)

    def _check_mind(self, mind: str) -> str:
        if mind not in self.mind_names:
            raise MuseError(
                f"There is no mind “{mind[:80]}”. Use one of: {', '.join(self.mind_names)}; "
                "or list it under [mind] tenants in config.toml."
            )
        return mind

    def _run_action(self, proposal: "Proposal", arguments: dict[str, Any]) -> None:
        from .kinds.review_actions import run_action

        run_action(self, proposal, arguments)
