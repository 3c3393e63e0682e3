"""What the Python servers share: the same questions, and a count of side effects."""

import os

from pydantic import BaseModel

PORT = int(os.environ["PORT"])
LINK = {"message": "Connect", "url": "https://example.com/connect"}

effects: list[str] = []


class Confirmation(BaseModel):
    reason: str


def act(said: str) -> str:
    effects.append(said)
    return said


def count() -> str:
    return str(len(effects))


def decided(action: str, data: Confirmation | None = None) -> str:
    return act(data.reason if data else "ok") if action == "accept" else action
