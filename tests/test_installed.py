"""The installed package, far from the checkout and with no activated environment: make test-installed."""

import json
import subprocess
import sys
import zipfile

import pytest
from support import ROOT, SMALL, Project

pytestmark = pytest.mark.installed


def pip(python, *arguments):
    subprocess.run([python, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments], check=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_init_and_run_do_the_whole_job(source, finished, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "tool"], check=True)
    if source == "wheel":
        pip(sys.executable, "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", tmp_path, ROOT)
    package = next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    pip(tmp_path / "tool/bin/python", "install", "--constraint", ROOT / "requirements.lock", package)

    def cardodds(*arguments, folder):
        bare = {"PATH": "/usr/bin:/bin", "HOME": str(tmp_path / "home")}
        command = [tmp_path / "tool/bin/cardodds", *arguments]
        done = subprocess.run(command, cwd=folder, env=bare, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    empty = tmp_path / "empty"
    empty.mkdir()
    assert "64.919%" in cardodds("chance", "flush", "--cards", "13", folder=empty)
    program = """import cardodds, importlib.resources
assert importlib.resources.files(cardodds).joinpath("py.typed").is_file()
print(cardodds.equity("AhKh", "QsQc", board="Qh 7h 2c 3d").filter(seat=1, measure="win")["exact"].item())
"""
    won = subprocess.check_output([tmp_path / "tool/bin/python", "-I", "-c", program], cwd=empty)
    assert float(won) == pytest.approx(7 / 44)  # nine hearts, of which two pair the board
    assert not list(empty.iterdir())

    assert "big-two" in cardodds("plan", folder=tmp_path)  # the built-in config
    cardodds("init", "study", folder=tmp_path)
    assert (tmp_path / "study/profiles/slurm/config.yaml").exists()
    assert (tmp_path / "study/config/config.yaml").read_bytes() == (ROOT / "config/config.yaml").read_bytes()

    study = Project(tmp_path / "study").configure(SMALL)
    cardodds("run", folder=study.folder)
    assert "All holds" in cardodds(
        "audit", "results/figures/five/chances.png", "--replay", folder=study.folder
    )
    cardodds("archive", "--to", "study.zip", folder=study.folder)
    assert "All holds" in cardodds("audit", "study.zip", folder=study.folder)
    with zipfile.ZipFile(study.folder / "study.zip") as archive:  # its code must install in its turn
        archive.extractall(tmp_path / "unpacked")
    build = ("wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", tmp_path / "again")
    pip(sys.executable, *build, tmp_path / "unpacked")
    (record,) = (json.loads(path.read_text()) for path in study.results.glob("runs/*"))
    if source == "wheel":
        assert study.digests() == finished.digests()
    else:  # which holds the last commit, not the files as they are now
        assert (
            record["commit"]
            == subprocess.check_output(["git", "-C", ROOT, "rev-parse", "HEAD"], text=True).strip()
        )
