import sys

import pytest

from tests.core.subscriptions.site import item, rss

ITEMS = (item("如何照顾一只宠物陆龟"), item("央行宣布降息"), item("A pet tortoise needs hay"))


def test_without_its_model_the_feed_goes_by_words_and_says_why(muse, site, monkeypatch):
    muse.goals.add("Care for a pet tortoise")
    muse.configure("mind.embeddings", "true")
    monkeypatch.setitem(sys.modules, "tokenizers", None)
    first = muse.subscriptions.add(site.put("/feed", rss(*ITEMS))).first
    assert [each.title for each in first.added] == ["A pet tortoise needs hay"]
    assert "extra is missing" in first.notice


@pytest.mark.model
def test_turning_the_model_on_draws_a_passed_over_piece_in_another_language(muse, site):
    muse.goals.add("Care for a pet tortoise")
    assert len(muse.subscriptions.add(site.put("/feed", rss(*ITEMS))).first.added) == 1
    muse.configure("mind.embeddings", "true")
    added = muse.subscriptions.refresh(apart=True).added
    assert [(each.title, each.goal_id) for each in added] == [("如何照顾一只宠物陆龟", "goal-1")]
