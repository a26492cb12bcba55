"""What earlier releases stored opens, whole, however the games have grown since."""

import json
import shutil
import subprocess
import sys

import pytest
from support import ROOT, edit, environment

from sim.audit import releases
from sim.audit.auditing import audit
from sim.core.digests import file_digest
from sim.store import storage

STORED = sorted((ROOT / "tests/stored").glob("format-*"))
EACH = pytest.mark.parametrize("stored", STORED, ids=lambda path: path.name)


def first_figures(results):
    return [min(folder.glob("*.p[nd][gf]")) for folder in sorted(results.glob("figures/*"))]


@EACH
def test_it_passes_its_audit(stored):
    assert all(len(storage.read(path)) for path in stored.rglob("*.parquet"))
    found = audit(str(stored), False, print)
    assert {"shards", "counts", "table", "figure", "code"} <= {link.kind for link in found.links}
    assert [link for link in found.links if link.problem] == []
    if stored.name.startswith("format-1"):
        assert "release 0.1.0" in found.chain_text()


@pytest.mark.full
@EACH
def test_its_figures_replay(stored):
    for figure in first_figures(stored):
        assert "the numbers match" in [link.subject for link in audit(str(figure), True, print).links]


def test_code_of_no_release_fails_and_tables_are_still_derived(tmp_path, monkeypatch):
    listed = json.loads(releases.LIST.read_bytes())
    listed["0.1.0"]["patterns"]["measures"] = "other"
    monkeypatch.setattr(releases, "_releases", lambda: listed)
    results = shutil.copytree(STORED[0], tmp_path / "results")
    table = results / "tables/cards.straights-poker.csv"
    before = file_digest(table)
    edit(table, "0.9", "0.8")
    (receipt,) = results.glob("recipes/cards.straights-poker/*.receipt.json")
    edit(receipt, before, file_digest(table))
    assert {link.kind for link in audit(str(table), False, print).links if link.problem} == {"code", "table"}


def test_a_run_goes_on_from_a_folder_of_format_1(project):
    shutil.copytree(STORED[0], project.results)
    project.configure(
        [{"name": "dealer", "game": "blackjack_dealer", "trials": 1000, "decks": 2}], seeds=[1, 2]
    )
    project.make()
    assert (project.results / "tables/dealer.csv").read_bytes() == (
        STORED[0] / "tables/dealer.csv"
    ).read_bytes()
    assert not list(project.results.rglob("*edited*"))
    assert audit(str(project.results), False, print).holds


@pytest.mark.full
def test_a_game_can_gain_a_key_and_a_counted_column(project):
    dealer = project.with_own_code().folder / "sim/games/blackjack/dealer"
    edit(dealer / "rules.py", "    COUNTED: ClassVar = OUTCOMES", GROWN_RULES)
    edit(dealer / "kernel.py", "counts.sum(axis=1), counts])\n\n\ndef count_joint", GROWN_KERNEL)
    edit(dealer / "measures.py", '    return stack(counts.select("upcard"), before | after)', GROWN_MEASURES)

    def cardodds(*arguments):
        command = [sys.executable, "-c", "from sim.cli import main; main()", *arguments]
        variables = environment(PYTHONPATH=str(project.folder))
        return subprocess.run(
            command, cwd=project.folder, env=variables, capture_output=True, text=True
        ).stdout

    project.configure([{"name": "new", "game": "blackjack_dealer", "trials": 100, "strong": True}]).run()
    assert "twenty_or_more" in project.table("new")["measure"]
    for stored in STORED[:2]:
        assert "All holds" in cardodds("audit", stored)
        for figure in first_figures(stored):
            if figure.parent.name in ("dealer", "s17", "soft"):
                assert "the numbers match" in cardodds("audit", figure, "--replay")


GROWN_RULES = """    strong: Annotated[bool, values.FLAG] = False
    COUNTED: ClassVar = (*OUTCOMES, "twenty_or_more")"""
GROWN_KERNEL = "counts.sum(axis=1), counts, counts[:, 3] + counts[:, 4]])\n\n\ndef count_joint"
GROWN_MEASURES = """    if rules.strong:
        after["twenty_or_more"] = proportion(counts["twenty_or_more"], counts["trials"])
    return stack(counts.select("upcard"), before | after)"""
