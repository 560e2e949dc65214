"""Whether a live link has moved for good."""

from polite_checker.model.observation import PERMANENT_REDIRECTS, Observation
from polite_checker.verdict.doubt import suspicious_redirect


def moved_to(observation: Observation, fragment: str) -> str | None:
    """The new address of a link that was judged OK, if every redirect on the way was permanent."""
    hops, final = observation.hops, observation.reply
    if not hops or final.url == observation.url or not final.succeeded:
        return None
    if any(hop.status not in PERMANENT_REDIRECTS for hop in hops) or suspicious_redirect(observation):
        return None
    if observation.url.startswith("https:") and not final.url.startswith("https:"):
        return None
    return f"{final.url}#{fragment}" if fragment else final.url
