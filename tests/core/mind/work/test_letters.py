import pytest

from muse.core.errors import MuseError


def test_a_letter_is_unread_until_its_addressee_reads_it(mind, scout, as_agent):
    with as_agent():
        letter = mind.letters.write("scout", "The bridge is out")
        assert mind.letters.sent() == scout.letters.received(unread_only=True) == [letter]
        with pytest.raises(MuseError, match="only they"):
            mind.letters.read([letter])
        scout.letters.read([letter])
        assert (scout.letters.received(unread_only=True), len(scout.letters.search("BRIDGE out"))) == ([], 1)


def test_the_user_signs_their_own_letters_and_alone_receives_those_to_them(mind, as_agent):
    from_user = mind.letters.write("", "Hello")
    with as_agent():
        to_user = mind.letters.write("me", "Hello back")
        assert mind.letters.received() == [from_user]
    assert (from_user.sender, mind.letters.received()) == ("user", [to_user, from_user])


@pytest.mark.parametrize(
    ("to", "content", "says"), [("nobody", "Hi", "no mind"), ("scout", "x" * 4_001, "4,000")], ids=["to", "size"]
)
def test_a_letter_needs_a_known_addressee_and_has_a_limit(mind, to, content, says):
    with pytest.raises(MuseError, match=says):
        mind.letters.write(to, content)
