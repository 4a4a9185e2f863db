#!/usr/bin/env python3
"""Times the XS workloads under rbsc and under Guile's interpreter, and checks what both write.

The two take turns, and each keeps its best wall-clock time, start-up included. The exit status is 1 if an
output is wrong, or if rbsc is less than 6 times as fast on a workload.
"""

import argparse
import shutil
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
TARGET = 6.0


def seconds(command: list[str], workload: Path) -> float:
    start = time.perf_counter()
    result = subprocess.run([*command, str(workload)], capture_output=True, check=False)
    elapsed = time.perf_counter() - start
    if result.returncode != 0 or result.stdout.split() != workload.with_suffix(".out").read_bytes().split():
        sys.exit(f"{command[0]} went wrong on {workload.name}: {result.stdout + result.stderr!r}")
    return elapsed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rbsc", default=str(HERE.parent / "target" / "release" / "rbsc"))
    parser.add_argument("--guile", default=shutil.which("guile-3.0") or "guile")
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    if args.runs < 1:
        parser.error("--runs must be 1 or more")
    if not shutil.which(args.rbsc):
        parser.error(f"cannot find {args.rbsc}: run `cargo build --release`, or pass --rbsc")
    if not shutil.which(args.guile):
        parser.error(f"cannot find {args.guile}: install Guile 3.0, or pass --guile")

    commands = [[args.rbsc, "xs"], [args.guile, "--no-auto-compile", "-s"]]
    print(f"{'workload':14}{'rbsc':>10}{'Guile':>10}{'ratio':>8}")
    ratios = []
    for workload in sorted((HERE / "workloads" / "xs").glob("*.lsp")):
        runs = [[seconds(command, workload) for command in commands] for _ in range(args.runs)]
        rbsc, guile = (min(times) for times in zip(*runs, strict=True))
        ratios.append(guile / rbsc)
        print(f"{workload.stem:14}{rbsc * 1000:7.0f} ms{guile * 1000:7.0f} ms{ratios[-1]:8.1f}", flush=True)
    return 0 if min(ratios) >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
