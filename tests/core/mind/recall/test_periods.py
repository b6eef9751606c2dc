"""Reading the time that a question names."""

from datetime import date

import pytest

from muse.core.mind.recall.periods import find_period

TODAY = date(2026, 11, 10)  # a Tuesday


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("what happened in march 2024?", "2024-03-01", "2024-03-31"),
        ("on the 3rd of feb, 2025", "2025-02-03", "2025-02-03"),
        ("on october 13, 2023", "2023-10-13", "2023-10-13"),
        ("around 2025-06-07", "2025-06-07", "2025-06-07"),
        ("in may last year", "2025-05-01", "2025-05-31"),
        ("last december", "2025-12-01", "2025-12-31"),
        ("last summer", "2026-06-01", "2026-08-31"),
        ("the winter of 2023", "2023-12-01", "2024-02-29"),
        ("in 2022", "2022-01-01", "2022-12-31"),
        ("last week", "2026-11-02", "2026-11-08"),
        ("last weekend", "2026-11-07", "2026-11-08"),
        ("two months ago", "2026-09-01", "2026-09-30"),
        ("last friday", "2026-11-06", "2026-11-06"),
        ("yesterday", "2026-11-09", "2026-11-09"),
        ("去年三月她做了什么", "2025-03-01", "2025-03-31"),
        ("2024年十二月二十五号", "2024-12-25", "2024-12-25"),
        ("二〇二三年", "2023-01-01", "2023-12-31"),
        ("今年夏天", "2026-06-01", "2026-08-31"),
        ("上个月", "2026-10-01", "2026-10-31"),
        ("上上周三", "2026-10-28", "2026-10-28"),
        ("两个月前", "2026-09-01", "2026-09-30"),
        ("前天", "2026-11-08", "2026-11-08"),
    ],
)
def test_a_named_time_is_read(text, first, last):
    period, _ = find_period(text, TODAY)
    assert period.within([2020]) == [(date.fromisoformat(first), date.fromisoformat(last))]


@pytest.mark.parametrize("text", ["in june", "六月", "6月份"])
def test_a_month_without_a_year_means_it_in_every_year(text):
    period, _ = find_period(text, TODAY)
    assert period.within([2023, 2024]) == [(date(year, 6, 1), date(year, 6, 30)) for year in (2023, 2024)]


@pytest.mark.parametrize("text", ["what may she want", "april called", "in april's flat", "13月", "月亮", "room 12"])
def test_other_words_name_no_time(text):
    assert find_period(text, TODAY) is None
