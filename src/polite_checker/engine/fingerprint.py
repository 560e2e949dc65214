"""The settings that a stored verdict rests on, so that changing them never replays it."""

from functools import cache
from hashlib import sha256

from msgspec import json
from msgspec.structs import replace

from polite_checker.config.hosts import rules_for
from polite_checker.config.schema import Config
from polite_checker.config.secrets import Secrets
from polite_checker.model.report import Link
from polite_checker.model.urls import host_of
from polite_checker.model.verdict import Bucket
from polite_checker.version import __version__


class Fingerprints:
    def __init__(self, config: Config, secrets: Secrets) -> None:
        self._config, self._secrets = config, secrets
        self._of_host = cache(self._compute)

    def of(self, link: Link) -> str:
        return self._of_host(
            host_of(link.url), link.final_url != link.url.partition("#")[0], link.bucket is Bucket.OK
        )

    def _compute(self, host: str, led_elsewhere: bool, is_ok: bool) -> str:
        """A link that redirects may have met any host's settings on its way."""
        config = self._config
        hosts = [host, *config.domains] if led_elsewhere else [host]
        rules = [rules_for(name, config) for name in hosts]
        parts = [
            __version__,
            config.model,
            config.remap,
            config.exclude if led_elsewhere else (),
            # How fast a host is asked has no bearing on what it says, but more patience may end a failure.
            [replace(each, rate=0, concurrency=0, timeout=0, allowlisted=False) for each in rules],
            () if is_ok else (config.tries, config.max_wait, [each.timeout for each in rules]),
            [list(self._secrets.headers.get(name, ())) for name in hosts],
        ]
        return sha256(json.encode(parts)).hexdigest()[:16]
