import pytest

from muse.core.errors import MuseError
from muse.core.mind.memory.sharing import copy_shared_memory, is_shareable


def test_only_the_words_of_a_shared_memory_are_copied_and_the_copy_goes_no_further(mind, scout):
    own = mind.observe("Centre the clay")
    scout.observe("Wet hands help", territory="craft", tags=["private"], about="Wheel")
    copy = copy_shared_memory(mind, own.id, "scout", "#1")
    assert (copy.content, copy.tags, copy.entity, is_shareable(copy)) == ("Wet hands help", (), "", False)
    assert mind.links.are_linked(copy.id, own.id)


@pytest.mark.parametrize("fields", [{"territory": "kin"}, {"territory": "craft", "about": "me"}])
def test_a_personal_memory_is_not_copied(mind, scout, fields):
    own = mind.observe("Centre the clay")
    scout.observe("Private", **fields)
    with pytest.raises(MuseError, match="no longer shares"):
        copy_shared_memory(mind, own.id, "scout", "#1")
