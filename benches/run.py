#!/usr/bin/env python3
"""Builds rbsc and repeats the figures of docs/performance.md. Needs gcc, luajit and a Unix system.

Whole processes are timed in alternation, and each one's zero-tick run is subtracted.
"""

import argparse
import importlib.metadata
import importlib.util
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from irregular import workloads as generated
from irregular.ground import MapError
from states import digest, positions
from timing import Command, Usage, apart, measure, run_once, tick_times, tick_usages

BENCHES = Path(__file__).resolve().parent
ROOT = BENCHES.parent
WORKLOADS = BENCHES / "workloads"
ONE_THREAD = ["--threads", "1"]

# The irregular workloads that `scale` runs unless told otherwise.
SCALED = ["warehouse-goals", "town-nearest", "tower-nearest", "city-roles"]

MESA_MISSING = """Skipped: Mesa is not installed. To run this section:
    python3 -m venv ../mesa-venv
    ../mesa-venv/bin/pip install 'mesa[network]>=3.3,<4'
    ../mesa-venv/bin/python benches/run.py mesa"""


@dataclass(frozen=True)
class Options:
    rbsc: Path
    runs: int
    # Where scenarios are written.
    folder: Path
    old: Path | None
    maps: list[Path]
    only: list[str]


def workloads(*folders: str) -> Iterator[tuple[Path, int]]:
    """Each scenario of some folders, with the ticks that its comment asks for."""
    for path in (path for folder in folders for path in sorted((WORKLOADS / folder).glob("*.toml"))):
        if stated := re.search(r"Run for ([\d,]+) ticks", path.read_text(encoding="utf-8")):
            yield path, int(stated[1].replace(",", ""))


def compare(path: Path, ticks: int, sides: dict[str, Command], runs: int) -> None:
    first, second = tick_times(list(sides.values()), ticks, runs)
    times = "".join(f"{name:>12} {it * 1e3:8.1f} ms" for name, it in zip(sides, (first, second), strict=True))
    print(f"{path.stem:<16}{times}   ratio {first / second:6.2f}", flush=True)


def peers(options: Options) -> None:
    """The eight workloads beside hand-written C and LuaJIT."""
    script = BENCHES / "peers" / "compare.py"
    subprocess.run([sys.executable, script, "--rbsc", options.rbsc, "--runs", str(options.runs)], check=True)


def engines(options: Options) -> None:
    """Other scripts and worlds, on the reference engine and the default one."""
    for path, ticks in workloads("scripts", "worlds"):
        command: Command = [options.rbsc, path, *ONE_THREAD]
        compare(path, ticks, {"interp": [*command, "--engine", "interp"], "jit": command}, options.runs)


def threads(options: Options) -> None:
    """One thread, and the default of all cores."""
    for path, ticks in workloads("r-basic", "scripts", "worlds"):
        command: Command = [options.rbsc, path]
        compare(path, ticks, {"one thread": [*command, *ONE_THREAD], "default": command}, options.runs)


def irregular(options: Options) -> None:
    """Generated worlds with robots in no spatial order, in ns a robot-tick."""
    scenarios = [apart(generated.write_map, path, options.folder) for path in options.maps]
    names = options.only or ([] if options.maps else generated.WORKLOADS)
    scenarios += [apart(generated.write, name, options.folder) for name in names]
    width = max(len(scenario.path.stem) for scenario in scenarios)

    def print_row(name: str, columns: list[str]) -> None:
        print(f"{name:<{width}}", *(f"{column:>10}" for column in columns), flush=True)

    titles = ["robots", "ticks", "one thread", "all cores", "gain"]
    print_row("workload", titles + (["old", "old/new"] if options.old else []))
    for scenario in scenarios:
        path, robots, ticks = scenario.path, scenario.robots, scenario.ticks
        commands: list[Command] = [[options.rbsc, path, *ONE_THREAD], [options.rbsc, path]]
        if options.old:
            commands.append([options.old, path, *ONE_THREAD])
        if len({apart(digest, command, ticks) for command in commands}) > 1:
            sys.exit(f"{path.stem}: the final states differ")
        one, every, *old = (it * 1e9 / (robots * ticks) for it in tick_times(commands, ticks, options.runs))
        columns = [f"{robots:,}", f"{ticks:,}", f"{one:,.0f}", f"{every:,.0f}", f"{one / every:.2f}"]
        print_row(path.stem, columns + ([f"{old[0]:,.0f}", f"{old[0] / one:.2f}"] if old else []))


def built(options: Options) -> None:
    """Standalone executables beside the JIT."""
    program = options.folder / "program"
    [build] = measure([[options.rbsc, "build", ROOT / "examples" / "house.bas", "-o", program]], options.runs)
    print(f"building the house takes {build.seconds * 1e3:.0f} ms, for {program.stat().st_size / 1e6:.2f} MB")
    for path, ticks in workloads("r-basic"):
        run_once([options.rbsc, "build", path, "-o", program])
        jit: Command = [options.rbsc, path, *ONE_THREAD]
        compare(path, ticks, {"built": [program, *ONE_THREAD], "jit": jit}, options.runs)


def retiled(name: str, tile: tuple[int, int], options: Options, robots: bool = True) -> Command:
    """The command that runs a workload with another number of tiles."""
    original = WORKLOADS / "r-basic" / f"{name}.toml"
    text = re.sub(r"(?m)^tile = .*", f"tile = {list(tile)}", original.read_text(encoding="utf-8"))
    text = text.replace('script = "', f'script = "{original.parent}/')
    if not robots:
        text = re.sub(r"(\[\[robots]]\nat = .*\n)to = .*\nevery = .*\n", r"\1", text)
    path = options.folder / f"{name}-{tile[0]}x{tile[1]}-{robots}.toml"
    path.write_text(text, encoding="utf-8")
    return [options.rbsc, path, *ONE_THREAD]


def print_growth(name: str, usages: list[Usage]) -> None:
    small, large = usages
    times, memory = large.seconds / small.seconds, large.megabytes / small.megabytes
    print(
        f"{name} at 10 times the size: {times:.1f} times the time, {memory:.1f} times the memory", flush=True
    )


def scale(options: Options) -> None:
    """Time and memory as swarms grow."""
    for side, ticks in [(13, 10_000), (125, 1_000)]:
        [seconds] = tick_times([retiled("wander", (side, side), options)], ticks, options.runs)
        robots = 64 * side * side
        print(f"{robots:,} wanderers: {seconds * 1e9 / (robots * ticks):.1f} ns a robot-tick")
    crowds = [retiled("wander", (125, 125), options, robots) for robots in (True, False)]
    full, sparse = measure([[*command, "--quiet", "--ticks", "20"] for command in crowds], 1)
    print(
        f"beyond the grid: {(full.megabytes - sparse.megabytes) * 2**20 / (63 * 125 * 125):.0f} bytes a robot"
    )

    cities = [retiled("city", tile, options) for tile in [(32, 32), (80, 128)]]
    print_growth("city", measure([[*it, "--quiet", "--ticks", "600"] for it in cities], options.runs))
    for name in options.only or SCALED:
        sizes = [apart(generated.write, name, options.folder, size) for size in (1, 10)]
        jobs: list[tuple[Command, int]] = [([options.rbsc, it.path, *ONE_THREAD], it.ticks) for it in sizes]
        print_growth(name, tick_usages(jobs, options.runs))

    script = options.folder / "sleepy.bas"
    script.write_text("if robot_id > 0 then end\n*awake\nwait\ngoto *awake\n", encoding="utf-8")
    _, world, *_ = retiled("wander", (125, 125), options)
    [seconds] = tick_times([[options.rbsc, script, "--world", world]], 10_000_000, options.runs)
    print(f"one robot awake among a million asleep: {seconds * 100:.0f} ns a tick")


def mesa(options: Options) -> None:
    """Wander beside the same model in Mesa, if that is installed."""
    if importlib.util.find_spec("mesa") is None:
        print(MESA_MISSING)
        return
    # rbsc needs more ticks than Mesa to take a time that can be measured.
    side, mesa_ticks, rbsc_ticks = 5, 1_000, 50_000
    rbsc = retiled("wander", (side, side), options)
    peer: Command = [sys.executable, BENCHES / "peers" / "wander_mesa.py", rbsc[1]]
    ends = apart(positions, rbsc, mesa_ticks)
    if apart(positions, peer, mesa_ticks) != ends:
        sys.exit("wander: the robots end in other places in Mesa than in rbsc")
    usages = tick_usages([(peer, mesa_ticks), (rbsc, rbsc_ticks)], options.runs)
    slow = usages[0].seconds * 1e9 / (len(ends) * mesa_ticks)
    fast = usages[1].seconds * 1e9 / (len(ends) * rbsc_ticks)
    print(f"{len(ends):,} robots, in the same places after {mesa_ticks:,} ticks")
    print(f"Mesa {importlib.metadata.version('mesa')}: {slow:,.0f} ns a robot-tick over {mesa_ticks:,} ticks")
    print(f"rbsc: {fast:.1f} ns over {rbsc_ticks:,} ticks on one thread, {slow / fast:,.0f} times as fast")


def latency(options: Options) -> None:
    """Starting, and compiling the programs that are hardest to compile."""
    small = options.folder / "small.bas"
    small.write_text('print "hello"\nend\n', encoding="utf-8")
    rbsc, luajit = measure([[options.rbsc, small], ["luajit", "-e", ""]], 10 * options.runs)
    print(f"rbsc small.bas: {rbsc.seconds * 1e3:.1f} ms; luajit -e '': {luajit.seconds * 1e3:.1f} ms")
    programs = {
        "builder": (WORKLOADS / "r-basic" / "builder.bas").read_text(encoding="utf-8"),
        "tangled": (WORKLOADS / "scripts" / "tangled.bas").read_text(encoding="utf-8"),
        "4,070 calls": "*s\nif a then return\na = a + b + c + d + e + f\nstep\n" + "gosub s\n" * 4070,
        "3,960 sensors": f"a = {'check(' * 120}a{')' * 120}\n" * 33,
        "750 subroutines": "".join(
            f"*s{i}\nif a then gosub s{i * 7 % 250}\nif b then gosub s{i * 31 % 250}\n"
            f"if c then gosub s{i * 57 % 250}\na = d\nif a then return\ngo\n"
            for i in range(250)
        ),
    }
    for name, source in programs.items():
        small.write_text(source, encoding="utf-8")
        loads: list[Command] = [
            [options.rbsc, small, "-q", "--ticks", "0", "--engine", it] for it in ("jit", "interp")
        ]
        native, plain = measure(loads, 3 * options.runs)
        print(f"native code for {name}: {(native.seconds - plain.seconds) * 1e3:.1f} ms")


def main() -> None:
    every: list[Callable[[Options], None]] = [peers, mesa, engines, threads, irregular, built, scale, latency]
    sections = {section.__name__: section for section in every}
    args = parse_args(list(sections))
    if not args.rbsc:
        subprocess.run(["cargo", "build", "--release"], cwd=ROOT, check=True)
    rbsc = args.rbsc or ROOT / "target" / "release" / "rbsc"
    with tempfile.TemporaryDirectory() as scratch:
        options = Options(rbsc, args.runs, args.keep or Path(scratch), args.old, args.map, args.only)
        try:
            options.folder.mkdir(parents=True, exist_ok=True)
            for name in args.sections or sections:
                print(f"\n{name}: {sections[name].__doc__}", flush=True)
                sections[name](options)
        except (OSError, MapError, subprocess.CalledProcessError) as error:
            sys.exit(f"run.py: {error}")


def parse_args(sections: list[str]) -> argparse.Namespace:
    def file(text: str) -> Path:
        if not Path(text).is_file():
            raise argparse.ArgumentTypeError(f"there is no file {text}")
        return Path(text).absolute()

    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("sections", nargs="*", help=f"of {', '.join(sections)} (default: all)")
    add("--runs", type=int, default=3, help="timed runs of each command (default: 3)")
    add("--rbsc", type=file, metavar="PATH", help="time this rbsc, and build none")
    add("--old", type=file, metavar="PATH", help="in `irregular`, also check and time this older rbsc")
    add("--keep", type=Path, metavar="FOLDER", help="write the generated scenarios to this folder")
    add(
        "--map",
        type=file,
        action="append",
        default=[],
        metavar="PATH",
        help="in `irregular`, run on this MovingAI .map instead; can be repeated",
    )
    add(
        "--only",
        choices=generated.WORKLOADS,
        action="append",
        default=[],
        metavar="NAME",
        help="the irregular workload for `irregular` and `scale`, of %(choices)s; can be repeated",
    )
    args = parser.parse_intermixed_args()
    if unknown := set(args.sections) - set(sections):
        parser.error(f"no section is called {', '.join(sorted(unknown))}")
    if args.runs < 1:
        parser.error("--runs must be at least 1")
    return args


if __name__ == "__main__":
    main()
