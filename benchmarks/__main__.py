"""Runs each workload for each checker, on fresh servers, and prints a Markdown table."""

import argparse
import os
import random
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.workloads import ON_REQUEST, USUAL, Workload
from fixtures_server import Web

_BIN = Path(sys.executable).parent
_COLUMNS = ("Workload", "Checker", "Seconds", "CPU s", "Requests", "MB sent", "429s", "Peak MB")
# A child's peak memory starts at its parent's, so a small process stands between us and the checker.
_METER = (
    "import os, subprocess, sys, time; started = time.monotonic();"
    "child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL);"
    "_, status, usage = os.wait4(child.pid, 0);"
    "print(time.monotonic() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss, status >> 8)"
)


def measure(build: Callable[[Workload], None], checker: str, seed: int) -> list[str] | None:
    with Web() as web, tempfile.TemporaryDirectory() as scratch:
        load = Workload(web, Path(scratch, "docs"), random.Random(seed))
        load.folder.mkdir()
        build(load)
        # Nothing else of our environment, so that no real token or proxy comes into play.
        environment = {"PATH": os.environ["PATH"], "HOME": scratch}
        if checker == "polite-checker":
            words, environment = ["check", "docs", *load.flags], environment | load.environment
        elif load.lychee_flags is not None:
            words = ["docs", "--no-progress", "--include-fragments", *load.lychee_flags]
        else:
            return None
        command = [sys.executable, "-c", _METER, _BIN / checker, *words]
        seconds, cpu, memory, status = subprocess.check_output(command, cwd=scratch, env=environment).split()
    if checker == "polite-checker" and int(status) > 1:
        sys.exit(f"{checker} could not run {build.__name__}")
    log = [hit for site in web.sites for hit in site.log]
    watched = f" ({sum(len(site.log) for site in load.watched):,} to GitHub)" if load.watched else ""
    return [
        build.__name__,
        checker,
        f"{float(seconds):.2f}",
        f"{float(cpu):.2f}",
        f"{len(log):,}{watched}",
        f"{sum(hit.sent for hit in log) / 1e6:,.0f}",
        str(sum(hit.status == 429 for hit in log)),
        f"{int(memory) / 1024:,.0f}",
    ]


def main() -> None:
    workloads = {build.__name__: build for build in USUAL + ON_REQUEST}
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="WORKLOAD", help=", ".join(workloads))
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if unknown := set(options.names) - set(workloads):
        parser.error(f"no such workload: {', '.join(unknown)}")
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    print("|", " | ".join(_COLUMNS), "|\n" + "|---" * len(_COLUMNS) + "|")
    for build in [workloads[name] for name in options.names] or USUAL:
        for checker in ("polite-checker", "lychee"):
            if row := measure(build, checker, options.seed):
                print("|", " | ".join(row), "|", flush=True)


main()
