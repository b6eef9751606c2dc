"""The name by which someone is greeted."""

import pytest

from muse.core.people.drafting.salutation import shorten_name


@pytest.mark.parametrize(
    ("saved", "called"),
    [
        *[("林小满", "小满"), ("张伟", "张伟"), ("Kevin 王总", "王总"), ("台北姑姑", "姑姑"), ("A001装修老王", "老王")],
        *[
            ("王伟-招行", "王伟"),
            ("大學同學 陳大文", "大文"),
            ("房东", ""),
            ("相亲对象2号", ""),
            ("王伟 (0001)", "王伟"),
        ],
        *[("Mike Plumber", "Mike"), ("Dr. Ada Okafor", "Dr. Okafor"), ("Okafor, Ada", "Ada"), ("Aunt May", "Aunt May")],
        *[("mum", "Mum"), ("Tom's wife", ""), ("Dentist", ""), ("+44 7700 900123", ""), ("wxid_abc12", "")],
    ],
)
def test_a_saved_name_loses_its_labels(saved, called):
    assert shorten_name(saved) == called
