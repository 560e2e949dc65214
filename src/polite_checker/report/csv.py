"""A row for each place where a link stands, for spreadsheets."""

from collections.abc import Iterator

from polite_checker.model.report import Link, Report
from polite_checker.report.json_stream import timestamp
from polite_checker.report.spreadsheet import Cell, csv_lines
from polite_checker.report.style import Style

COLUMNS = (
    *("url", "bucket", "reason", "status", "path", "line", "column", "detail", "suggestion"),
    *("final_url", "moved_to", "checked_at", "cached", "allowlisted", "change", "last_ok"),
)


def render(report: Report, style: Style) -> Iterator[str]:
    return csv_lines(COLUMNS, (row for link in report.links for row in _rows(link)))


def _rows(link: Link) -> Iterator[tuple[Cell, ...]]:
    verdict = (link.url, link.bucket, link.reason, link.status)
    evidence = (link.detail, link.suggestion, link.final_url, link.moved_to, timestamp(link.checked_at))
    past = (link.past.change, timestamp(link.past.last_ok)) if link.past else (None, None)
    places: list[tuple[Cell, ...]] = [(at.path, at.line, at.column) for at in link.sources]
    for place in places or [(None, None, None)]:
        yield (*verdict, *place, *evidence, link.cached, link.allowlisted, *past)
