import pytest

from games import text
from games.models.people import fold


@pytest.mark.parametrize("edge", [" ", "\t\r\n", "\xa0", "\u3000", "\ufeff", "\u200b"], ids=ascii)
@pytest.mark.parametrize(
    ("clean", "typed", "meant"),
    [
        (text.clean_name, "Åsa", "Åsa"),
        (text.clean_chat, "good  game", "good game"),
        (text.clean_code, "ｋt7-m2q", "KT7M2Q"),
        (text.compact, "3, 3-３ 55", "33355"),
        (text.keyword, "Full‐House", "full_house"),
        (text.plain, "ones：３", "ones:3"),
        (text.printable, "A\0da", "Ada"),
        (fold, "ÅＳA", "åsa"),
    ],
)
def test_what_is_pasted_around_text_is_dropped_by_every_cleaner(clean, typed, meant, edge):
    assert clean(edge + typed + edge) == meant
