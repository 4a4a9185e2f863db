"""Times whole processes in alternation, and reads their peak memory."""

import gc
import os
import statistics
import subprocess
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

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


def tick_usages(jobs: list[tuple[Command, int]], runs: int) -> list[Usage]:
    """The seconds that each command takes for its ticks alone, and its peak memory."""
    variants = [[*command, "--quiet", "--ticks", str(n)] for command, ticks in jobs for n in (0, ticks)]
    usages = measure(variants, runs)
    return [
        Usage(total.seconds - load.seconds, total.megabytes)
        for load, total in zip(usages[::2], usages[1::2], strict=True)
    ]


def tick_times(commands: list[Command], ticks: int, runs: int) -> list[float]:
    return [usage.seconds for usage in tick_usages([(command, ticks) for command in commands], runs)]


def apart(function: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
    """Calls a function that needs much memory in another process.

    Linux counts this process's peak memory into that of every command that it starts later.
    """
    # Collecting cycles among millions of tuples would take most of the time.
    with ProcessPoolExecutor(1, initializer=gc.disable) as pool:
        return pool.submit(function, *args, **kwargs).result()
