"""Telling a command from plain words."""

import pytest

from muse.core.commands.classify import is_plain_words


@pytest.mark.parametrize(
    "line", ["buy milk", "cancel the gym", "  note the boiler's number", "明天下午三点交房租", "serve dinner at eight"]
)
def test_a_sentence_is_plain_words_even_if_it_starts_with_a_commands_name(muse, line):
    assert is_plain_words(muse, line)


@pytest.mark.parametrize(
    "line",
    [
        "",
        " ",
        "/buy milk",
        " ／goals",
        "muse cancel the gym",
        "goals",
        "goal learn piano",
        "cancel goal-1",
        "goals --all",
    ],
)
def test_a_slash_a_group_or_an_exact_argument_makes_a_command(muse, line):
    assert not is_plain_words(muse, line)


def test_a_known_name_makes_a_people_command(muse):
    assert is_plain_words(muse, "note Lin likes tea")
    muse.people.add("Lin")
    assert not is_plain_words(muse, "note Lin likes tea")
