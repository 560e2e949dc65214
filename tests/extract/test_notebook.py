import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from polite_checker.extract.document import UnreadableError
from polite_checker.extract.markdown.dialects import JUPYTER
from polite_checker.extract.notebook import read_notebook


def notebook(*cells, **options):
    return json.dumps({"cells": [{"cell_type": kind, "source": source} for kind, source in cells]}, **options)


def test_only_markdown_cells_count_and_they_share_anchors():
    text = notebook(("markdown", ["# One\n", "[a](x)"]), ("code", ["[b](y)"]), ("markdown", "# Two\n[c](z)"))
    document = read_notebook(text, JUPYTER)
    assert [use.href for use in document.uses] == ["x", "z"]
    assert {"One", "Two"} <= document.anchors


@given(st.text('aé😀"\\ \n\t', max_size=20), st.booleans(), st.sampled_from([None, 1]))
def test_positions_point_into_the_json(before, escaped, indent):
    text = notebook(("markdown", [before, "a [a](x)"]), ensure_ascii=escaped, indent=indent)
    for use in read_notebook(text, JUPYTER).uses:
        assert text.split("\n")[use.line - 1][use.column - 1 :].startswith("[a](x)")


@pytest.mark.parametrize("text", ["", "{", "[]", '{"worksheets": []}', "[" * 100_000], ids=range(5))
def test_other_json_is_refused(text):
    with pytest.raises(UnreadableError, match="not a notebook"):
        read_notebook(text, JUPYTER)


@pytest.mark.parametrize("source", [None, 1, [1, None], "markdown", {"a": "b"}, "\ud800"], ids=range(6))
def test_an_odd_cell_hides_no_other(source):
    assert len(read_notebook(notebook(("markdown", source), ("markdown", "[a](x)")), JUPYTER).uses) == 1


def test_a_code_block_left_open_ends_with_its_cell():
    text = notebook(("markdown", "```\n[a](x)"), ("markdown", "```\n```\n[b](y)"), ("markdown", "[c](z)"))
    assert [use.href for use in read_notebook(text, JUPYTER).uses] == ["y", "z"]
