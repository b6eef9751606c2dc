"""The `muse` command."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..core import Companion
    from ..core.commands import CommandRequest


def main() -> None:
    """Run the process's command line, and exit."""
    # A command ends before garbage collection would help. Programs that stay open turn it back on.
    gc.disable()
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed, as by >&-
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        stream = getattr(sys, name)
        if reconfigure := getattr(stream, "reconfigure", None):
            # Windows would give a pipe or a file its ANSI code page, which turns Chinese into question marks.
            reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = 130
    except OSError as error:
        # Nowhere to print: the reader has gone, as `head` does, or the output's disk is full.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        problem = ": ".join(str(part) for part in (error.filename, error.strerror or error) if part)
        status = 0 if isinstance(error, BrokenPipeError) else _print_error(f"Cannot go on: {problem}.", 1)
    gc.freeze()  # spares the collection at exit
    sys.exit(status)


def run(argv: Sequence[str]) -> int:
    """Run one command line, and return the exit status: 0 for success, 1 for a refusal, 2 for wrong usage."""
    from ..core.errors import MuseError, UsageError

    try:
        return _run([_decode_argument(argument) for argument in argv])
    except MuseError as error:
        return _print_error(str(error), 2 if isinstance(error, UsageError) else 1)
    except OSError:
        raise
    except Exception as error:  # before there is a home to keep a log in
        return _print_error(
            f"Muse could not start ({type(error).__name__}: {error}). Check --home, TZ and MUSE_NOW.", 1
        )


def _run(argv: list[str]) -> int:
    from ..core import Companion
    from ..core.commands import parse_argv
    from ..core.errors import MuseError
    from ..core.settings import Settings
    from .runner import is_interactive, print_json, run_and_print

    if [each for each in argv if each != "--json"] in (["--version"], ["-V"]):
        from importlib.metadata import version

        if "--json" in argv:
            print_json({"version": version("muse-companion")})
        else:
            print(f"muse {version('muse-companion')}")
        return 0
    if argv[:1] == ["__complete"]:
        from .programs.completions import print_completions

        print_completions(argv[1:])
        return 0
    request = parse_argv(argv)
    name = request.command.name
    # These must work when the settings are what is wrong.
    ignore_settings = name in ("muse help", "muse doctor") or (name == "muse config" and "value" in request.arguments)
    muse = Companion.open(request.home or None, settings=Settings() if ignore_settings else None)
    if name == "muse help":  # it mentions a model only once one is set up
        with suppress(MuseError):
            muse = Companion.open(request.home or None)
    try:
        if name == "muse panel" and "panel" not in map(str.lower, argv) and not request.json and is_interactive():
            return _run_program(muse, request, "dashboard")
        if request.command.handler is None:
            status = _run_program(muse, request, name.rpartition(" ")[2])
        else:
            status = run_and_print(muse, request)
        if muse.store.peers.joined and not ignore_settings and name != "muse sync":
            _sync_afterwards(muse, request)
        return status
    except (MuseError, OSError):
        raise
    except Exception as error:
        from ..core.log import log_error

        return _print_error(
            f"Muse hit a fault of its own ({type(error).__name__}). See {log_error(muse.home, error)}.", 1
        )
    finally:
        # Freeing each record of a large store would delay the exit. A cycle outlives it, since `main` collects none.
        cached: list[object] = [*vars(muse.store.session).values()]
        cached.append(cached)


def _sync_afterwards(muse: "Companion", request: "CommandRequest") -> None:
    """Start a round in the background, and tell someone at a terminal if sync waits for them."""
    from ..core.background.sync_process import sync_in_background

    sys.stdout.flush()
    sync_in_background(muse)
    problem = muse.store.peers.read_problem()
    if problem and not problem.offline and sys.stderr.isatty() and not request.arguments.get("short"):
        _print_error(problem.text, 0)


def _run_program(muse: "Companion", request: "CommandRequest", name: str) -> int:
    from importlib import import_module

    if request.mind:
        muse = muse.for_mind(request.mind)
    if name not in ("dashboard", "demo"):  # they turn it on after their first paint
        gc.enable()
    program = import_module(f".programs.{name}", __package__)
    if name in ("dashboard", "watch", "serve", "mcp") and not request.arguments.keys() & {"once", "test"}:
        from ..core.background.syncer import keep_synced

        with keep_synced(muse):
            return program.run(muse, request) or 0
    return program.run(muse, request) or 0


def _decode_argument(argument: str) -> str:
    """Under the C locale, UTF-8 arguments arrive as escaped bytes."""
    if not argument.isascii():
        with suppress(UnicodeError):
            argument.encode()
            return argument
        with suppress(UnicodeError):
            return os.fsencode(argument).decode()
    return argument


def _print_error(message: str, status: int) -> int:
    from ..core.text.strings import strip_controls

    print(strip_controls(message), file=sys.stderr)
    return status
