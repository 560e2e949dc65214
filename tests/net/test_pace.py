from hypothesis import given
from hypothesis import strategies as st

from polite_checker.model.history import HostMemory
from polite_checker.net.pace import Pace


@given(
    st.floats(0.001, 1000),
    st.lists(st.sampled_from(["answered", "faltered", "throttled", "told_to_slow_down"])),
)
def test_the_ceiling_is_never_passed_and_trouble_never_speeds_a_host_up(ceiling, events):
    pace = Pace(ceiling)
    for event in events:
        before = pace.rate
        if event == "answered":
            pace.answered(0.1)
        else:
            getattr(pace, event)()
            assert pace.rate <= before
        assert 0 < pace.rate <= ceiling


def test_after_a_complaint_the_rate_creeps_back_rather_than_jumps():
    pace = Pace(20, HostMemory("host", 20))
    pace.told_to_slow_down()
    for _ in range(50):
        pace.answered(0.1)
    assert 14 < pace.rate < 15
    for _ in range(200):
        pace.answered(0.1)
    assert pace.rate == 20


def test_a_remembered_rate_is_the_start_but_never_above_the_ceiling():
    assert Pace(20, HostMemory("host", 9)).rate == 9
    assert Pace(5, HostMemory("host", 9)).rate == 5


def test_after_a_server_error_a_host_returns_to_the_rate_that_it_tolerated():
    pace = Pace(20, HostMemory("widgets.dev", rate=10, complained=True))
    pace.faltered()
    pace.answered(0.1)
    assert 10 <= pace.rate < 10.01
