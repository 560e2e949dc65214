import json
import os
from pathlib import Path

import pytest
from graphql import build_client_schema, parse, validate
from hypothesis import given
from hypothesis import strategies as st

from fixtures_server.github import SCHEMA
from polite_checker.net.github.query import query_for
from polite_checker.net.github.targets import target_of

EVERY_KIND = [
    "/o",
    "/o/r/",
    "/o/r/issues/1",
    "/o/r/pull/2/files",
    "/o/r/discussions/3",
    "/o/r/commit/abc1234",
    "/o/r/releases/tag/v1%2B2",
    "/o/r/tree/main",
    "/o/r/blob/main/a%22b.md",
    "/o/r/raw/v1.0/a.png",
]


def errors(paths, schema):
    return validate(schema, parse(json.loads(query_for([target_of(path) for path in paths]))["query"]))


def test_every_kind_of_target_makes_a_valid_query():
    """`make github-schema` runs this against the schema that GitHub publishes."""
    published = os.environ.get("PUBLISHED_SCHEMA")
    schema = build_client_schema(json.loads(Path(published).read_bytes()), True) if published else SCHEMA
    assert errors(EVERY_KIND, schema) == []


@given(st.binary(min_size=1))
def test_no_file_name_can_break_out_of_the_query(name):
    assert errors(["/o/r/blob/main/" + "".join(f"%{byte:02X}" for byte in name)], SCHEMA) == []


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/o/r?tab=x",
        "/o/r/wiki",
        "/o/r/edit/main/a",
        "/o/r/issues/99999999999",
        "/o/r/tree/main~1",
        "/o/r/tree/a..b",
    ],
)
def test_what_the_api_cannot_vouch_for_is_no_target(path):
    assert target_of(path) is None
