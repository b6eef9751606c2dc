"""The language of a few texts."""

import pytest

from muse.core.text.language import detect_language


@pytest.mark.parametrize(
    ("texts", "language"),
    [
        (["周五去复查 [Smile]", "下周去 Google 面试", "coffee"], "zh-Hans"),
        (["下週要開刀"], "zh-Hant"),
        (["moving to 成都 in March"], "en"),
        (["来週東京に引っ越します"], "en"),
        (["[捂脸]", "123"], None),
    ],
)
def test_most_of_the_texts_choose_the_language(texts, language):
    assert detect_language(texts) == language
