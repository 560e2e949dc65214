"""What a host's answer for a made-up path says about a page."""

from polite_checker.model.observation import Observation
from polite_checker.model.page import Page
from polite_checker.model.urls import path_of
from polite_checker.verdict.landings import is_home, words_of

_ALIKE = 0.9  # the share of words in common


def admits_missing_pages(observation: Observation) -> bool:
    """Whether the host gives an honest 404. A refusal or a failure proves nothing."""
    return observation.probe is not None and observation.probe.reply.status in (404, 410)


def matches_probe(observation: Observation) -> bool:
    """Whether the link got what a made-up path gets."""
    probe, page = observation.probe, observation.reply.page
    if probe is None or page is None or not probe.reply.succeeded or probe.reply.page is None:
        return False
    if is_home(observation.url) or probe.reply.url == observation.url:
        return False  # unknown paths are sent to this very page, which says nothing against it
    # Error pages often echo the path that was asked for.
    echoes = words_of(f"{path_of(observation.reply.url)} {path_of(probe.url)}")
    return _alike(page, probe.reply.page, echoes)


def _alike(page: Page, other: Page, echoes: set[str]) -> bool:
    if (
        words_of(f"{page.title} {page.heading}") - echoes
        != words_of(f"{other.title} {other.heading}") - echoes
    ):
        return False
    ours, theirs = words_of(page.text) - echoes, words_of(other.text) - echoes
    return len(ours & theirs) >= _ALIKE * len(ours | theirs)
