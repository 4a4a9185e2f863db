"""A world under construction, and its text as a scenario."""

import itertools
import random
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

Column = tuple[int, int]
Corner = tuple[int, int, int]

LEGEND = '[legend]\n"#" = { built = "wall" }\ng = { terrain = "ground" }\n'
# A robot's `mem` has 64 places.
MOST_SHARED_GOALS = 32


def area(x: int, y: int, width: int, depth: int) -> set[Column]:
    return set(itertools.product(range(x, x + width), range(y, y + depth)))


@dataclass
class World:
    width: int
    depth: int
    height: int = 1
    # Where robots may start and sites may be put.
    free: set[Column] = field(default_factory=set)
    # The height that robots stand at, where it is not 0.
    elevation: dict[Column, int] = field(default_factory=dict)
    depots: list[Column] = field(default_factory=list)
    entries: list[str] = field(default_factory=list)

    def columns(self) -> set[Column]:
        return area(0, 0, self.width, self.depth)

    def free_in_order(self) -> list[Column]:
        """A set's order is not promised, and this is much quicker than sorting it."""
        return [it for it in itertools.product(range(self.width), range(self.depth)) if it in self.free]

    def box(self, content: str, at: Corner, to: Corner, more: str = "") -> None:
        self.entries.append(f"[[cells]]\n{content}\nat = {list(at)}\nto = {list(to)}\n{more}\n")

    def draw(self, symbol: str, columns: set[Column], z: int = 0) -> None:
        rows = (
            "".join(symbol if (x, y) in columns else "." for x in range(self.width)) + "\n"
            for y in reversed(range(self.depth))
        )
        self.entries.append(f'[[cells]]\nat = [0, 0, {z}]\nmap = """\n{"".join(rows)}"""\n')

    def flood(self, sources: Iterable[Column]) -> dict[Column, Column]:
        """Each free column that a walk from some source reaches, with the nearest source."""
        nearest = {source: source for source in sources}
        queue = list(nearest)
        for x, y in queue:
            source, z = nearest[x, y], self.elevation.get((x, y), 0)
            for near in (x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y):
                if near not in nearest and near in self.free and abs(self.elevation.get(near, 0) - z) <= 1:
                    nearest[near] = source
                    queue.append(near)
        return nearest

    def keep_largest_region(self) -> None:
        """Leaves only one region free, so that no robot starts shut in."""
        seen: set[Column] = set()
        largest: set[Column] = set()
        for column in self.free_in_order():
            if column not in seen:
                region = set(self.flood([column]))
                largest = max(largest, region, key=len)
                if 2 * len(largest) > len(self.free):
                    break
                seen |= region
        self.free = largest

    def scenario(self, script: Path, robots: int, dice: random.Random) -> str:
        """Puts robots on random free columns, with those starting values that the script names."""
        names = set(re.findall(r"\w+", re.sub(r";.*", "", script.read_text(encoding="utf-8"))))
        free = self.free_in_order()
        depots = self.flood(self.depots) if "depot_x" in names else {}
        goals = dice.sample(free, min(self.width // 40, MOST_SHARED_GOALS)) if "goals" in names else []
        memory = f"mem = {[n for goal in goals for n in goal]}\n" if goals else ""
        common = {"width": self.width, "depth": self.depth, "height": self.height, "goals": len(goals)}
        parts = [f"size = [{self.width}, {self.depth}, {self.height}]\n", LEGEND, *self.entries]
        for x, y in dice.sample(free, robots):
            depot_x, depot_y = depots.get((x, y), (0, 0))
            values = common | {"state": dice.getrandbits(31), "depot_x": depot_x, "depot_y": depot_y}
            given = ", ".join(f"{name} = {value}" for name, value in values.items() if name in names)
            parts.append(
                f"[[robots]]\nat = [{x}, {y}, {self.elevation.get((x, y), 0)}]\n"
                f'script = "{script.name}"\nvars = {{ {given} }}\n{memory}'
            )
        return "".join(parts)
