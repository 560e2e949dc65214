import pytest

from polite_checker.model.observation import Reply
from polite_checker.net.refusals import Refusals

SERVED = "GET a 200, HEAD b 200"


@pytest.mark.parametrize(
    ("answers", "is_a_limit"),
    [
        (f"{SERVED}, HEAD c 403, HEAD d 403, HEAD x 200, HEAD e 403, HEAD f 403, HEAD g 403", True),
        (f"{SERVED}, HEAD c 503, GET c 200, HEAD d 503, GET d 200, HEAD e 503", True),
        (f"{SERVED}, GET c 403, GET x 200, GET d 403, GET y 200, GET e 403", False),
        (f"{SERVED}, HEAD c 503, GET c 503, GET c 503, GET c 503", False),
        ("GET a 200, HEAD c 403, HEAD d 403, HEAD e 403, HEAD f 403, HEAD g 403", False),
        ("GET a 403, GET b 403, GET c 403, GET d 403, GET e 403", False),
    ],
    ids=["many", "it relents", "private pages", "one bad page", "no HEAD", "a wall"],
)
def test_refusals_show_a_limit_when_they_are_many_or_the_host_relents(answers, is_a_limit):
    refusals = Refusals()
    replies = [Reply(method, url, int(status)) for method, url, status in map(str.split, answers.split(","))]
    assert [refusals.show_a_limit(reply) for reply in replies][-1] is is_a_limit
