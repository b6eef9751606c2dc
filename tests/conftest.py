"""Every test gets a scratch home, a fixed clock and zone, and no way to reach the user's own data."""

import gc
import json
import os
import subprocess
import sys
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import HealthCheck, settings

from muse.core import Clock, Companion
from muse.core.commands import run_line

NOW = "2026-11-10T10:00:00+08:00"
ZONE = "Asia/Shanghai"
MUSE = str(Path(sys.executable).with_name("muse"))

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("MUSE_")] + ["NO_COLOR", "VISUAL", "EDITOR"]:
        monkeypatch.delenv(name, raising=False)
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "user" / name.lower()))
    monkeypatch.setenv("HF_HOME", os.environ.get("HF_HOME", str(Path.home() / ".cache" / "huggingface")))
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    monkeypatch.setenv("MUSE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("MUSE_NOW", NOW)
    monkeypatch.setenv("TZ", ZONE)
    return tmp_path / "home"


@pytest.fixture
def clock():
    """Tuesday 10 November 2026, 10:00 in Shanghai. `clock.advance(timedelta(...))` moves it."""
    return Clock(datetime.fromisoformat(NOW), ZoneInfo(ZONE))


@pytest.fixture
def muse(home, clock):
    return Companion.open(home, clock=clock)


@pytest.fixture
def line(muse):
    """Run a palette line, and give its result as `--json` would."""
    return lambda typed: muse.to_json(run_line(muse, typed).value)


class Shell:
    """The installed `muse` command, as a real process."""

    def __call__(self, *argv, status=0, stdin="", **env):
        done = subprocess.run(
            [MUSE, *map(str, argv)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | env,
            timeout=120,
        )
        assert "Traceback" not in done.stderr
        assert status is None or done.returncode == status, done.stderr
        return done

    def json(self, *argv, **options):
        return json.loads(self(*argv, "--json", **options).stdout)


@pytest.fixture
def shell():
    return Shell()


def pytest_sessionfinish():
    # pytest collects garbage several times on its way out, which takes so long that xdist interrupts its workers.
    gc.freeze()
