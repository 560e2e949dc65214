import asyncio
from itertools import pairwise

import pytest
from aiolimiter import AsyncLimiter
from hypothesis import given
from hypothesis import strategies as st

from polite_checker.net.gate import Gate
from polite_checker.net.pace import Pace
from tests.virtual_time import run_virtually


async def send(gate, pace, *, handshake=0.0, latency=0.01, shared=None):
    """When the request left, or None if the gate turned it away."""
    while await gate.enter(shared):
        await asyncio.sleep(handshake)
        await asyncio.sleep(gate.book_send())
        left = asyncio.get_running_loop().time() if gate.may_send() else None
        if left is not None:
            assert gate.in_flight <= 4
            await asyncio.sleep(latency)
            pace.answered(latency)
        gate.leave()
        if left is not None:
            return left
    return None


def departures(requests, ceiling=20, meanwhile=None):
    async def scene():
        pace = Pace(ceiling)
        gate = Gate(pace, 4)
        if meanwhile:
            asyncio.get_running_loop().call_later(meanwhile[0], meanwhile[1], gate)
        return await asyncio.gather(*(send(gate, pace, **request) for request in requests))

    return run_virtually(scene())


def gaps(times):
    return [later - earlier for earlier, later in pairwise(sorted(times))]


def test_a_host_starts_at_two_a_second_and_reaches_twenty():
    found = gaps(departures([{}] * 40))
    assert found[0] == pytest.approx(0.5, abs=0.011)
    assert sum(found[-20:]) == pytest.approx(1, abs=1e-3)


def test_a_host_that_answers_slowly_is_not_sped_up():
    assert min(gaps(departures([{"latency": 3}] * 20))) >= 0.49 - 1e-6


delays = st.floats(0, 2)


@given(
    st.lists(st.fixed_dictionaries({"handshake": delays, "latency": delays}), min_size=2), st.floats(0.1, 50)
)
def test_no_mix_of_handshakes_and_latencies_makes_a_burst(requests, ceiling):
    assert min(gaps(departures(requests, ceiling))) >= max(0.8 / ceiling, 1 / ceiling - 0.01) - 1e-6


@given(st.lists(st.floats(0, 0.1), min_size=60, max_size=60), st.sampled_from([1, 2, 5, 20]))
def test_no_second_holds_more_requests_than_the_ceiling(handshakes, ceiling):
    times = sorted(departures([{"handshake": handshake} for handshake in handshakes], ceiling))
    assert min(later - earlier for earlier, later in zip(times, times[ceiling:], strict=False)) >= 1 - 1e-6


def test_a_pause_holds_back_even_requests_that_were_already_connecting():
    times = departures([{"handshake": 1}] * 10, meanwhile=(1.2, lambda gate: gate.pause(30)))
    assert not [time for time in times if 1.2 < time < 31.2]
    assert len([time for time in times if time >= 31.2]) == 9


def test_a_closed_gate_turns_away_everyone_who_waits():
    times = departures([{}] * 10, meanwhile=(0.1, lambda gate: setattr(gate, "closed", "enough")))
    assert times.count(None) == 9


@pytest.mark.parametrize(("latency", "gap"), [(0.8, 0.8), (60, 2)])
def test_a_frugal_gate_waits_up_to_two_seconds_for_its_busy_connection(latency, gap):
    async def scene():
        pace = Pace(20)
        gate = Gate(pace, 4)
        gate.frugal = True
        return await asyncio.gather(*(send(gate, pace, latency=latency) for _ in range(3)))

    assert gaps(run_virtually(scene())) == pytest.approx([gap, gap], abs=1e-3)


def test_hosts_that_share_an_address_share_its_ceiling():
    async def scene():
        shared, paces = AsyncLimiter(1, 0.02), [Pace(20) for _ in range(30)]
        return await asyncio.gather(*(send(Gate(pace, 4), pace, shared=shared) for pace in paces))

    assert min(gaps(run_virtually(scene()))) >= 0.02 - 1e-6
