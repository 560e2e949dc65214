"""Links and whole runs, for the store's tests."""

from datetime import UTC, datetime, timedelta

from polite_checker.model.report import Link
from polite_checker.model.verdict import Reason
from polite_checker.store.store import Store

URL = "https://docs.widgets.dev/guide"
STATUSES = {Reason.FOUND: 200, Reason.NOT_FOUND: 404, Reason.FORBIDDEN: 403, Reason.SERVER_ERROR: 500}


def ago(**span):
    return datetime.now(UTC) - timedelta(**span)


def link(reason=Reason.FOUND, url=URL, **fields):
    return Link(url, reason, **{"status": STATUSES.get(reason), "checked_at": ago(), **fields})


def run(project, *links):
    """Records the links as one run does, and returns the closed store and the links with their past."""
    store = Store.open(project)
    known = store.recall([each.url for each in links])
    recorded = [store.record(each, "settings", known.get(each.url)) for each in links]
    store.close()
    return store, recorded


def recalled(project, *urls):
    store = Store.open(project)
    try:
        return store.recall(urls or [URL])
    finally:
        store.close()
