"""A home of each released format can be shared."""

import shutil

from tests.promises.test_promises import assert_whole, every_format

from .machines import Machine, settle


@every_format
def test_a_stored_home_reaches_a_second_machine_whole(fixture, url, tmp_path):
    shutil.copytree(fixture / "home", tmp_path / "a")
    a, b = Machine(tmp_path / "a", url), Machine(tmp_path / "b", url)
    a.join()
    b.join()
    assert_whole(b.muse, fixture)
    for _ in range(3):
        a("undo")
    settle(a, b)
    assert b.muse.goals.get("Frozen in time").progress == 0
