"""A small store with something in every pane, and a stand-in for the programs outside."""

import pytest

from muse.core import Companion
from muse.core.commands import run_line
from muse.tui.external import ExternalPrograms

LINES = [
    "/muse goal Hand in the thesis --deadline 2026-11-08 --tag 同学",
    "/muse goal 给妈妈订体检 --deadline 2026-11-15 --tag 同事",
    "/muse goal Choose a bicycle --deadline 2026-11-30 --criteria one is paid for",
    "/muse progress goal-3 60",
    "/muse goal Run 10 km",
    "/muse done goal-4",
    "/muse interest cargo bikes --why came up three times",
    "/muse idea Rent a longtail",
    "/muse article 每天写三百字 --content 先写，再改。 --why the thesis is late",
    "/muse article Longtail or box? --content Try both. --why you are choosing one --source https://example.org/bikes",
    "/muse remind Renew the passport --due 2026-11-11 09:00",
    "/muse remind 交房租 --due 2026-11-13 09:00 --every monthly",
    "/wechat note Kai interview at the observatory --kind plan --at -61d",
    "/wechat note Lin moving to Chengdu --kind plan --at -34d",
    "/wechat note 林小满 复查结果不错 --at -23d",
    "/wechat note Mei likes oolong --at -2d",
    "/wechat person Mei --birthday 1992-11-13",
    "/wechat draft Lin How is the move going?",
]


@pytest.fixture
def full(muse):
    """Three active goals, two articles, two reminders, three quiet people and a draft, with no history."""
    with muse.store.unrecorded():
        for line in LINES:
            run_line(muse, line)
    for entry in muse.store.history.path(1).parent.glob("*"):
        entry.unlink()
    return muse


@pytest.fixture
def other(home, clock):
    """Another program with the same home open."""
    return Companion.open(home, clock=clock, actor="agent")


@pytest.fixture
def handed():
    """What was given to the clipboard and the browser."""
    return []


@pytest.fixture
def external(handed):
    def take(text):
        handed.append(text)
        return True

    return ExternalPrograms(edit=lambda text: f"{text}\nfrom the editor", copy=take, browse=take)
