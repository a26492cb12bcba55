import os

import pytest
from hypothesis import settings
from support import SMALL, Project

os.environ["POLARS_MAX_THREADS"] = "1"
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "project")


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """A small run of every game, in every format. Tests that change anything take a `copy`."""
    project = Project(tmp_path_factory.mktemp("finished"))
    project.configure(SMALL)
    project.first_run = project.run()
    return project
