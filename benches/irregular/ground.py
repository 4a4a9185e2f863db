"""Ground to walk on, with nothing to build. A generator's `scale` multiplies the area."""

import itertools
import math
import random
from collections.abc import Callable
from pathlib import Path

from .world import Column, World, area

Spot = tuple[float, float]


class MapError(Exception):
    """A MovingAI map cannot be used."""


def stretched(length: int, scale: int) -> int:
    return round(length * math.sqrt(scale))


def plain(side: int, scale: int) -> World:
    world = World(stretched(side, scale), stretched(side, scale))
    world.free = world.columns()
    return world


def walled(width: int, depth: int, passable: set[Column]) -> World:
    """A world with walls on all other columns."""
    world = World(width, depth)
    columns = world.columns()
    world.draw("#", columns - passable)
    world.free = columns & passable
    world.keep_largest_region()
    return world


def city(dice: random.Random, scale: int) -> World:
    """Crooked streets and open squares, between blocks of all shapes with closed yards."""
    side, spacing = stretched(400, scale), 32
    lattice = range(side // spacing + 2)

    def beside(x: float, y: float, reach: int) -> Spot:
        return x + dice.uniform(-reach, reach), y + dice.uniform(-reach, reach)

    crossings = {(i, j): beside(i * spacing, j * spacing, 11) for i in lattice for j in lattice}
    passable: set[Column] = set()
    for (i, j), start in crossings.items():
        for neighbour, chance in [((i + 1, j), 0.85), ((i, j + 1), 0.85), ((i + 1, j + 1), 0.15)]:
            if (end := crossings.get(neighbour)) and dice.random() < chance:
                bend = beside((start[0] + end[0]) / 2, (start[1] + end[1]) / 2, 6)
                width = dice.choice([3, 4, 5, 6, 9])
                passable |= street(start, bend, width) | street(bend, end, width)
        if dice.random() < 0.4:
            passable |= street(start, beside(*start, 10), dice.randint(14, 26))
    for _ in range(side * side // 100):
        x, y, width, depth = (
            dice.randrange(side),
            dice.randrange(side),
            dice.randint(3, 9),
            dice.randint(3, 9),
        )
        if passable.isdisjoint(area(x - 2, y - 2, width + 4, depth + 4)):
            passable |= area(x, y, width, depth)
    return walled(side, side, passable)


def street(start: Spot, end: Spot, width: int) -> set[Column]:
    steps = math.ceil(math.dist(start, end)) + 1
    columns: set[Column] = set()
    for step in range(steps + 1):
        x, y = (round(a + (b - a) * step / steps - width / 2) for a, b in zip(start, end, strict=True))
        columns |= area(x, y, width, width)
    return columns


def maze(dice: random.Random, scale: int, *, rooms: int, corridor: int, loops: float) -> World:
    """A depth-first maze with `rooms` junctions a side. `loops` is the share that get one more opening."""
    rooms, pitch = stretched(rooms, scale), corridor + 1
    passable: set[Column] = set()

    def neighbours(i: int, j: int) -> list[Column]:
        around = [(i, j + 1), (i + 1, j), (i, j - 1), (i - 1, j)]
        return [it for it in around if min(it) >= 0 and max(it) < rooms]

    def join(one: Column, other: Column) -> None:
        (i, j), (far_i, far_j) = sorted([one, other])
        width, depth = corridor + (far_i - i) * pitch, corridor + (far_j - j) * pitch
        passable.update(area(i * pitch, j * pitch, width, depth))

    trail, seen = [(0, 0)], {(0, 0)}
    while trail:
        room = trail[-1]
        if unseen := [it for it in neighbours(*room) if it not in seen]:
            trail.append(dice.choice(unseen))
            seen.add(trail[-1])
            join(room, trail[-1])
        else:
            trail.pop()
            if dice.random() < loops:
                join(room, dice.choice(neighbours(*room)))
    return walled(rooms * pitch - 1, rooms * pitch - 1, passable)


def warehouse(dice: random.Random, scale: int) -> World:
    """Rows of shelves of uneven length between two open docks, with a pallet in some aisles."""
    width, depth, dock = stretched(340, scale), stretched(164, scale), stretched(25, scale)
    passable = area(0, 0, width, depth)
    x = dock
    while (length := dice.randint(6, 18)) + x <= width - dock:
        for y in range(2, depth - 3, 4):
            passable -= area(x, y, length, 2)
            if dice.random() < 0.1:
                passable.remove((x + dice.randrange(length), y + 2))
        x += length + dice.randint(2, 3)
    return walled(width, depth, passable)


def hills(dice: random.Random, scale: int) -> World:
    """Terraces with cliffs between them, which only slopes here and there let robots climb."""
    world, cliff = plain(300, scale), 3
    large, small, slopes = (noise(dice, world.width, period) for period in (60, 17, 13))
    for column in world.free:
        z = int(9 * large(column) + 3 * small(column))
        world.elevation[column] = z if slopes(column) > 0.65 else z - z % cliff
    world.height = max(world.elevation.values()) + 1
    for z in range(world.height - 1):
        world.draw("g", {column for column, top in world.elevation.items() if top > z}, z)
    world.keep_largest_region()
    return world


def noise(dice: random.Random, side: int, period: int) -> Callable[[Column], float]:
    """Values from 0 to 1 that change evenly between random ones, `period` columns apart."""
    knots = {knot: dice.random() for knot in itertools.product(range(side // period + 2), repeat=2)}

    def value(column: Column) -> float:
        (i, east), (j, north) = divmod(column[0], period), divmod(column[1], period)
        lower = knots[i, j] * (period - east) + knots[i + 1, j] * east
        upper = knots[i, j + 1] * (period - east) + knots[i + 1, j + 1] * east
        return (lower * (period - north) + upper * north) / period**2

    return value


def from_map(path: Path) -> World:
    """A map in the format of the Moving AI Lab's path-finding benchmarks."""
    match path.read_text(encoding="ascii", errors="replace").split():
        case ["type", _, "height", depth, "width", width, "map", *rows] if str(len(rows)) == depth and {
            str(len(row)) for row in rows
        } == {width}:
            passable = {(x, y) for y, row in enumerate(rows[::-1]) for x, it in enumerate(row) if it in ".GS"}
            return walled(int(width), int(depth), passable)
    raise MapError(f"{path} is no MovingAI map, or is not of the size that it states")
