#!/usr/bin/env python3
"""Builds rbsc and repeats the figures of docs/performance.md. Needs gcc, luajit and a Unix system.

Whole processes are timed in alternation, and each one's zero-tick run is subtracted.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

BENCHES = Path(__file__).resolve().parent
ROOT = BENCHES.parent
WORKLOADS = BENCHES / "workloads"
RBSC = ROOT / "target" / "release" / "rbsc"
ONE_THREAD = ["--threads", "1"]

Command = list[str | Path]


@dataclass(frozen=True)
class Usage:
    seconds: float
    megabytes: float


def measure(commands: list[Command], runs: int) -> list[Usage]:
    """The median wall time and peak memory of each command."""
    samples = [[run_once(command) for command in commands] for _ in range(runs)]
    return [
        Usage(statistics.median(it.seconds for it in own), statistics.median(it.megabytes for it in own))
        for own in zip(*samples, strict=True)
    ]


def run_once(command: Command) -> Usage:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Usage(time.perf_counter() - start, usage.ru_maxrss / 1024)


def tick_times(commands: list[Command], ticks: int, runs: int) -> list[float]:
    """The seconds that each command takes for its ticks alone."""
    variants = [[*command, "--quiet", "--ticks", str(count)] for command in commands for count in (0, ticks)]
    usages = measure(variants, runs)
    return [total.seconds - load.seconds for load, total in zip(usages[::2], usages[1::2], strict=True)]


def workloads(*folders: str) -> Iterator[tuple[Path, int]]:
    """Each scenario of some folders, with the ticks that its comment asks for."""
    for path in (path for folder in folders for path in sorted((WORKLOADS / folder).glob("*.toml"))):
        if stated := re.search(r"Run for ([\d,]+) ticks", path.read_text(encoding="utf-8")):
            yield path, int(stated[1].replace(",", ""))


def compare(path: Path, ticks: int, sides: dict[str, Command], runs: int) -> None:
    first, second = tick_times(list(sides.values()), ticks, runs)
    times = "".join(f"{name:>12} {it * 1e3:8.1f} ms" for name, it in zip(sides, (first, second), strict=True))
    print(f"{path.stem:<16}{times}   ratio {first / second:6.2f}", flush=True)


def peers(runs: int, _folder: Path) -> None:
    """The eight workloads beside hand-written C and LuaJIT."""
    script = BENCHES / "peers" / "compare.py"
    subprocess.run([sys.executable, script, "--rbsc", RBSC, "--runs", str(runs)], check=True)


def engines(runs: int, _folder: Path) -> None:
    """Other scripts and worlds, on the reference engine and the default one."""
    for path, ticks in workloads("scripts", "worlds"):
        command: Command = [RBSC, path, *ONE_THREAD]
        compare(path, ticks, {"interp": [*command, "--engine", "interp"], "jit": command}, runs)


def threads(runs: int, _folder: Path) -> None:
    """One thread, and the default of all cores."""
    for path, ticks in workloads("r-basic", "scripts", "worlds"):
        compare(path, ticks, {"one thread": [RBSC, path, *ONE_THREAD], "default": [RBSC, path]}, runs)


def built(runs: int, folder: Path) -> None:
    """Standalone executables beside the JIT."""
    program = folder / "program"
    [build] = measure([[RBSC, "build", ROOT / "examples" / "house.bas", "-o", program]], runs)
    print(f"building the house takes {build.seconds * 1e3:.0f} ms, for {program.stat().st_size / 1e6:.2f} MB")
    for path, ticks in workloads("r-basic"):
        run_once([RBSC, "build", path, "-o", program])
        compare(path, ticks, {"built": [program, *ONE_THREAD], "jit": [RBSC, path, *ONE_THREAD]}, runs)


def retiled(name: str, tile: tuple[int, int], folder: Path, robots: bool = True) -> Command:
    """The command that runs a workload with another number of tiles."""
    original = WORKLOADS / "r-basic" / f"{name}.toml"
    text = re.sub(r"(?m)^tile = .*", f"tile = {list(tile)}", original.read_text(encoding="utf-8"))
    text = text.replace('script = "', f'script = "{original.parent}/')
    if not robots:
        text = re.sub(r"(\[\[robots]]\nat = .*\n)to = .*\nevery = .*\n", r"\1", text)
    path = folder / f"{name}-{tile[0]}x{tile[1]}-{robots}.toml"
    path.write_text(text, encoding="utf-8")
    return [RBSC, path, *ONE_THREAD]


def scale(runs: int, folder: Path) -> None:
    """Time and memory as swarms grow."""
    for side, ticks in [(13, 10_000), (125, 1_000)]:
        [seconds] = tick_times([retiled("wander", (side, side), folder)], ticks, runs)
        robots = 64 * side * side
        print(f"{robots:,} wanderers: {seconds * 1e9 / (robots * ticks):.1f} ns a robot-tick")
    crowds = [retiled("wander", (125, 125), folder, robots) for robots in (True, False)]
    full, sparse = measure([[*command, "--quiet", "--ticks", "20"] for command in crowds], 1)
    print(
        f"beyond the grid: {(full.megabytes - sparse.megabytes) * 2**20 / (63 * 125 * 125):.0f} bytes a robot"
    )

    cities = [retiled("city", tile, folder) for tile in [(32, 32), (80, 128)]]
    small, large = measure([[*command, "--quiet", "--ticks", "600"] for command in cities], runs)
    times, memory = large.seconds / small.seconds, large.megabytes / small.megabytes
    print(f"city at 10 times the size: {times:.1f} times the time, {memory:.1f} times the memory")

    script = folder / "sleepy.bas"
    script.write_text("if robot_id > 0 then end\n*awake\nwait\ngoto *awake\n", encoding="utf-8")
    _, world, *_ = retiled("wander", (125, 125), folder)
    [seconds] = tick_times([[RBSC, script, "--world", world]], 10_000_000, runs)
    print(f"one robot awake among a million asleep: {seconds * 100:.0f} ns a tick")


def latency(runs: int, folder: Path) -> None:
    """Starting, and compiling the programs that are hardest to compile."""
    small = folder / "small.bas"
    small.write_text('print "hello"\nend\n', encoding="utf-8")
    rbsc, luajit = measure([[RBSC, small], ["luajit", "-e", ""]], 10 * runs)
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
            [RBSC, small, "-q", "--ticks", "0", "--engine", it] for it in ("jit", "interp")
        ]
        native, plain = measure(loads, 3 * runs)
        print(f"native code for {name}: {(native.seconds - plain.seconds) * 1e3:.1f} ms")


def main() -> None:
    every: list[Callable[[int, Path], None]] = [peers, engines, threads, built, scale, latency]
    sections = {section.__name__: section for section in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"of {', '.join(sections)} (default: all)")
    parser.add_argument("--runs", type=int, default=3, help="timed runs of each command (default: 3)")
    args = parser.parse_args()
    if unknown := set(args.sections) - set(sections):
        parser.error(f"no section is called {', '.join(sorted(unknown))}")
    if args.runs < 1:
        parser.error("--runs must be at least 1")
    subprocess.run(["cargo", "build", "--release"], cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as folder:
        for name in args.sections or sections:
            print(f"\n{name}: {sections[name].__doc__}", flush=True)
            sections[name](args.runs, Path(folder))


if __name__ == "__main__":
    main()
