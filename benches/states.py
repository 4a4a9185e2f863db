"""Reads how a run ends, to check that programs do the same work before they are timed."""

import hashlib
import json
import subprocess
from typing import Any

from timing import Command

# What every release reports.
ROBOT_KEYS = ["pos", "dir", "carrying", "units", "asleep", "target", "dest", "go_result", "vars", "errors"]
CELL_KEYS = ["at", "kind", "part", "material", "units"]


def final_state(command: Command, ticks: int) -> dict[str, Any]:
    output = subprocess.run([*command, "--json", "--ticks", str(ticks)], stdout=subprocess.PIPE, check=True)
    state: dict[str, Any] = json.loads(output.stdout)
    return state


def positions(command: Command, ticks: int) -> list[list[int]]:
    return [robot["pos"] for robot in final_state(command, ticks)["robots"]]


def digest(command: Command, ticks: int) -> str:
    state = final_state(command, ticks)
    robots = [[robot[key] for key in ROBOT_KEYS] for robot in state["robots"]]
    cells = [[cell.get(key) for key in CELL_KEYS] for cell in state["cells"]]
    text = json.dumps([state["tick"], state["funds"], robots, cells], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()
