"""How far a run has come."""

from msgspec import Struct


class Progress(Struct, frozen=True):
    done: int
    total: int  # grows while a crawl finds more
    broken: int
    waiting_for: str = ""  # the host with the most work left
    because: str = ""
