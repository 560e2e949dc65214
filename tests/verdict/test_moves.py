import pytest

from polite_checker.verdict.moves import moved_to
from tests.verdict.sample_pages import ARTICLE, seen


@pytest.mark.parametrize(
    ("old", "new", "is_a_move"),
    [
        ("/blog/a", "/posts/a", True),
        ("/blog/a", "/blog/a/", True),
        ("/blog/a/", "/blog/a", True),
        ("/blog/index.html", "/blog/", True),
        ("/blog/2019/a", "/blog/", False),
        ("/blog/a", "/blog/index.html", False),
        ("/a", "/b;jsessionid=AB12", False),
        ("/a.zip", "/b.zip?X-Amz-Signature=1", False),
    ],
)
def test_a_redirect_to_a_section_or_to_one_visits_address_is_no_move(old, new, is_a_move):
    old, new = (f"https://widgets.dev{path}" for path in (old, new))
    assert moved_to(seen(ARTICLE, url=new, via=[old]), "") == (new if is_a_move else None)
