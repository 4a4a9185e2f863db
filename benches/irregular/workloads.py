"""Which worlds are run with which scripts, and writing them out as scenarios."""

import random
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from .ground import MapError, city, from_map, hills, maze, warehouse
from .sites import suburb, towers, town, with_sites
from .world import World

SCRIPTS = Path(__file__).resolve().parent.parent / "workloads"
SEED = 1


@dataclass(frozen=True)
class Scenario:
    path: Path
    robots: int
    ticks: int


@dataclass(frozen=True)
class Workload:
    world: Callable[[random.Random, int], World]
    script: str
    robots: int
    ticks: int


def city_with_sites(dice: random.Random, scale: int) -> World:
    return with_sites(city(dice, scale), dice)


narrow_maze = partial(maze, rooms=110, corridor=2, loops=0.3)
wide_maze = partial(maze, rooms=20, corridor=20, loops=0)

WORKLOADS = {
    "city-goals": Workload(city, "irregular/goals.bas", 3_000, 300),
    "city-shared": Workload(city, "irregular/shared.bas", 1_500, 1_000),
    "city-spread": Workload(city_with_sites, "irregular/spread.bas", 3_000, 600),
    "city-roles": Workload(city_with_sites, "irregular/roles.bas", 3_000, 800),
    "narrow-maze-goals": Workload(narrow_maze, "irregular/goals.bas", 1_000, 800),
    "wide-maze-goals": Workload(wide_maze, "irregular/goals.bas", 1_000, 400),
    "warehouse-goals": Workload(warehouse, "irregular/goals.bas", 3_000, 600),
    "hills-goals": Workload(hills, "irregular/goals.bas", 3_000, 500),
    "town-nearest": Workload(town, "irregular/nearest.bas", 10_000, 500),
    "town-rescan": Workload(town, "r-basic/rescan.bas", 6_000, 600),
    "tower-nearest": Workload(towers, "irregular/nearest.bas", 1_000, 2_000),
    "suburb-spread": Workload(suburb, "irregular/spread.bas", 1_500, 450),
}


def write(name: str, folder: Path, scale: int = 1) -> Scenario:
    """Writes a workload with `scale` times the robots on `scale` times the ground."""
    workload, dice = WORKLOADS[name], random.Random(SEED)
    path = folder / (f"{name}.toml" if scale == 1 else f"{name}-x{scale}.toml")
    scenario = Scenario(path, workload.robots * scale, workload.ticks)
    return save(scenario, workload.world(dice, scale), SCRIPTS / workload.script, dice)


def write_map(source: Path, folder: Path) -> Scenario:
    """Writes a workload on a MovingAI map, with a robot for every 20 cells, each with its own goal."""
    world = from_map(source)
    if len(world.free) < 20:
        raise MapError(f"{source} has fewer than 20 connected cells")
    scenario = Scenario(folder / f"{source.stem}-map-goals.toml", len(world.free) // 20, 300)
    return save(scenario, world, SCRIPTS / "irregular/goals.bas", random.Random(SEED))


def save(scenario: Scenario, world: World, script: Path, dice: random.Random) -> Scenario:
    shutil.copyfile(script, scenario.path.with_name(script.name))
    text = f"# Run for {scenario.ticks} ticks.\n{world.scenario(script, scenario.robots, dice)}"
    scenario.path.write_text(text, encoding="utf-8")
    return scenario
