"""Worlds with something to build. A generator's `scale` multiplies the area."""

import random

from .ground import plain
from .world import Column, World, area

# roles.bas knows where the stacks of a depot are.
DEPOT = 9, 5


def claim(world: World, x: int, y: int, width: int, depth: int, margin: int = 3) -> bool:
    """Takes a plot out of the free ground, if a margin stays free around it, so that it closes no street."""
    if not area(x - margin, y - margin, width + 2 * margin, depth + 2 * margin) <= world.free:
        return False
    world.free -= area(x, y, width, depth)
    return True


def claim_anywhere(world: World, dice: random.Random, width: int, depth: int) -> Column:
    while True:
        x, y = dice.randrange(world.width), dice.randrange(world.depth)
        if claim(world, x, y, width, depth):
            return x, y


def add_depot(world: World, x: int, y: int) -> None:
    far = x + DEPOT[0] - 1, y + DEPOT[1] - 1, 0
    world.box('stack = "heavy"', (x, y, 0), far, "every = [4, 4, 1]\nunits = 5000")
    world.depots.append((x, y))


def add_walls(world: World, x: int, y: int, width: int, depth: int, heights: range) -> None:
    """The orders of four walls, with a door in the south one."""
    z = heights[0]
    world.box('order = "wall"', (x, y, z), (x + width - 1, y + depth - 1, heights[-1]), "hollow = true")
    world.box('terrain = "empty"', (x + 1, y, z), (x + 2, y, z + 1))


def some_free(world: World, dice: random.Random, share: float) -> list[Column]:
    return dice.sample(world.free_in_order(), round(len(world.free) * share))


def with_sites(world: World, dice: random.Random) -> World:
    """Houses of all sizes wherever there is room, and a depot for every seven."""
    world.height, sites = 5, 0
    for x, y in some_free(world, dice, 0.05):
        is_depot = sites % 8 == 0
        width, depth = DEPOT if is_depot else (dice.randint(5, 12), dice.randint(5, 12))
        if claim(world, x, y, width, depth):
            sites += 1
            if is_depot:
                add_depot(world, x, y)
            else:
                add_walls(world, x, y, width, depth, range(dice.randint(2, 4)))
    return world


def town(dice: random.Random, scale: int) -> World:
    return with_sites(plain(400, scale), dice)


def suburb(dice: random.Random, scale: int) -> World:
    """Houses of two storeys, among small stacks. Each floor, stair and emptied stack changes the moves."""
    world = plain(200, scale)
    world.height = 6
    for x, y in some_free(world, dice, 0.01):
        width, depth = dice.randint(6, 11), dice.randint(5, 10)
        # The plot's first row holds the outside stair, which leads to the upper door.
        if claim(world, x, y - 1, width, depth + 1):
            add_walls(world, x, y, width, depth, range(2))
            world.box('order = "floor"', (x, y, 2), (x + width - 1, y + depth - 1, 2))
            add_walls(world, x, y, width, depth, range(3, 5))
            for z in range(3):
                world.box('order = "stair"', (x + 4 - z, y - 1, z), (x + 4 - z, y - 1, z))
    for x, y in some_free(world, dice, 0.08):
        if claim(world, x, y, 1, 1, margin=1):
            world.box('stack = "heavy"', (x, y, 0), (x, y, 0), f"units = {dice.randint(4, 24)}")
    return world


def towers(dice: random.Random, scale: int) -> World:
    """Towers of 8 to 12 storeys that share their depots."""
    world = plain(200, scale)
    for _ in range(3 * scale):
        add_tower(world, dice, dice.randint(8, 12))
    for _ in range(8 * scale):
        add_depot(world, *claim_anywhere(world, dice, *DEPOT))
    return world


def add_tower(world: World, dice: random.Random, storeys: int) -> None:
    """Ready-made floors and two outside stairs. The walls and pillars of every storey are to be built."""
    side, stair = 40, 4
    x, y = claim_anywhere(world, dice, side, side + 2 * stair)
    y += stair
    east, north = x + side - 1, y + side - 1
    world.height = max(world.height, 3 * storeys + 1)
    for z in range(0, 3 * storeys, 3):
        if z:
            world.box('built = "floor"', (x, y, z - 1), (east, north, z - 1))
        world.box('order = "wall"', (x, y, z), (east, north, z + 1), "hollow = true")
        world.box('order = "pillar"', (x + 5, y + 5, z), (east - 4, north - 4, z + 1), "every = [6, 6, 1]")
        for door in y, north:
            world.box('terrain = "empty"', (x + 1 + z, door, z), (x + 1 + z, door, z + 1))
    for z in range(3 * storeys - 3):
        for row in y - stair, north + 1:
            world.box('built = "stair"', (x + 2 + z, row, z), (x + 2 + z, row + stair - 1, z))
