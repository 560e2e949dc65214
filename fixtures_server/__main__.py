"""Serves the demo until Ctrl-C, printing each request. With --check, runs the checker on it once."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from fixtures_server import Web, demo
from fixtures_server.picture import as_svg

_PROMPT = "$ polite-checker check docs"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m fixtures_server", description=__doc__)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--picture", type=Path, metavar="SVG", help="check, and draw the report")
    options = parser.parse_args()
    with Web() as web, tempfile.TemporaryDirectory() as folder:
        demo.build(web, Path(folder))
        if options.check or options.picture:
            return _check(folder, options.picture)
        print(f"Serving {', '.join(site.url() for site in web.sites)}")
        print(f"Try: cd {folder} && polite-checker check", flush=True)
        with suppress(KeyboardInterrupt):
            _print_requests(web)
    return 0


def _check(folder: str, picture: Path | None) -> int:
    command = [sys.executable, "-m", "polite_checker", "check", "docs"]
    if picture:
        run = subprocess.run(command, cwd=folder, env=os.environ | {"FORCE_COLOR": "1"}, capture_output=True)
        picture.write_text(as_svg(f"{_PROMPT}\n{run.stdout.decode()}"), encoding="utf-8")
    else:
        print(_PROMPT, flush=True)
        run = subprocess.run(command, cwd=folder)
    return int(run.returncode != 1)  # the demo holds broken links on purpose


def _print_requests(web: Web) -> None:
    while True:
        time.sleep(0.2)
        for site in web.sites:
            while site.log:
                hit = site.log.pop(0)
                print(hit.status, hit.method, site.url(hit.target), flush=True)


sys.exit(main())
