"""Whether a successful reply really is the page that the link meant."""

from polite_checker.model.observation import Observation
from polite_checker.model.page import Page
from polite_checker.model.verdict import FOUND, Reason, Verdict
from polite_checker.verdict import landings, stand_ins
from polite_checker.verdict.notices import read_notice
from polite_checker.verdict.probes import admits_missing_pages, matches_probe

_NO_CONTENT = (204, 205)


def judge_content(observation: Observation) -> Verdict:
    """For a final 2xx reply that `unmask` has passed."""
    page = observation.reply.page
    if page is None or observation.reply.status in _NO_CONTENT:
        return _by_landing(observation) or FOUND
    return _by_page(observation, page) or _by_landing(observation) or FOUND


def _by_page(observation: Observation, page: Page) -> Verdict | None:
    if verdict := stand_ins.for_sale(page) or _by_notice(observation, page):
        return verdict
    if page.thin:
        for rule in (
            stand_ins.challenge,
            stand_ins.sign_in,
            stand_ins.consent,
            stand_ins.placeholder,
            stand_ins.shell,
            stand_ins.failure,
        ):
            if verdict := rule(page):
                return verdict
    if matches_probe(observation) and not landings.lands_on_home(observation):
        return Verdict(Reason.SUSPECTED_MISSING, "a made-up path gets the same page")
    return None


def _by_notice(observation: Observation, page: Page) -> Verdict | None:
    notice = read_notice(page)
    if notice is None:
        return None
    quote = f'the page says "{notice.quote}"'
    if notice.little_else:
        return Verdict(Reason.SOFT_404, quote)
    if matches_probe(observation):
        return Verdict(Reason.SOFT_404, f"{quote}, as it does for a made-up path")
    if admits_missing_pages(observation) and not notice.to_the_reader and (notice.explained or not page.thin):
        return None
    return Verdict(Reason.SUSPECTED_MISSING, quote)


def _by_landing(observation: Observation) -> Verdict | None:
    if landings.lands_on_home(observation):
        return Verdict(Reason.LANDS_ON_HOME, f"redirects to {observation.reply.url}")
    return None
