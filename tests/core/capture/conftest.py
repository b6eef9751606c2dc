"""A home that knows some people."""

import pytest

NAMES = (
    "Mum, Priya Nair, Tom Becker, Sam Okafor, Dana Weiss, Will Hart, 妈妈, 张伟, 二姨, 王芳, 表哥, 外婆, 李娜, "
    "Kevin 王总, 台北姑姑, 林怡君, 周一鸣"
)


@pytest.fixture
def friends(muse):
    with muse.store.change("note"):
        for name in NAMES.split(", "):
            muse.people.add(name)
    return muse
