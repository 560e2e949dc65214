import pytest

from polite_checker.model.observation import Failure, Reply
from polite_checker.net.vitals import Vitals


def after(*statuses):
    vitals = Vitals()
    for number, status in enumerate(statuses):
        vitals.record(Reply("GET", f"https://widgets.dev/{number}", status), number)
    return vitals


@pytest.mark.parametrize(
    "failure", [Failure.REFUSED, Failure.CERTIFICATE_WRONG_NAME, Failure.CERTIFICATE_EXPIRED]
)
def test_a_sign_of_death_does_not_count_on_a_server_that_has_answered(failure):
    reply = Reply("GET", "https://widgets.dev/", None, failure)
    assert (after().record(reply, 9).failure, after(200).record(reply, 9).failure) == (
        failure,
        Failure.STOPPED_LISTENING,
    )
