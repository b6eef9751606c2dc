"""Replies fit Telegram's limits and lose nothing."""

from hypothesis import given, settings
from hypothesis import strategies as st

from muse.core import limits
from muse.core.remote.replies import ChatReply, ReplyButton
from muse.core.views.chat_text import ChatLine
from muse.server.telegram.messages import build_messages
from tests.telegram import count_units

RUNS = st.builds(str.__mul__, st.sampled_from(["a", "😀", "字。", "<b>&* ", "\n", "x\n"]), st.integers(0, 4200))


@settings(max_examples=15)
@given(st.lists(RUNS, min_size=1, max_size=4).map("".join))
def test_any_text_is_split_to_fit_with_its_buttons_last(text):
    messages = build_messages(ChatReply([ChatLine("😀 Title", bold=True), ChatLine(text)], [ReplyButton("Undo", "x")]))
    assert all(each["text"].strip() and count_units(each["text"]) <= 4096 for each in messages)
    assert "".join("".join(each["text"] for each in messages).split()) == "".join(f"😀 Title{text}".split())
    assert messages[0]["entities"] == [{"type": "bold", "offset": 0, "length": 8}]
    assert ["reply_markup" in each for each in messages][-2:] in ([True], [False, True])
    assert not any("parse_mode" in each for each in messages)


def test_an_endless_answer_stops_and_says_so():
    messages = build_messages(ChatReply.of("word " * 100_000))
    assert len(messages) == limits.TELEGRAM_ANSWER_MESSAGES + 1
    assert "more than fits" in messages[-1]["text"]
