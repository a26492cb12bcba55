"""What a run ends with: each scenario's answer and verdict, and where the report is."""

from pathlib import Path

from sim.core.errors import UserError
from sim.core.estimate import Estimate
from sim.core.keys import Values
from sim.core.wording import counted, shortened
from sim.games.study import Study
from sim.pipeline.results import Results
from sim.store import layout

MOST_ANSWERS = 12  # scenarios


def closing_words(output: Path, report_recipe: str) -> str:
    try:
        results = Results(output, [report_recipe])
        results.read(layout.REPORT)
    except UserError:
        return "The run stopped short of the report, as its options asked."
    config, checks, lines = results.config, results.checks(), []
    for scenario in config.scenarios[:MOST_ANSWERS]:
        study = results.study(scenario, config.other(scenario))
        rules = counted(len(study.members), "rule set") if study.members else study.rules.describe()
        verdict = _verdict([checks[each.name] for each in scenario.members or [scenario]])
        lines += [
            "",
            f"{study.name}: {shortened(rules, 160)}",
            *(f"  {line}" for line in (*_answer(study), verdict)),
        ]
    if len(config.scenarios) > MOST_ANSWERS:
        lines += ["", f"The report has {counted(len(config.scenarios) - MOST_ANSWERS, 'more scenario')}."]
    warnings = [
        f"WARNING: {name} disagrees with its exact values (worst z {check['worst_z']:.1f})"
        for name, check in checks.items()
        if check["verdict"] == "disagrees"
    ]
    return "\n".join([*lines, "", *warnings, f"The report is {output / layout.REPORT}"])


def _answer(study: Study) -> list[str]:
    answers = study.scenario.played.answers()
    if study.members:
        return _span(study)
    changes = answers.headline(study, compared=True).to_dicts()[:1] if study.other else []
    return answers.answer(study) + [
        f"Minus {study.that.name}: {Estimate.of(row).brief(signed=True)} ({answers.HEADLINE.lower()}, {row['measure']})"
        for row in changes
    ]


def _span(sweep: Study) -> list[str]:
    """The least and the greatest of the members' first headlines."""
    answers = sweep.scenario.played.answers()
    firsts = {member.name: answers.headline(member).row(0, named=True) for member in sweep.members}
    known = [name for name, row in firsts.items() if Estimate.of(row).best is not None]
    ranked = sorted(known, key=lambda name: Estimate.of(firsts[name]).best or 0)
    return [
        f"{answers.HEADLINE} ({firsts[name]['measure']}), {end}: {Estimate.of(firsts[name]).brief()} in {name}"
        for end, name in zip(("lowest", "highest"), ranked[:1] + ranked[1:][-1:], strict=False)
    ]


def _verdict(checks: list[Values]) -> str:
    verdicts = {check["verdict"] for check in checks}
    if "disagrees" in verdicts:
        return "The simulation DISAGREES with the exact values"
    if checked := sum(check["checked"] for check in checks):
        return f"Exact where shown without ±; the simulation agrees in {counted(checked, 'row')}"
    return (
        "Exact, with no simulation"
        if verdicts == {"exact values alone"}
        else "Simulated; there are no exact values to check"
    )
