import pytest

from muse.core.errors import MuseError
from muse.core.mind.health import SECTIONS, check_health


def test_health_counts_orphans_and_records(mind):
    mind.observe("Alone")
    mind.observe("Filed", about="Kiln")
    report = check_health(mind)
    assert list(report) == list(SECTIONS)
    assert (report["orphans"]["count"], report["orphans"]["share"], report["storage"]["memories"]) == (1, 0.5, 2)


def test_one_section_can_be_asked_for_by_name(mind):
    assert list(check_health(mind, "skills")) == ["skills"]
    with pytest.raises(MuseError, match="orphans"):
        check_health(mind, "teeth")
