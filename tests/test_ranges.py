import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sim.core.cards import card_name, parse_cards
from sim.games.holdem.decks import DECKS, combos_of
from sim.games.holdem.ranges import LONGEST, parse_range

DECK = DECKS["standard"]
SIZES = {"77": 6, "A2s+": 48, "KTo+": 36, "AK": 16, "8h7h,KJo+": 25, "AKs+": 4, "22+": 78, "random": 1326}
SIZES |= {"99-22": 48, "22-99": 48, "A5s-A2s": 16, "T9s-65s": 20, "QQ+, AA": 18}


@pytest.mark.parametrize("text", SIZES)
def test_combo_counts(text):
    assert len(parse_range(text).weights) == SIZES[text]


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        *[
            (typed, "AKs")
            for typed in ("aks", "KAs", "AKS", "AKs,", " AKs\n", "AKs, AKs", "AKs:1", "AKs, QQ:0")
        ],
        *[(typed, "AhTh") for typed in ("Ah10h", "A♥T♥", "A♥️10♥️", "th ah")],
        *[(typed, "AA,KK") for typed in ("AA KK", "AA;KK", "AA,\r\nKK", "KK+", "AA – KK", "AA\u00a0KK")],
        *[(typed, "AQs:0.75") for typed in ("AQs:75%", "[75]AQs[/75]", "0.75(AQs)", "AQs: .75", "75%(AQs)")],
        ("AA:1,KK:0,99:0.5", "AA, 99:0.5"),
        ("[50]AQs, JJ[/50], AA", "AQs:0.5, JJ:0.5, AA"),
    ],
)
def test_spellings_of_one_range(typed, plain):
    assert parse_range(typed).weights == parse_range(plain).weights


@pytest.mark.parametrize(
    "token",
    [
        "AKx",
        "A",
        "AAs",
        "AKs++",
        "AhAh",
        "AK-",
        "A5s-K2s",
        "A5s-A2o",
        "AQs:1.5",
        "AQs:x",
        "15%",
        "[75]AQs",
        "AKsQQ",
    ],
)
def test_anything_else_is_an_error_that_quotes_the_token(token):
    with pytest.raises(ValueError, match=re.escape(token)):
        parse_range(f"KK, {token}")


def test_ambiguous_ranges_are_refused_with_a_way_out():
    with pytest.raises(ValueError, match=r"T9s for that hand alone, or AKs-T9s"):
        parse_range("T9s+")
    with pytest.raises(ValueError, match="two weights"):
        parse_range("QQ+, AA:0.5")
    with pytest.raises(ValueError, match="decimal comma"):
        parse_range("AQs:0,75")
    with pytest.raises(ValueError, match="at most"):
        parse_range("AA," * LONGEST)


@given(
    st.dictionaries(st.sampled_from(DECK.classes), st.integers(1, 100), min_size=1),
    st.sampled_from(["{0}:{1}%", "{0}:{2}", "[{1}]{0}[/{1}]", "{2}({0})"]),
    st.sampled_from([",", ", ", " ", "\n", " ; "]),
    st.sampled_from([str, str.lower, str.upper]),
)
def test_any_weighted_range_in_any_style(percents, style, separator, case):
    read = parse_range(separator.join(style.format(case(hand), n, n / 100) for hand, n in percents.items()))
    assert read.weights == {combo: n / 100 for hand, n in percents.items() for combo in combos_of(hand)}
    assert parse_range(read.text) == read


@given(st.lists(st.sampled_from([*"AKT92sohd+-:,%[]/(). ", "10", "0.5"]), max_size=10).map("".join))
def test_text_is_read_whole_or_refused(text):
    try:
        read = parse_range(text)
    except ValueError as error:
        assert re.search("'|no hand", str(error))
    else:
        assert parse_range(read.text).weights == read.weights


@given(st.lists(st.sampled_from(DECK.cards), unique=True), st.sampled_from(["", " ", ", "]), st.booleans())
def test_cards_in_any_style(cards, separator, fancy):
    text = separator.join(map(card_name, cards))
    text = text.translate(str.maketrans("shdc", "♠♥♦♣")).replace("T", "10") if fancy else text.upper()
    assert parse_cards(text) == cards
