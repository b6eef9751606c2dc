"""The view that an answer names, and which commands' pages follow the store."""

import pytest

from muse.core.commands import run_line
from muse.core.commands.runner import get_command


@pytest.mark.parametrize(
    ("line", "view"),
    [
        ("/muse show goal-1", "record"),
        ("/muse read goal-1", "record"),
        ("/wechat person Lin", "record"),
        ("/muse show {article}", "article"),
        ("/muse read {article}", "article"),
        ("/wechat report", "report"),
        ("/muse goals", "page"),
        ("/muse review", "page"),
    ],
)
def test_an_answer_names_its_view(muse, line, view):
    muse.goals.add("Swim")
    muse.people.add("Lin")
    article = muse.feed.add("Tides", "They turn.")
    assert run_line(muse, line.format(article=article.id)).view == view


def test_only_quick_commands_that_change_nothing_are_live():
    assert all(get_command(name).live for name in ("muse goals", "muse today", "wechat brief", "mind loops"))
    assert not any(get_command(name).live for name in ("muse search", "mind recall", "mind dream", "muse goal"))
