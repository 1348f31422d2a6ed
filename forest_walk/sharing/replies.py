"""The reply to anything that the player asks, in a host that runs Python."""

from collections.abc import Mapping
from typing import Any

from forest_walk.player.answers import WINDOW, answer
from forest_walk.sharing.tasks import run_task
from forest_walk.visits.own import shelf


def reply(request: Mapping[str, Any]) -> dict[str, Any]:
    links = request["links"]
    if links and (task := request.get("task")):
        result = run_task(task["name"], links[0], task["values"])
        return answer([]) | {"result": result, "lost": result.get("lost")}
    return answer(links, request.get("follow"), request.get("most", WINDOW))


def own_tables() -> str:
    """Every header lists them, so the player drops its scenes when this changes."""
    return " ".join(own.name for own in shelf.latest().values())
