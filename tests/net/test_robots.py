import pytest

from polite_checker.net.request import Robots
from polite_checker.net.robots import RobotsFile


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("agent", "is_us"),
    [
        ("*", True),
        ("Polite-Checker", True),
        ("polite-checker/1.0", True),
        ("polite", False),
        ("polite-checker-2", False),
    ],
)
def test_a_group_applies_when_it_names_our_whole_product_token(agent, is_us, line_end):
    robots = RobotsFile(f"User-agent: {agent} # us?{line_end}Disallow: /{line_end}")
    assert (robots.objection("https://widgets.dev/a", Robots.IF_READ) is not None) is is_us
