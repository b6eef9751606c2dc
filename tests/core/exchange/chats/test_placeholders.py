"""What in a message is the sender's own words. Quick checks come before the patterns, so each form has a case."""

import pytest

from muse.core.exchange.chats.chat import Chat
from muse.core.exchange.chats.placeholders import is_notice, strip_placeholders


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[图片]", ""),
        ("【语音】", ""),
        ("![photo](images/1.jpg)", ""),
        ("<Media omitted>", ""),
        ("images/2026/cat.jpg", ""),
        ("> are you coming\nyes", "yes"),
        ("yes\n> are you coming", "yes"),
        ("「小满：来吗」\n- - - - - -\n来", "来"),
        ("来[引用 小满：来吗]", "来"),
        ("来\n引用：来吗", "来"),
        ("tea and/or cake", "tea and/or cake"),
        ("[sic] it was 3 > 2", "[sic] it was 3 > 2"),
    ],
)
def test_placeholders_and_quotations_are_not_the_senders_words(text, words):
    assert strip_placeholders(text) == words


@pytest.mark.parametrize(
    "text",
    [
        "你撤回了一条消息",
        '"小满" 撤回了一条消息',
        '"小满" 拍了拍我',
        "你领取了小满的红包",
        "小满領取了你的紅包",
        '"小滿" 已收回一則訊息',
        "你已添加了小满，现在可以开始聊天了。",
        "以上是打招呼的内容",
        "You recalled a message.",
        '"Mia" recalled a message',
    ],
)
def test_a_notice_counts_only_as_the_whole_message(text):
    assert is_notice(text)
    assert not is_notice(f"{text}\nand then")


@pytest.mark.parametrize("text", ["生日快乐", "Happy Birthday", "happy bday", "HAPPY BIRTHDAY"])
def test_lines_about_a_birthday_are_held_apart(text):
    chat = Chat("whatsapp")
    chat.add("Mia", 1, "good day, 先生")
    chat.add("Mia", 2, text)
    assert [line.text for line in chat.birthdays] == [text]
