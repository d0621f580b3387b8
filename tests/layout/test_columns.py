import pytest

from lessonkit.document import blocks as b
from lessonkit.layout.columns import card_columns, option_columns


@pytest.mark.parametrize(
    ("count", "expected"),
    [(1, [1, 1, 1, 1]), (2, [2, 2, 2, 1]), (3, [3, 3, 1, 1]), (4, [4, 2, 2, 1]), (5, [3, 3, 2, 1])],
)
def test_options_share_a_row_only_where_they_fit(count, expected):
    assert [option_columns(count, widest, 120) for widest in (30, 40, 60, 61)] == expected


def test_a_slide_holds_a_longer_flow_than_a_page():
    def across(flow, on_slide):
        sets = [b.Cards((b.Card((), ()),) * count, flow) for count in range(3, 8)]
        return [card_columns(cards, on_slide=on_slide)[0] for cards in sets]

    assert across(flow=False, on_slide=False) == across(flow=False, on_slide=True) == [3, 2, 3, 3, 3]
    assert across(flow=True, on_slide=False) == [3, 4, 5, 3, 3]
    assert across(flow=True, on_slide=True) == [3, 4, 5, 6, 4]
