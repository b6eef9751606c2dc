"""The one thread on which a server's calls run."""

import asyncio
import gc
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from typing import TypeVar

from ...core import Companion
from ...core.errors import MuseError
from ...core.tools.access import is_area_open
from ...core.tools.call import call
from ...core.tools.declaration import Tool
from ...core.tools.response import ToolResponse
from ...core.tools.tool_sets import load_tool_set
from ...core.tools.unattended import join_run

T = TypeVar("T")


class ToolWorker:
    """Keeps the event loop free while a call waits for the disk. One thread, since each has its own cache."""

    def __init__(self, muse: Companion, tools: str) -> None:
        self.tool_set = load_tool_set(tools)
        self._muse = muse
        self._tools = tools
        self._thread = ThreadPoolExecutor(1, "calls")
        self._thread.submit(self._preload)

    async def call(self, name: str, arguments: object, mind: str | None, run: str | None = None) -> ToolResponse:
        """Make one tool call. With `run`, which may be empty, it counts against a run of `mind`: see `join_run`."""

        def work() -> ToolResponse:
            with join_run(self._muse, mind, run) if mind and run is not None else nullcontext():
                return call(self._muse, name, arguments, mind=mind, tools=self._tools)

        return await self._answer(work)

    async def trigger(self, arguments: Mapping[str, object], mind: str) -> ToolResponse:
        """Trigger a wake, whichever tools are served. A scheduler calls this, and would swallow a reminder.

        The dialect takes and gives all that Muse's own action does, and also what wake scripts send and read.
        """
        arguments = {**arguments, "action": "trigger"}
        return await self._answer(
            lambda: call(self._muse, "mind_runtime", arguments, mind=mind, remind=False, tools="brain")
        )

    async def read(self, name: str, arguments: object, mind: str | None) -> ToolResponse:
        """Call a reading tool for a resource or a prompt, which a client may fetch unseen: it takes no reminder."""
        return await self._answer(lambda: call(self._muse, name, arguments, mind=mind, remind=False, tools="everyday"))

    async def areas(self) -> Sequence[str]:
        """The areas that are open now."""
        return await self._run(lambda: self._muse.settings.server.areas)

    async def complete_name(self, typed: str) -> list[str]:
        """The names of people that `typed` may begin, while that area is open."""
        return await self._run(lambda: self._muse.people.complete(typed) if is_area_open(self._muse, "people") else [])

    async def tools(self) -> Sequence[Tool]:
        """The tools that agents may reach now."""
        return await self._run(lambda: self.tool_set.list_tools(self._muse.settings.server.areas))

    async def _answer(self, work: Callable[[], ToolResponse]) -> ToolResponse:
        try:
            return await self._run(work)
        except MuseError as error:
            return self.tool_set.build_refusal(str(error))

    async def _run(self, work: Callable[[], T]) -> T:
        def run_with_current_settings() -> T:
            # An area that the user closes is closed from the next call on; settings that cannot be read close all.
            self._muse.reload_settings()
            return work()

        return await asyncio.wrap_future(self._thread.submit(run_with_current_settings))

    def _preload(self) -> None:
        """Import the tools and read the files while the client is still connecting."""
        areas = self._muse.settings.server.areas
        self.tool_set.list_tools(areas)
        for area in areas:
            with suppress(MuseError):
                for table in self._muse.store.tables(f"mind/{self._muse.mind_name}" if area == "mind" else area):
                    table.all()
        # Not with embeddings, which could start a download.
        if "mind" in areas and not self._muse.settings.mind.embeddings and self._has_mind():
            with suppress(MuseError):
                self._muse.memory_search.recall("warm", limit=1)
        # The SDK's modules stay for good, and a collection that walked them would stall some later call.
        gc.freeze()

    def _has_mind(self) -> bool:
        return f"mind/{self._muse.mind_name}" in self._muse.store.stamps()
