"""Where things lie: the workflow's own files, and the paths under an output folder."""

from sim.core.digests import PACKAGE

# A wheel carries the workflow inside the package; in a checkout it lies beside it.
PROJECT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent

CHECKS, REPORT = "checks.csv", "report.html"
STORES = ("shards", "solved", "answers")  # files named by their content's digest, shared among scenarios
NAMED = ("counts", "tables", "grids", "comparisons", "figures")  # files named after their scenario
TABLE_KINDS = ("csv", "parquet")
OWN = {*STORES, *NAMED, "recipes", "runs", "logs", CHECKS, REPORT, "readme.md"}


def counts(name: str) -> str:
    return f"counts/{name}.parquet"


def joint_counts(name: str) -> str:
    return f"counts/{name}/paired.parquet"


def table(name: str, kind: str = "parquet") -> str:
    return f"tables/{name}.{kind}"


def detail(name: str, function: str, kind: str = "parquet") -> str:
    return f"tables/{name}/{function}.{kind}"


def grid(name: str) -> str:
    return f"grids/{name}.txt"


def comparison(name: str) -> str:
    return f"comparisons/{name}.csv"


def figure(name: str, figure: str, kind: str) -> str:
    return f"figures/{name}/{figure}.{kind}"
