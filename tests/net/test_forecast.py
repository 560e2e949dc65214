from polite_checker import Config
from polite_checker.config.hosts import rules_for
from polite_checker.net.forecast import Forecast
from polite_checker.net.host import Host


def forecast_of(**loads):
    """Each keyword is a host, with its number of links and the seconds of its quickest answer."""
    forecast, hosts = Forecast(), {}
    for name, (links, quickest) in loads.items():
        host = hosts[name] = Host(name, rules_for(name, Config()), Config(), None)
        forecast.unfinished[host], host.quickest = links, quickest
    return forecast, hosts


async def test_only_a_host_that_the_run_would_wait_for_is_in_a_hurry():
    forecast, hosts = forecast_of(forge=(400, 0.15), blog=(20, 0.3), sluggish=(20, 2))
    assert forecast.seconds_left() == 20
    assert [name for name, host in hosts.items() if forecast.has_time(host)] == ["blog"]
    assert forecast.busiest() is hosts["forge"]


async def test_with_nothing_left_no_host_is_the_busiest():
    assert forecast_of(blog=(0, 0.3))[0].busiest() is None
