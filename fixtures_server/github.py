"""A stand-in for github.com and its GraphQL API, both answering from one set of repositories."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from graphql import GraphQLError, build_schema, graphql_sync

from fixtures_server.answers import Answer, Script, article, missing, redirect
from fixtures_server.site import Hit
from fixtures_server.web import Web

SCHEMA = build_schema(Path(__file__).with_name("github.graphql").read_text())
TOKEN = "stand-in-token"


@dataclass
class Repository:
    name: str  # owner/name
    private: bool = False
    numbers: dict[int, str] = field(default_factory=dict)  # Issue, PullRequest or Discussion
    objects: dict[str, str] = field(default_factory=dict)  # "ref" or "ref:path": Commit, Tree or Blob
    releases: dict[str, bool] = field(default_factory=dict)  # tag: whether it is a draft

    def has_page(self, parts: list[str]) -> bool:
        match parts:
            case ["issues" | "pull" | "discussions", number] if number.isdecimal():
                return int(number) in self.numbers
            case ["releases", "tag", *tag]:
                return self.releases.get("/".join(tag)) is False
            case ["commit" | "tree" | "blob" | "raw", *rest]:
                return "/".join(rest) in (key.replace(":", "/") for key in self.objects)
        return not parts

    def node(self) -> dict[str, object]:
        def numbered(*kinds: str) -> object:
            def find(_: object, number: int) -> dict[str, str]:
                if self.numbers.get(number) not in kinds:
                    raise GraphQLError(f"Could not resolve the number {number}.")
                return {"__typename": self.numbers[number]}

            return find

        objects, releases = self.objects, self.releases
        return {
            "nameWithOwner": self.name,
            "isPrivate": self.private,
            "issueOrPullRequest": numbered("Issue", "PullRequest"),
            "discussion": numbered("Discussion"),
            "object": lambda _, expression: (
                {"__typename": objects[expression]} if expression in objects else None
            ),
            "release": lambda _, tagName: {"isDraft": releases[tagName]} if tagName in releases else None,
        }


class GitHub:
    def __init__(self, web: Web, *, latency: float = 0, api_latency: float = 0) -> None:
        self.site = web.site(latency=latency, otherwise=self._page)
        self.api = web.site(latency=api_latency, routes={"/graphql": self._query})
        self._repositories: dict[str, Repository] = {}

    @property
    def environment(self) -> dict[str, str]:
        return {
            "GITHUB_TOKEN": TOKEN,
            "GITHUB_SERVER_URL": self.site.url(""),
            "GITHUB_GRAPHQL_URL": self.api.url("/graphql"),
        }

    def add(self, repository: Repository, *former_names: str) -> Repository:
        self._repositories |= {name.lower(): repository for name in (repository.name, *former_names)}
        return repository

    def _has_owner(self, login: str) -> bool:
        return any(name.startswith(f"{login.lower()}/") for name in self._repositories)

    def _page(self, hit: Hit) -> Script:
        parts = unquote(hit.target.partition("?")[0]).strip("/").split("/")
        if len(parts) == 1:
            return article(paragraphs=150) if self._has_owner(parts[0]) else missing()
        asked = "/".join(parts[:2]).lower()
        repository = self._repositories.get(asked)
        if not repository or repository.private:
            return missing()
        if asked != repository.name.lower():
            return redirect("/".join(["", repository.name, *parts[2:]]))
        usage = '<h2><a id="user-content-usage"></a>Usage</h2>'
        return article(usage, paragraphs=150) if repository.has_page(parts[2:]) else missing()

    def _query(self, hit: Hit) -> Answer:
        if hit.headers.get("Authorization", "").partition(" ")[2] != TOKEN:
            return Answer(401, '{"message": "Bad credentials"}', type="application/json")

        def repository(_: object, owner: str, name: str, **__: object) -> dict[str, object]:
            if found := self._repositories.get(f"{owner}/{name}".lower()):
                return found.node()
            raise GraphQLError(f"Could not resolve to a Repository with the name '{owner}/{name}'.")

        def owner(_: object, login: str) -> dict[str, str] | None:
            return {"__typename": "User", "login": login} if self._has_owner(login) else None

        root = {"repository": repository, "repositoryOwner": owner}
        result = graphql_sync(SCHEMA, json.loads(hit.body)["query"], root)
        return Answer(body=json.dumps(result.formatted), type="application/json")
