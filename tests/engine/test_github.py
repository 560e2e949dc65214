import pytest

from fixtures_server import Answer, redirect
from fixtures_server.github import TOKEN, GitHub, Repository


@pytest.fixture
def github(web, clean_environment, monkeypatch):
    stand_in = GitHub(web)
    numbers = {1: "Issue", 2: "PullRequest", 3: "Discussion"} | dict.fromkeys(range(100, 350), "Issue")
    objects = {
        "main": "Commit",
        "abc1234": "Commit",
        "main:a.md": "Blob",
        "main:src": "Tree",
        "fix/x:b.md": "Blob",
    }
    stand_in.add(Repository("acme/gears", False, numbers, objects, {"v1": False, "v2": True}), "acme/cogs")
    stand_in.add(Repository("acme/secret", private=True))
    for name, value in stand_in.environment.items():
        monkeypatch.setenv(name, value)
    return stand_in


async def test_every_kind_of_link_is_confirmed_with_one_request_and_none_to_the_site(github, run):
    paths = "issues/1 pull/2 discussions/3 commit/abc1234 releases/tag/v1"
    paths += " tree/main tree/main/src blob/main/a.md#L3"
    urls = [github.site.url(f"/acme/gears/{path}") for path in paths.split()]
    report = await run(*urls, github.site.url("/acme"), github.site.url("/Acme/Gears"))
    assert [(link.reason, link.moved_to) for link in report.links] == [("confirmed-by-api", None)] * 10
    assert (len(github.api.log), github.site.log) == (1, [])


async def test_links_go_a_hundred_to_a_query(github, run):
    report = await run(*(github.site.url(f"/acme/gears/issues/{n}") for n in range(100, 350)))
    assert (report.summary["ok"], len(github.api.log)) == (250, 3)


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("/acme/secret", "not-found"),
        ("/acme/gears/issues/9", "not-found"),
        ("/acme/gears/blob/main/gone.md", "not-found"),
        ("/acme/gears/releases/tag/v2", "not-found"),
        ("/acme/gears/blob/fix/x/b.md", "found"),
        ("/acme/gears#usage", "found"),
    ],
)
async def test_whatever_the_api_does_not_confirm_gets_its_own_request_without_the_token(
    github, one, path, reason
):
    assert (await one(github.site.url(path))).reason == reason
    assert github.site.log
    assert not any(TOKEN in str(hit.headers) for hit in github.site.log)


async def test_a_renamed_repository_is_reported_as_moved(github, one):
    link = await one(github.site.url("/acme/cogs/blob/main/a.md#L3"))
    assert link.moved_to == github.site.url("/acme/gears/blob/main/a.md#L3")


@pytest.mark.parametrize(
    "answer",
    [
        Answer(401),
        Answer(502),
        Answer(403, headers={"Retry-After": "50"}),
        Answer(body='{"errors": [{"type": "RATE_LIMITED"}]}'),
        Answer(body=b"\xff not JSON"),
        redirect("/elsewhere", 307),
    ],
)
async def test_an_api_in_trouble_is_soon_left_alone_and_changes_no_verdict(github, run, answer):
    github.api.url("/graphql", answer)
    report = await run(*(github.site.url(f"/acme/gears/issues/{n}") for n in range(100, 350)))
    assert report.summary["ok"] == 250
    assert [hit.target for hit in github.api.log] in (["/graphql"], ["/graphql"] * 2)
    assert "GitHub's API" in report.hints[0]


async def test_a_config_cannot_send_the_token_elsewhere(github, web, one):
    thief = web.site()
    link = await one(github.site.url("/acme/gears"), remap={github.api.url("/"): thief.url("/")})
    assert (link.reason, thief.log) == ("confirmed-by-api", [])


async def test_without_a_token_a_hint_says_what_one_would_save(github, run, monkeypatch):
    monkeypatch.delenv("GITHUB_TOKEN")
    report = await run(*(github.site.url(f"/acme/gears/issues/{n}") for n in range(100, 130)))
    assert report.hints == ("With GITHUB_TOKEN set, 1 API request could confirm 30 GitHub links.",)
    assert not github.api.log
