"""Asking the optional model about pages that the rules could not settle."""

import os

import msgspec
from msgspec import Struct

from polite_checker.config.secrets import MODEL_KEY
from polite_checker.engine.session import Session
from polite_checker.model.observation import Observation
from polite_checker.model.verdict import Verdict
from polite_checker.net.request import Read, Request, Robots
from polite_checker.verdict.model_prompt import INSTRUCTIONS, may_ask, question, with_answer

_LARGEST_REPLY = 100_000


class _Message(Struct):
    content: str


class _Choice(Struct):
    message: _Message


class _Completion(Struct):
    choices: list[_Choice]


class SecondOpinion:
    def __init__(self, session: Session) -> None:
        self.problem = ""  # the last reason why a page went without an answer
        self._session = session
        self._calls = 0

    async def on(self, observation: Observation, verdict: Verdict) -> Verdict:
        model = self._session.config.model
        if model is None or not may_ask(observation, verdict, send_private=model.send_private):
            return verdict
        if self._calls >= model.max_calls:
            self.problem = f"`max_calls` under [model] stopped it after {model.max_calls} calls"
            return verdict
        self._calls += 1
        messages = [
            {"role": "system", "content": INSTRUCTIONS},
            {"role": "user", "content": self._session.secrets.hidden(question(observation))},
        ]
        request = Request(
            "POST",
            f"{model.url.rstrip('/')}/chat/completions",
            Read.ANY_BODY,
            _LARGEST_REPLY,
            Robots.IGNORE,
            token=os.environ.get(MODEL_KEY, "").strip(),
            json=msgspec.json.encode(
                {"model": model.name, "messages": messages, "temperature": 0, "max_tokens": 8}
            ),
        )
        reply = await self._session.client.ask(request, [])
        try:
            answer = msgspec.json.decode(reply.body or b"", type=_Completion).choices[0].message.content
        except (msgspec.DecodeError, IndexError, UnicodeDecodeError):
            self.problem = f"it gave no usable reply ({reply.detail or f'status {reply.status}'})"
            answer = ""
        return with_answer(verdict, answer)
