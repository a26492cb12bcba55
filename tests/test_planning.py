import ast
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT

from sim.config.loading import resolve
from sim.core.digests import PACKAGE
from sim.games import GAMES
from sim.pipeline import code
from sim.pipeline.plan import Plan
from sim.pipeline.shards import spans

SPANS = st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)), max_size=12)


@given(st.integers(1, 30), st.integers(1, 12), SPANS)
def test_spans_cover_every_trial_once_and_are_then_enough(trials, size, finished):
    chosen = list(spans(trials, size, finished))
    assert [trial for span in chosen for trial in range(*span)] == list(range(trials))
    assert all(stop - start <= size for start, stop in set(chosen) - set(finished))
    assert set(spans(trials, size, finished + chosen)) <= {*finished, *chosen}


def test_more_trials_keep_even_a_short_last_shard():
    assert list(spans(25, 10, [(0, 10), (10, 14)])) == [(0, 10), (10, 14), (14, 20), (20, 25)]


def test_exact_values_do_not_depend_on_seeds_or_trials(tmp_path):
    plans = [
        Plan(resolve({"scenarios": [{"name": game, "game": game} | keys for game in GAMES]}, tmp_path))
        for keys in ({"trials": 10}, {"trials": 99, "seeds": "4-6"})
    ]
    assert plans[0].pieces.keys() == plans[1].pieces.keys()


def test_the_same_spot_written_otherwise_needs_the_same_jobs(tmp_path):
    spots = (
        {"board": "Qh 7h 2c", "hands": ["AA", "KK"], "opponents": 1},
        {"board": "2c 7h Qh", "hands": ["KK", "AA"], "opponent_range": "random"},
    )
    one, other = (
        Plan(resolve({"scenarios": [{"name": "x", "game": "holdem"} | s]}, tmp_path)) for s in spots
    )
    assert [*one.shards, *one.pieces] == [*other.shards, *other.pieces]


def test_a_plan_of_ten_thousand_shards_builds(project):
    project.configure([{"name": "many", "game": "blackjack_dealer", "trials": 10**7, "shard_trials": 1000}])
    assert re.search(r"^shard +10000$", project.run("--dry-run", "--quiet", "rules"), re.MULTILINE)
    assert not project.results.exists()


def imports(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("sim"):
            for name in (node.module, *(f"{node.module}.{alias.name}" for alias in node.names)):
                if (found := ROOT / f"{name.replace('.', '/')}.py").exists():
                    yield found


# These read configs, plan and move files. What they decide is in the digests by value.
PLUMBING = re.compile(
    r"config/|planning/|jobs/(product|task)|games/base|(code|digests|errors|files|layout|locks|storage)\.py"
)


STAGES = [(game, stage) for game in GAMES for stage in code.SHARED if stage != "questions"]


@pytest.mark.parametrize(("game", "stage"), [*STAGES, ("blackjack_dealer", "questions")])
def test_a_stages_digest_covers_the_code_that_it_imports(game, stage):
    covered = code.sources(game, stage)
    assert all(file.exists() for file in covered)
    missed = {
        found.relative_to(PACKAGE).as_posix() for file in covered for found in set(imports(file)) - covered
    }
    assert {name for name in missed if not PLUMBING.match(name)} == set()


def test_shared_code_names_no_game():
    for file in PACKAGE.rglob("*.py"):
        if file.relative_to(PACKAGE).parts[0] not in ("games", "cli.py"):
            assert not [
                found
                for found in imports(file)
                if found.parent.is_relative_to(PACKAGE / "games") and found.name != "base.py"
            ]
