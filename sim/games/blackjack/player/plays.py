"""Departures from a strategy, as people write them: `12-16 v 7-A: stand`, `16 v T: stand at 0`."""

import re
from collections.abc import Callable, Iterable
from itertools import combinations, product
from typing import Any, NamedTuple

from sim.core import values
from sim.core.mistakes import within
from sim.games.blackjack.shoe import NAMES

ACTIONS = ("stand", "hit", "double", "split", "surrender")
FURTHEST_COUNT = 50  # of a true count that a key names
MOST_PLAYS = 400  # more than a chart has cells
UPCARD_ORDER = (*range(2, 11), 1)
_NUMBERS = {"hard": tuple(range(4, 22)), "soft": tuple(range(12, 22)), "pair": UPCARD_ORDER}
_SPELLINGS = {"s": "stand", "stay": "stand", "stick": "stand", "h": "hit", "draw": "hit", "d": "double"}
_SPELLINGS |= {"double down": "double", "p": "split", "sp": "split", "r": "surrender", "sur": "surrender"}
_CHART_CODES = ("dh", "ds", "rh", "rs", "rp")
_CARD = "(10|[2-9atjqk])"
_VERSUS = r"\s*(?:versus|against|vs\.?|v\.?)\s*"


class Step(NamedTuple):
    """An action, and the true counts at which it is taken: `at` that or more, or `below` it."""

    action: str
    when: str = ""
    threshold: int = 0

    def applies(self, true_count: int | None) -> bool:
        """None is the true count of a player who keeps none."""
        if not self.when or true_count is None:
            return not self.when
        return (true_count >= self.threshold) == (self.when == "at")

    def __str__(self) -> str:
        return f"{self.action} {self.when} {self.threshold}" if self.when else self.action


class Play(NamedTuple):
    kind: str  # "hard", "soft" or "pair"
    hands: tuple[int, ...]  # totals, or the pairs' values
    upcards: tuple[int, ...]
    steps: tuple[Step, ...]

    @property
    def cells(self) -> set[tuple[str, int, int]]:
        return set(product([self.kind], self.hands, self.upcards))

    @property
    def name(self) -> str:
        names = [2 * NAMES[hand - 1] if self.kind == "pair" else str(hand) for hand in self.hands]
        return f"{'soft ' * (self.kind == 'soft')}{_span(names)} v {upcard_names(self.upcards)}"

    def __str__(self) -> str:
        return f"{self.name}: {', else '.join(map(str, self.steps))}"


def steps_for(plays: Iterable[Play], kind: str, hand: int, upcard: int) -> list[Step]:
    """What the plays say of one cell of the chart, in the order in which it is tried."""
    return [step for play in plays_for(plays, kind, hand, upcard) for step in play.steps]


def plays_for(plays: Iterable[Play], kind: str, hand: int, upcard: int) -> list[Play]:
    """The plays that name a cell. One that lies within another is an exception to it, and comes first."""
    named = [play for play in plays if play.kind == kind and hand in play.hands and upcard in play.upcards]
    return sorted(named, key=lambda play: len(play.hands) * len(play.upcards))


def written(plays: tuple[Play, ...]) -> dict[str, str]:
    return {play.name: ", ".join(map(str, play.steps)) for play in plays}


def read_plays(value: Any) -> tuple[Play, ...]:
    entries = [] if values.is_nothing(value) else _entries(value)
    if len(entries) > MOST_PLAYS:
        raise ValueError(f"give at most {MOST_PLAYS} plays")
    plays = []
    for spot, actions in entries:
        with within(f"the play {spot.strip()[:40]!r}"):
            plays.append(_read_play(spot, actions))
    _refuse_overlaps(plays)
    return tuple(sorted(plays))


def read_card(typed: str) -> int:
    name = "T" if typed.upper() in ("10", "J", "Q", "K") else typed.upper()
    return NAMES.index(name) + 1


def read_true_count(value: Any) -> int:
    typed = _plain(values.text(value)).replace(" ", "")
    if not re.fullmatch(r"[+-]?\d{1,3}", typed) or abs(int(typed)) > FURTHEST_COUNT:
        raise ValueError(f"a true count is a whole number from -{FURTHEST_COUNT} to {FURTHEST_COUNT}")
    return int(typed)


def _entries(value: Any) -> list[tuple[str, Any]]:
    """From a mapping, from text such as `16 v T: stand; 12 v 4: hit`, or from a list of either."""
    if isinstance(value, Play):
        return list(written((value,)).items())
    if isinstance(value, dict):
        return [(str(spot), actions) for spot, actions in value.items()]
    if isinstance(value, list | tuple):
        return [entry for item in value for entry in _entries(item)]
    entries: list[tuple[str, Any]] = []
    pending: list[str] = []  # the pieces of a hand or of upcards that commas have cut, such as `A,7 v 2`
    for piece in re.split(r"[,;\n]", values.text(value).strip("{}").replace("[", "").replace("]", "")):
        spot, colon, action = piece.partition(":")
        if colon:
            entries.append((",".join([*pending, spot]), [action]))
            pending = []
        elif entries and not pending and re.match(r"\s*(?![atjqk]\b)[a-z]", piece.lower()):
            entries[-1][1].append(piece)
        elif piece.strip():
            pending.append(piece)
    return [*entries, (",".join(pending), "")] if pending else entries


def _plain(typed: str) -> str:
    return re.sub(r"[–—−]", "-", " ".join(typed.lower().split()))


def _read_play(spot: str, actions: Any) -> Play:
    sides = re.split(_VERSUS, re.sub(r" ?(-|\bto\b) ?", "-", _plain(spot)))
    typed = ", ".join(map(values.text, values.items(actions)))
    if len(sides) != 2 or not all(sides) or not typed:
        raise ValueError("write a hand, v, an upcard, a colon, a space and an action, as in 16 v T: stand")
    words = re.split(r" ?(?:,? else |,|/| or ) ?", _plain(typed))
    steps = tuple(step for word in words for step in _read_steps(word))
    return Play(*_read_hands(sides[0]), read_upcards(sides[1]), steps)


def _read_hands(typed: str) -> tuple[str, tuple[int, ...]]:
    if one := _read_hand(typed):
        kind, first, last = *one, one[1]
        if one == ("soft", 12):
            raise ValueError("soft 12 is only ever a pair of aces; write AA")
    elif typed.endswith("+") and (one := _read_hand(typed[:-1])):
        kind, first, last = *one, _NUMBERS[one[0]][-1]
    else:
        start, _, end = typed.partition("-")
        one = _read_hand(start)
        other = one and (_read_hand(f"{one[0]} {end}") or _read_hand(end))
        if not one or not other or one[0] != other[0]:
            raise ValueError(
                f"{typed!r} is no hand; give a hard total from 4 to 21, a soft one (A7, soft 18), "
                "a pair (88, TT, AA), or a span of one kind (12-16, A2-A7)"
            )
        kind, first, last = *one, other[1]
    low, high = sorted(map(_NUMBERS[kind].index, (first, last)))
    return kind, _NUMBERS[kind][low : high + 1]


def _read_hand(typed: str) -> tuple[str, int] | None:
    if total := re.fullmatch(r"(hard|soft|h|s)? ?(\d\d?)", typed):
        kind = "soft" if total[1] in ("soft", "s") else "hard"
        if int(total[2]) in _NUMBERS[kind]:
            return kind, int(total[2])
    if pair := re.fullmatch(rf"pair (?:of )?{_CARD}s?|{_CARD}'?s", typed):
        return "pair", read_card(pair[1] or pair[2])
    if cards := re.fullmatch(rf"{_CARD}[ ,/-]*{_CARD}", typed):
        low, high = sorted(map(read_card, cards.groups()))
        if low == high:
            return "pair", low
        if low == 1 and high < 10:
            return "soft", 11 + high
    return None


def read_upcards(typed: str) -> tuple[int, ...]:
    if (typed := _plain(typed)) in ("any", "all"):
        return UPCARD_ORDER
    places: set[int] = set()
    for word in re.split(r"(?:[ ,/]|or|and)+", re.sub(r"\b(ace|11|1)\b", "a", typed).replace("ten", "t")):
        span = re.fullmatch(rf"{_CARD}(?:-{_CARD})?", word)
        ends = [UPCARD_ORDER.index(read_card(card)) for card in span.groups() if card] if span else []
        if not ends or ends[0] > ends[-1]:
            raise ValueError(
                f"{word!r} is no upcard; give 2 to 9, T or A, or a span that runs upward, as 7-A does"
            )
        places.update(range(ends[0], ends[-1] + 1))
    return tuple(UPCARD_ORDER[place] for place in sorted(places))


def _read_steps(typed: str) -> list[Step]:
    if typed in _CHART_CODES:
        return [Step(_SPELLINGS[letter]) for letter in typed]
    word, *condition = re.split(r" ?(\bat\b|@|>=|≥|\bbelow\b|\bunder\b|<) ?", typed, maxsplit=1)
    action = _SPELLINGS.get(word, word)
    if action not in ACTIONS:
        raise ValueError(f"{typed[:40]!r} is no action; give {', '.join(ACTIONS[:-1])} or {ACTIONS[-1]}")
    if not condition:
        return [Step(action)]
    when = "below" if condition[0] in ("below", "under", "<") else "at"
    return [Step(action, when, read_true_count(condition[1]))]


def _refuse_overlaps(plays: list[Play]) -> None:
    for (one, ours), (other, theirs) in combinations([(play, play.cells) for play in plays], 2):
        if ours == theirs:
            raise ValueError(f"the play {one.name!r} is given twice; give its actions as one list")
        if ours & theirs and not (ours < theirs or theirs < ours) and one.steps != other.steps:
            raise ValueError(
                f"the plays {one.name!r} and {other.name!r} overlap, and neither lies within the other; "
                "name each hand and upcard once"
            )


def refuse_idle(plays: tuple[Play, ...], choices: Callable[[str, int, int], list[set[str]]]) -> None:
    """Refuse what can never apply. `choices` gives each set of actions that a cell's hands may be allowed."""
    allowed, taken = set(), set()
    for cell in set().union(*(play.cells for play in plays)):
        steps = [(play, step) for play in plays_for(plays, *cell) for step in play.steps]
        counts = {step.threshold + side for _, step in steps for side in (-1, 0)}
        for actions, true_count in product(choices(*cell), counts):
            applying = [
                (play, step) for play, step in steps if step.action in actions and step.applies(true_count)
            ]
            allowed.update(applying)
            taken.update(applying[:1])
    for play in plays:
        if not any((play, step) in allowed for step in play.steps):
            raise ValueError(
                f"plays: {str(play)!r} can never apply, since these rules and this shoe never allow it there"
                + "; only a pair can split, such as 88"
                * (play.kind != "pair" and play.steps[0].action == "split")
            )
        for step in play.steps:
            if (play, step) in allowed - taken:
                raise ValueError(
                    f"plays: in {str(play)!r}, {step} can never apply: another action always comes first"
                )


def _span(names: list[str]) -> str:
    return names[0] if len(names) == 1 else f"{names[0]}-{names[-1]}"


def upcard_names(upcards: tuple[int, ...]) -> str:
    runs = "".join(NAMES[card - 1] if card in upcards else " " for card in UPCARD_ORDER).split()
    return "/".join(_span(list(run)) for run in runs)
