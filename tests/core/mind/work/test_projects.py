import pytest

from muse.core.errors import MuseError


def test_an_update_replaces_only_the_given_fields(mind):
    mind.projects.create("Novel", summary="A draft", next_actions=["Cut, then read", "Cut, then read"])
    project = mind.projects.update("nov", lifecycle_status="paused", summary=None)
    assert (project.summary, project.next_actions, project.lifecycle_status) == (
        "A draft",
        ("Cut, then read",),
        "paused",
    )


def test_names_are_unique_within_a_kind(mind):
    mind.projects.create("Reader")
    mind.agents.create("Reader")
    with pytest.raises(MuseError, match="has that name"):
        mind.agents.create("READER")
