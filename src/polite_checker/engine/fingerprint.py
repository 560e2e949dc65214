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
from polite_checker.version import __version__


class Fingerprints:
    def __init__(self, config: Config, secrets: Secrets) -> None:
        self._config, self._secrets = config, secrets
        self._of_host = cache(self._compute)

    def of(self, link: Link) -> str:
        return self._of_host(host_of(link.url), link.final_url != link.url.partition("#")[0])

    def _compute(self, host: str, led_elsewhere: bool) -> str:
        """A link that redirects may have met any host's settings on its way."""
        config = self._config
        hosts = [host, *config.domains] if led_elsewhere else [host]
        parts = [
            __version__,
            config.model,
            config.remap,
            config.exclude if led_elsewhere else (),
            # How fast a host is asked has no bearing on what it says.
            [
                replace(rules_for(name, config), rate=0, concurrency=0, timeout=0, allowlisted=False)
                for name in hosts
            ],
            [list(self._secrets.headers.get(name, ())) for name in hosts],
        ]
        return sha256(json.encode(parts)).hexdigest()[:16]
