"""What the counter's bets win, and what they risk."""

from sim.core.estimate import Estimate
from sim.drawing.blocks import Block, Fold, Note, Picture, Source, Table
from sim.drawing.prose import Unit, claim, gain, percent, strong
from sim.games.blackjack.counting.words import describe_bets
from sim.games.study import Study

_rate = Unit(" units in 100 rounds", signed=True)
_units = Unit(" units", scale=1)
_ROWS = {
    "ev": ("Gain at a flat bet, % of the bet", gain),
    "win_rate": ("Win rate, units in 100 rounds", _rate),
    "average_bet": ("Average bet, units", _units),
    "sd": ("Standard deviation of a round, units", _units),
    "n0": ("N0, thousands of rounds", Unit("", scale=0.001)),
    "score": ("SCORE", Unit("", scale=1)),
    "risk_of_ruin": ("Risk of ruin, %", percent),
}
_TERMS = (
    "Rounds that are sat out count too. N0 is the number of rounds after which the expected win equals one "
    "standard deviation. SCORE is a million over N0: the win in 100 rounds from a bankroll of 10,000 that "
    "is staked at its best. The risk of ruin is the chance of ever losing the bankroll. A losing game has "
    "none of these."
)


def overall(study: Study) -> dict[str, Estimate]:
    return Estimate.each(study.table, "measure", true_count="all")


def is_flat(study: Study) -> bool:
    return len({units for _, units in study.rules.bets}) == 1


def verdict(study: Study) -> str:
    rate = overall(study)["win_rate"]
    return f"{claim(rate, f'with {describe_bets(study.rules)} the counter', 'wins', 'loses')}: {_rate(rate)}."


def answer(study: Study) -> str:
    found = overall(study)
    way = found["win_rate"].direction
    if is_flat(study):
        sentences = [strong("It pays mostly through the bets, and these never change."), verdict(study)]
    else:
        sentences = [strong("Yes." if way > 0 else "Not with these bets.")] if way else []
        sentences.append(verdict(study))
        sentences.append(f"At a flat bet a round is worth {gain(found['ev'])}.")
    if way > 0 and (rounds := found["n0"].best):
        about = float(f"{rounds:.2g}")
        sentences.append(
            f"It takes about {about:,.0f} rounds for the expected win to reach one standard deviation."
        )
    if way > 0 and "risk_of_ruin" in found and found["risk_of_ruin"].best is not None:
        risk = percent(found["risk_of_ruin"])
        sentences.append(f"A bankroll of {study.rules.bankroll:,.12g} units is lost with a chance of {risk}.")
    return " ".join(sentences)


def evidence(study: Study) -> list[Block]:
    columns = {study.name: overall(study)}
    if study.other:
        columns[study.that.name] = overall(study.that)
    rows = [
        [label, *(unit.cell(found.get(measure)) for found in columns.values())]
        for measure, (label, unit) in _ROWS.items()
        if any(measure in found for found in columns.values())
    ]
    picture = Picture(
        Source(study.name, "bets"), "The bet at each true count, and each count's part of the win"
    )
    return [
        Note(f"{study.rules.describe()}."),
        Table("What the bets win and risk", ["Measure", *columns], rows, _TERMS),
        *(_against(study) if study.other else []),
        Fold("Where the win comes from", [picture]),
    ]


def _against(study: Study) -> list[Block]:
    change = Estimate.at(study.difference, true_count="all", measure="win_rate")
    if change.best is None:
        change = overall(study)["win_rate"] - overall(study.that)["win_rate"]
    return [
        f"{claim(change, 'the win rate is', 'higher', 'lower', f'than in {study.that.name}')}: "
        f"{_rate(change)}."
    ]
