"""A generator's config may hold anything, and so may front matter."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

KEYS = {
    "mkdocs.yml": "INHERIT site_url plugins redirects redirect_maps blog blog_dir hooks theme",
    "_config.yml": "baseurl collections posts permalink defaults scope values exclude categories date",
    "hugo.yaml": "baseURL languages module mounts source target theme permalinks docs url slug aliases",
}
WORDS = st.sampled_from(
    ["", "/", "..", "../..", "a", "a b", "content", "/:year/:x", "*", "[", "\0", "http://", "é"]
)
LINKS = "[a](/) [b](../..) [c](b.md#x) [d](/a/) [e](gone) [f](https://site.org/)"


def tables(keys):
    names = st.sampled_from(keys.split())
    values = st.recursive(
        WORDS,
        lambda inner: st.lists(inner, max_size=2) | st.dictionaries(names, inner, max_size=3),
        max_leaves=6,
    )
    return st.dictionaries(names, values, min_size=2, max_size=6)


@pytest.mark.parametrize(
    ("config", "page"), list(zip(KEYS, ("docs/a.md", "_posts/a.md", "content/docs/a.md"), strict=True))
)
@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_every_link_still_gets_an_outcome(surveyed, config, page, data):
    written = "".join(
        f"{key}: {json.dumps(value)}\n" for key, value in data.draw(tables(KEYS[config])).items()
    )
    found = surveyed({".git/HEAD": "", config: written, page: f"---\n{written}---\n{LINKS}"}, page)
    assert sum(len(each.sources) for each in found.settled) + len(found.remote) == 6
