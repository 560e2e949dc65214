"""Serves the demo until Ctrl-C, printing each request. With --check, runs the checker on it once."""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from fixtures_server import Web, demo


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m fixtures_server", description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    with Web() as web, tempfile.TemporaryDirectory() as folder:
        demo.build(web, Path(folder))
        if check:
            print("$ polite-checker check docs", flush=True)
            status = subprocess.call([sys.executable, "-m", "polite_checker", "check", "docs"], cwd=folder)
            return int(status != 1)  # the demo holds broken links on purpose
        print(f"Serving {', '.join(site.url() for site in web.sites)}")
        print(f"Try: cd {folder} && polite-checker check", flush=True)
        with suppress(KeyboardInterrupt):
            _print_requests(web)
    return 0


def _print_requests(web: Web) -> None:
    while True:
        time.sleep(0.2)
        for site in web.sites:
            while site.log:
                hit = site.log.pop(0)
                print(hit.status, hit.method, site.url(hit.target), flush=True)


sys.exit(main())
