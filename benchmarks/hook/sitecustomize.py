"""Python imports this at start-up in a benchmarked workflow: each process notes its own time and memory."""

import atexit
import json
import os
import re
import sys
import time
from pathlib import Path


@atexit.register
def note() -> None:
    job, kind = getattr(sys.modules["__main__"], "snakemake", None), "snakemake"
    if rule := getattr(job, "rule", None):
        kind = rule.rsplit("_", 1)[0]
        if job is not None and kind in ("shard", "task"):
            kind += f" {job.wildcards.game} {job.wildcards.get('piece', '').split('.')[0]}".rstrip()
    # Unlike getrusage, this peak does not start from that of the parent process.
    (kilobytes,) = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    with Path(os.environ["NOTES"]).open("a") as notes:
        print(
            json.dumps({"kind": kind, "cpu": time.process_time(), "megabytes": int(kilobytes) / 1024}),
            file=notes,
        )
