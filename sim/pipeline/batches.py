"""Small jobs share a process, since starting Python and its libraries would take longer than they do."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from sim.core.digests import digest
from sim.pipeline.plan import Job

LARGE = 4  # seconds; such a job gets a process of its own
FULLEST = 8  # seconds of work in a batch
MOST_JOBS = 100


@dataclass(frozen=True)
class Batch:
    jobs: list[Job]  # each after those that it needs
    group: ClassVar = None

    @cached_property
    def title(self) -> str:
        return f"batch_{self.game}_{digest([job.path for job in self.jobs])[:8]}"

    @property
    def game(self) -> str:
        return self.jobs[0].game

    @cached_property
    def outputs(self) -> list[str]:
        return [path for job in self.jobs for path in job.outputs]

    @property
    def inputs(self) -> list[str]:
        return sorted({path for job in self.jobs for path in job.inputs}.difference(self.outputs))

    @property
    def seconds(self) -> float:
        return sum(job.seconds for job in self.jobs)

    @property
    def megabytes(self) -> int:
        return max(job.megabytes for job in self.jobs) + 200  # all the libraries are loaded at once


def batched(jobs: list[Job]) -> list[Batch]:
    """The jobs, a process at a time.

    A batch holds jobs of one game that wait for equally long chains of large jobs, taken in their
    order. So no two batches can wait for each other, nor a batch for a job that waits for it.
    """
    one_game = len({job.game for job in jobs} - {"all"}) <= 1
    after: dict[str, int] = {}  # how many large jobs, one after another, lead up to a file
    filling: dict[tuple[str, int], list[Job]] = {}
    batches: list[list[Job]] = []
    for job in jobs:
        wait = max((after.get(path, 0) for path in job.inputs), default=0)
        after[job.path] = wait + (job.seconds >= LARGE)
        if job.seconds >= LARGE:
            batches.append([job])
            continue
        kind = "" if one_game else job.game, wait
        if kind not in filling or not _has_room(filling[kind], job):
            filling[kind] = []
            batches.append(filling[kind])
        filling[kind].append(job)
    return list(map(Batch, batches))


def _has_room(batch: list[Job], job: Job) -> bool:
    return len(batch) < MOST_JOBS and sum(each.seconds for each in (*batch, job)) <= FULLEST
