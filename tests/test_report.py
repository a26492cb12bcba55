"""The report's words, for runs that are full, tiny and odd."""

import html
import re

import pytest
from support import ODD, TITLE, Project

from sim.audit import pictures
from sim.core.estimate import Estimate
from sim.core.wording import number, spans


def words(project):
    page = (project.results / "report.html").read_text("utf-8")
    page = re.sub(r"<(script|style|pre)\b.*?</\1>", "", page, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub("<[^>]*>", "", page)).split())


def test_numbers_in_words():
    assert (
        Estimate(9, 0.11553, 0.0008, 0.1139, 0.1171, 0.115473).percent
        == "11.6% (11.4 to 11.7; exact 11.547%)"
    )
    assert Estimate(0, None, None, None, None, None).percent == "no estimate"
    assert (number(-0.0001, 2, signed=True), number(-1.5, 1)) == ("0.00", "−1.5")
    assert spans([1, 3, 4, 5, 7, 8]) == "1, 3 to 5, 7 and 8"


def test_a_full_run_answers_the_questions(project):
    dealer, player = {"game": "blackjack_dealer"}, {"game": "blackjack_player", "trials": 30_000_000}
    scenarios = [
        dealer | {"name": "s17", "questions": True},
        dealer | {"name": "h17", "soft_17": "hit", "compare_with": "s17"},
        player | {"name": "player-s17"},
        player | {"name": "player-h17", "soft_17": "hit", "compare_with": "player-s17"},
        {"name": "holdem", "game": "holdem", "opponents": [1, 2, 6, 7], "trials": 3_000_000, "exact": False},
        {"name": "big-two", "game": "patterns", "cards": [5, 11, 12, 13], "trials": 100_000},
    ]
    project.configure(scenarios).run()
    text = words(project)
    for sentence in (
        "Hitting soft 17 favours the house",
        "exact 0.403%",
        "Hitting soft 17 makes him bust more often",
        "the rows for 7, 8, 9 and 10 are the same",
        "ends on 17 with A up",
        "Nor would more deals",
        "It is 26",
        "The cut card makes them rarer",
        "With C rand, seeded with N, neighbouring deals are not independent",
        "The best play changes in 3 cells",
        "22 gains against 1 and 7 opponents, but loses against 2 and 6",
        "The ratio keeps rising",
        "The flush outranks the straight, and yet is commoner",
        "At 12 cards the flush overtakes the straight",
        "412,247,470,340",
    ):
        assert sentence in text
    assert text.index("Findings") < text.index("Where do S17") < text.index("Each seed is a full")


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("odd")).configure(ODD, formats=["svg"])
    project.run()
    return project


def test_a_tiny_run_says_that_it_cannot_decide(odd):
    text = words(odd)
    assert "This run is too small to decide whether hitting soft 17 makes him bust more or less often" in text
    assert "This run is too small to decide that order" in text
    assert "there is no legal deal" in text
    assert "exact 0.000%) are worth playing" in text  # on a royal flush board nobody gains
    assert "over 2 rule sets of seats" in text
    assert not re.search(r"\b(None|nan|inf)\b", text)


def test_only_what_ran_has_a_chapter(finished, odd):
    assert "Does reshuffling" not in words(finished)
    assert "How much is being suited worth" not in words(finished)
    assert "The player's scenarios" not in words(odd)


def test_a_title_stays_text(odd):
    assert TITLE in words(odd)
    figure = odd.results / "figures/1e5/outcomes.svg"
    assert pictures.read_recipe(figure)["scenarios"][0]["figure"]["title"] == TITLE
    assert 'width="360pt" height="288pt"' in figure.read_text("utf-8")
    assert "\n1e5," in (odd.results / "checks.csv").read_text()
