"""A week with something of every kind in it, and the same store after a month away."""

from datetime import timedelta

import pytest

from muse.core.commands import run_line

LINES = [
    "goal Move house --deadline 2026-12-20",
    "goal 读完《夜航船》",
    "goal Hand in the thesis --deadline 2026-11-25",
    "todo Book the movers --goal goal-1 --by 2026-11-12",
    "todo 打包书和厨房用品 --goal goal-1 --by 2026-11-14",
    "todo Return the drill to Sam --by 2026-11-20",
    "remind Call the bank --due 2026-11-10 16:00",
    "remind Dentist --due 2026-11-11 15:00",
    "remind Take the vitamins --every every day at 8am",
    "remind 给绿萝浇水 --every every 4 days",
    "remind 交房租 --every every month on the 1st",
    "remind 取快递 --due 2026-11-18 18:00",
    "remind File the taxes --due 2026-12-10 09:00",
    "/wechat note Lin moving to Chengdu on 15 Nov --kind plan",
    "/wechat note Kai likes tea --at -61d",
    "/wechat note 林小满 复查结果不错 --at -23d",
    "/wechat person 林小满 --birthday 1992-11-13",
]


@pytest.fixture
def week(muse):
    for line in LINES:
        run_line(muse, line)
    return muse


@pytest.fixture
def away(week, clock):
    clock.advance(timedelta(30))
    return week
