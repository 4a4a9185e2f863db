#!/usr/bin/env python3
"""wander.bas as a Mesa model, on a flat scenario whose cells are all pillars. The options are rbsc's."""

import argparse
import json
import tomllib
from pathlib import Path

from mesa import Agent, Model
from mesa.space import SingleGrid

from compare import Table, placed, world_size

# Clockwise from north.
HEADINGS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


class Pillar(Agent):
    """Only stands in the way."""


class Robot(Agent):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.heading = 0
        self.walked = 0
        self.ahead: tuple[int, int] | None = None

    def step(self) -> None:
        """Thinks, on the grid as the tick found it. No robot senses a heading, so turning need not wait."""
        grid = self.model.grid
        (x, y), (dx, dy) = self.pos, HEADINGS[self.heading]
        ahead = x + dx, y + dy
        if not grid.out_of_bounds(ahead) and grid.is_cell_empty(ahead):
            self.ahead = ahead
            self.walked += 1
        else:
            self.ahead = None
            turn = 1 if (x + y + self.walked) % 2 == 0 else -1
            self.heading = (self.heading + turn) % 4

    def advance(self) -> None:
        """Acts, unless an earlier robot has taken the cell."""
        if self.ahead and self.model.grid.is_cell_empty(self.ahead):
            self.model.grid.move_agent(self, self.ahead)


class Wander(Model):
    def __init__(self, scenario: Table) -> None:
        super().__init__()
        width, depth, _ = world_size(scenario)
        # The quicker of Mesa's grids: those of `mesa.discrete_space` take 1.7 times as long.
        self.grid = SingleGrid(width, depth, torus=False)
        for at, _entry in placed(scenario, "cells"):
            self.grid.place_agent(Pillar(self), at[:2])
        for at, _entry in placed(scenario, "robots"):
            self.grid.place_agent(Robot(self), at[:2])
        # Mesa keeps agents in the order of their making, which is that of `robot_id`.
        self.robots = self.agents_by_type[Robot]

    def step(self) -> None:
        self.robots.do("step")
        self.robots.do("advance")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", type=Path)
    parser.add_argument("--ticks", type=int, required=True)
    output = parser.add_mutually_exclusive_group(required=True)
    output.add_argument("--json", action="store_true", help="print where the robots end")
    output.add_argument("--quiet", action="store_true", help="print nothing")
    args = parser.parse_args()
    model = Wander(tomllib.loads(args.scenario.read_text(encoding="utf-8")))
    for _ in range(args.ticks):
        model.step()
    if args.json:
        print(json.dumps({"robots": [{"pos": [*robot.pos, 0]} for robot in model.robots]}))


if __name__ == "__main__":
    main()
