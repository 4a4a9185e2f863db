#!/usr/bin/env python3
"""Times the R-BASIC workloads in hand-written C, in LuaJIT and, optionally, in rbsc.

Whole processes are timed in alternation. Each one's zero-tick run is subtracted, so loading is not
counted. The table gives the median wall time in ns per robot-tick. Needs gcc and luajit.
"""

import argparse
import array
import itertools
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PEERS = Path(__file__).resolve().parent
WORKLOADS = PEERS.parent / "workloads" / "r-basic"

# These follow the enums of world.h.
SCRIPTS = ["wander", "builder", "rescan", "courier", "arith", "sort", "calls"]
DIRECTIONS = ["north", "east", "south", "west"]
MATERIALS = {"light": 1, "balanced": 2, "heavy": 4, "tensile": 8}
PARTS = {"pillar": 16, "floor": 32, "wall": 64, "stair": 128}
ANY_MATERIAL, ANY_PART = 15, 240
EMPTY, MATERIAL, ORDER, BUILT_PILLAR, MARKER, CELL_SOLID = 0, 1, 2, 4, 8, 10

# The variable that shows how far a robot that only computes has come.
COUNTERS = {"arith": "steps", "sort": "sum", "calls": "total"}

Point = tuple[int, int, int]
Table = dict[str, Any]
# The command line that runs a workload for a number of ticks.
Command = Callable[[int], list[str]]


class BenchError(Exception):
    """A workload cannot be run, or its results differ between implementations."""


@dataclass(frozen=True)
class Workload:
    path: Path
    ticks: int
    robots: int
    scene: bytes


@dataclass(frozen=True)
class Outcome:
    funds: int
    positions: list[list[int]]


@dataclass(frozen=True)
class Result:
    workload: str
    robots: int
    ticks: int
    ns_per_robot_tick: dict[str, float]


def main() -> int:
    args = parse_args()
    paths = [Path(name) if name.endswith(".toml") else WORKLOADS / f"{name}.toml" for name in args.workloads]
    results = []
    try:
        workloads = [load_workload(path, args.ticks) for path in paths or sorted(WORKLOADS.glob("*.toml"))]
        with tempfile.TemporaryDirectory() as folder:
            build(Path(folder))
            for workload in workloads:
                results.append(compare(workload, Path(folder), args))
                if not args.json:
                    print_row(results[-1], with_header=len(results) == 1)
    except (BenchError, OSError) as error:
        print(f"compare.py: {error}", file=sys.stderr)
        return 1
    if args.json:
        print(json.dumps([vars(result) for result in results], indent=2))
    return 0


def parse_args() -> argparse.Namespace:
    def positive(text: str) -> int:
        if int(text) < 1:
            raise argparse.ArgumentTypeError("must be at least 1")
        return int(text)

    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("workloads", nargs="*", metavar="WORKLOAD", help="a name or a .toml file (default: all)")
    add("--rbsc", metavar="PATH", help="also check and time this rbsc")
    add("--threads", type=positive, default=1, metavar="N", help="threads for rbsc (default: 1)")
    add("--runs", type=positive, default=3, metavar="N", help="timed runs of each (default: 3)")
    add("--ticks", type=positive, metavar="N", help="instead of the count in the workload's comment")
    add("--json", action="store_true", help="print JSON instead of a table")
    return parser.parse_intermixed_args()


def load_workload(path: Path, ticks: int | None) -> Workload:
    text = path.read_text(encoding="utf-8")
    if ticks is None:
        stated = re.search(r"#.*Run for ([\d,]+) ticks", text)
        if stated is None:
            raise BenchError(f"{path}: no comment says 'Run for N ticks'; pass --ticks")
        ticks = int(stated[1].replace(",", ""))
    try:
        robots, scene = encode_scene(tomllib.loads(text))
    except (KeyError, ValueError) as error:
        raise BenchError(f"{path}: unsupported scenario: {error}") from error
    return Workload(path, ticks, robots, scene)


def encode_scene(scenario: Table) -> tuple[int, bytes]:
    """Gives the number of robots, and the native 32-bit integers that `world_load` reads.

    They are the size, the numbers of cells and of robots, each cell as (x, y, z, kind, type, units),
    and each robot as (x, y, z, direction, script, materials to find, parts to find).
    """
    cells = {at: encode_cell(entry) for at, entry in placed(scenario, "cells")}
    robots = [(at, encode_robot(entry)) for at, entry in placed(scenario, "robots")]
    if not robots:
        raise ValueError("it has no robots")
    scene = array.array("i", [*world_size(scenario), len(cells), len(robots)])
    for at, fields in [*cells.items(), *robots]:
        scene.extend((*at, *fields))
    return len(robots), scene.tobytes()


def world_size(scenario: Table) -> Point:
    (size_x, size_y, size_z), (tiles_x, tiles_y) = scenario["size"], scenario.get("tile", (1, 1))
    return size_x * tiles_x, size_y * tiles_y, size_z


def placed(scenario: Table, key: str) -> Iterator[tuple[Point, Table]]:
    """Each place that the entries under a key cover, with its entry, in the order of robots' numbers."""
    size, (tiles_x, tiles_y) = scenario["size"], scenario.get("tile", (1, 1))
    places = [(at, entry) for entry in scenario.get(key, []) for at in box(entry, size)]
    for tile_y, tile_x in itertools.product(range(tiles_y), range(tiles_x)):
        for (x, y, z), entry in places:
            yield (x + tile_x * size[0], y + tile_y * size[1], z), entry


def box(entry: Table, size: list[int]) -> Iterator[Point]:
    near: list[int] = entry["at"]
    far: list[int] = entry.get("to", near)
    if not all(0 <= a <= b < limit for a, b, limit in zip(near, far, size, strict=True)):
        raise ValueError(f"the box from {near} to {far} is reversed or leaves the world")
    xs, ys, zs = (
        range(a, b + 1, step) for a, b, step in zip(near, far, entry.get("every", (1, 1, 1)), strict=True)
    )
    return ((x, y, z) for z in zs for y in ys for x in xs)


def encode_cell(entry: Table) -> tuple[int, ...]:
    if "order" in entry:
        return ORDER, PARTS[entry["order"].lower()], 0
    if "built" in entry:
        return BUILT_PILLAR + list(PARTS).index(entry["built"].lower()), 0, 0
    if "stack" in entry:
        return MATERIAL, MATERIALS[entry["stack"].lower()], entry.get("units", 4)
    if "marker" in entry:
        return MARKER, 0, 0
    return {"ground": CELL_SOLID, "empty": EMPTY}[entry["terrain"].lower()], 0, 0


def encode_robot(entry: Table) -> tuple[int, ...]:
    script = Path(entry["script"]).stem
    if script not in SCRIPTS:
        raise ValueError(f"the peers have no {entry['script']}")
    return (
        DIRECTIONS.index(entry.get("dir", "north").lower()),
        SCRIPTS.index(script),
        (MATERIALS | {"none": ANY_MATERIAL})[entry.get("material", "none").lower()],
        (PARTS | {"none": ANY_PART})[entry.get("part", "none").lower()],
    )


def build(folder: Path) -> None:
    gcc = ["gcc", "-O2", "-Wall", "-Wextra", "-Wno-implicit-fallthrough", str(PEERS / "world.c")]
    run([*gcc, str(PEERS / "robots.c"), "-o", str(folder / "robots")])
    # The two last flags let the library reach its own symbols as directly as the executable does.
    run(
        [
            *gcc,
            "-o",
            str(folder / "libworld.so"),
            "-shared",
            "-fPIC",
            "-fno-semantic-interposition",
            "-Wl,-Bsymbolic",
        ]
    )


def compare(workload: Workload, folder: Path, args: argparse.Namespace) -> Result:
    scene = folder / "scene.bin"
    scene.write_bytes(workload.scene)
    lua = ["luajit", str(PEERS / "robots.lua"), str(folder / "libworld.so")]
    commands: dict[str, Command] = {
        "c": lambda ticks: [str(folder / "robots"), str(scene), str(ticks)],
        "luajit": lambda ticks: [*lua, str(scene), str(ticks)],
    }
    if args.rbsc:
        rbsc = [args.rbsc, str(workload.path), "--threads", str(args.threads), "--ticks"]
        check(workload, [*rbsc, str(workload.ticks), "--json"], commands)
        commands["rbsc"] = lambda ticks: [*rbsc, str(ticks), "--quiet"]

    loads: dict[str, list[float]] = {name: [] for name in commands}
    totals: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(args.runs):
        for name, command in commands.items():
            loads[name].append(seconds(command(0)))
            totals[name].append(seconds(command(workload.ticks)))
    scale = 1e9 / (workload.robots * workload.ticks)
    costs = {
        name: (statistics.median(totals[name]) - statistics.median(loads[name])) * scale for name in commands
    }
    return Result(workload.path.stem, workload.robots, workload.ticks, costs)


def check(workload: Workload, rbsc: list[str], peers: dict[str, Command]) -> None:
    """Makes sure that all do the same work."""
    try:
        state = json.loads(run(rbsc))
        actual = Outcome(state["funds"], [robot["pos"] for robot in state["robots"]])
        variables = [robot["vars"] for robot in state["robots"]]
    except (KeyError, TypeError, ValueError) as error:
        raise BenchError(f"{workload.path}: cannot read rbsc's final state: {error}") from error
    for name, command in peers.items():
        funds, *robots = run([*command(workload.ticks), "--dump"]).splitlines()
        expected = Outcome(int(funds), [[int(n) for n in robot.split()[:3]] for robot in robots])
        if actual.funds != expected.funds:
            raise BenchError(f"{workload.path}: funds are {actual.funds} in rbsc, {expected.funds} in {name}")
        for robot, (got, wanted) in enumerate(itertools.zip_longest(actual.positions, expected.positions)):
            if got != wanted:
                raise BenchError(f"{workload.path}: robot {robot} is at {got} in rbsc, {wanted} in {name}")
        if counter := COUNTERS.get(workload.path.stem):
            # The peers cut a tick at a block, so a few of their robots are one update ahead.
            apart = sum(
                int(line.split()[-1]) != own.get(counter) for line, own in zip(robots, variables, strict=True)
            )
            total = sum(int(line.split()[-1]) for line in robots)
            drift = abs(total - sum(own.get(counter, 0) for own in variables))
            if apart > len(robots) / 50 and (counter == "sum" or drift > len(robots)):
                raise BenchError(f"{workload.path}: `{counter}` differs from {name} in {apart} robots")


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    run(command)
    return time.perf_counter() - start


def run(command: list[str]) -> str:
    process = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if process.returncode != 0:
        raise BenchError(f"exit status {process.returncode} from {' '.join(command)}")
    return process.stdout


def print_row(result: Result, with_header: bool) -> None:
    costs = result.ns_per_robot_tick
    columns = {"robots": f"{result.robots:,}", "ticks": f"{result.ticks:,}"}
    columns |= {f"{name} ns": f"{cost:,.1f}" for name, cost in costs.items()}
    for a, b in [("luajit", "c"), ("rbsc", "c"), ("rbsc", "luajit")]:
        if a in costs:
            # A run too short to measure can come out at zero or below.
            columns[f"{a}/{b}"] = f"{costs[a] / costs[b]:.3f}" if min(costs[a], costs[b]) > 0 else "-"
    if with_header:
        print(f"{'workload':<10}", *(f"{title:>11}" for title in columns))
    print(f"{result.workload:<10}", *(f"{value:>11}" for value in columns.values()), flush=True)


if __name__ == "__main__":
    sys.exit(main())
