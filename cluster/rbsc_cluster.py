"""Runs `rbsc sweep` or `rbsc fuzz` on a Dask cluster.

Inputs travel with the tasks, so a worker needs `rbsc` and no shared folder. Dask places the shards, and
repeats those of a worker that it loses.
"""

import argparse
import json
import logging
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

import cloudpickle
from distributed import Client, KilledWorker, LocalCluster, as_completed

EXAMPLES = """examples:
  %(prog)s --scheduler tcp://head:8786 sweep town.toml --robots 1..64 -o rows.csv
  %(prog)s --scheduler tcp://head:8786 fuzz --cases 1000000"""

# Shards differ in cost, and a lost worker loses the ones that it is running.
SHARDS_PER_THREAD = 8
FINE, BAD_INPUT, MISSED, INTERRUPTED = 0, 1, 3, 130

Result = TypeVar("Result")
Json = dict[str, Any]
Files = dict[str, bytes]


class ShardError(Exception):
    """`rbsc` could not do a shard."""


@dataclass(frozen=True)
class Cluster:
    """Where shards run, and how."""

    client: Client
    rbsc: Sequence[str]
    """The command that starts `rbsc` on a worker."""
    shards: int | None = None

    def threads(self) -> int:
        self.client.wait_for_workers(1)
        return max(1, sum(self.client.nthreads().values()))

    def spread(
        self, task: Callable[[list[str], bytes], Result], arguments: Sequence[str], data: bytes, shards: int
    ) -> Iterator[Result | None]:
        """Gives the result of each shard as it ends, or None for one that has failed."""
        # Unlike scattered data, the result of a task is made again when its worker is lost.
        shared = self.client.submit(bytes, data)
        command = [*self.rbsc, *arguments, "--json", "--threads=1"]
        futures = as_completed(
            self.client.submit(task, [*command, f"--shard={index}/{shards}"], shared, pure=False)
            for index in range(1, shards + 1)
        )
        reported = set()
        for future in futures:
            try:
                yield future.result()
            except (ShardError, KilledWorker) as error:
                if str(error) not in reported:
                    complain(f"a shard has failed: {error}")
                reported.add(str(error))
                yield None


def call(command: list[str], data: bytes = b"", folder: str | None = None) -> bytes:
    """Runs `rbsc` on a worker. A failed run or a finding is a result, so only a silent exit is an error."""
    try:
        done = subprocess.run(command, input=data, cwd=folder, capture_output=True, check=False)
    except OSError as error:
        raise ShardError(f"cannot start {command[0]} on a worker: {error}; see --worker-rbsc") from None
    if done.returncode == FINE or (done.returncode in (BAD_INPUT, MISSED) and done.stdout):
        return done.stdout
    message = done.stderr.decode(errors="replace").strip().removeprefix("error: ")
    raise ShardError(message or f"rbsc has ended with status {done.returncode}")


def sweep(cluster: Cluster, rbsc: str, arguments: Sequence[str]) -> int:
    """Does what `rbsc sweep` does. The local `rbsc` packs the inputs, and checks and writes the rows."""
    pack = subprocess.run([rbsc, "sweep", "--pack", *arguments], stdout=subprocess.PIPE, check=False)
    if pack.returncode != FINE:
        return pack.returncode
    runs = len(json.loads(pack.stdout)["runs"])
    shards = min(runs, cluster.shards or cluster.threads() * SHARDS_PER_THREAD)
    merge = subprocess.Popen([rbsc, "sweep", "--merge", *arguments], stdin=subprocess.PIPE)
    # If it stops reading, it says why.
    with suppress(BrokenPipeError), merge:
        assert merge.stdin is not None
        for rows in cluster.spread(call, ["sweep", "--unpack"], pack.stdout, shards):
            merge.stdin.write(rows or b"")
            merge.stdin.flush()
    return merge.returncode


def fuzz_shard(command: list[str], script: bytes) -> tuple[Json, list[Files]]:
    """Gives the shard's summary, and the files of each finding."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "script.bas").write_bytes(script)
        summary = json.loads(call(command, folder=folder))
        return summary, [take_files(folder, finding) for finding in summary["findings"]]


def take_files(folder: str, finding: Json) -> Files:
    """Reads a finding's files, if rbsc could write them. Of its folder, only the name stays in it."""
    if finding["folder"] is None:
        return {}
    found = Path(folder, finding["folder"])
    finding["folder"] = found.name
    return {file.name: file.read_bytes() for file in found.iterdir()}


def fuzz(cluster: Cluster, options: argparse.Namespace) -> tuple[Json, int]:
    """Gives the summary of `rbsc fuzz --json` for the whole campaign, and the exit status."""
    names = ("seed", "cases", "seconds", "only", "timeout", "encoding")
    given = {name: getattr(options, name) for name in names}
    arguments = ["fuzz", *(f"--{name}={value}" for name, value in given.items() if value is not None)]
    script = b""
    if options.script:
        arguments.append("script.bas")
        script = options.script.read_bytes()
    # Each shard takes the whole of --seconds, so then they all have to run at once.
    shards = cluster.shards or cluster.threads() * (SHARDS_PER_THREAD if options.seconds is None else 1)

    total: Json = {}
    status = FINE
    for result in cluster.spread(fuzz_shard, arguments, script, shards):
        if result is None:
            status = BAD_INPUT
            continue
        summary, findings = result
        for finding, files in zip(summary["findings"], findings, strict=True):
            if finding["folder"] is None:
                complain("a worker could not write the files of a finding")
            else:
                finding["folder"] = str(write_new_folder(options.output, Path(finding["folder"]).name, files))
        total = merged(total, summary)
    total.get("findings", []).sort(key=lambda finding: (finding["seed"] is None, finding["seed"] or 0))
    return total, MISSED if total.get("findings") else status


def merged(total: Json, part: Json) -> Json:
    """Adds up counts, and joins lists."""
    result = total | part
    for key in total.keys() & part.keys():
        if isinstance(part[key], dict):
            result[key] = merged(total[key], part[key])
        elif isinstance(part[key], bool):
            result[key] = total[key] or part[key]
        else:
            result[key] = total[key] + part[key]
    return result


def write_new_folder(parent: Path, name: str, files: Files) -> Path:
    folders = (parent / (name if number == 1 else f"{name}-{number}") for number in count(1))
    folder = next(folder for folder in folders if not folder.exists())
    folder.mkdir(parents=True)
    for file, content in files.items():
        (folder / Path(file).name).write_bytes(content)
    return folder


def local_cluster(workers: int | None = None) -> LocalCluster:
    """Workers on this machine, which no other machine can reach."""
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        silence_logs=logging.CRITICAL,
    )


def complain(message: str) -> None:
    text = "".join(letter if letter.isprintable() or letter == "\n" else "\ufffd" for letter in message)
    print(f"error: {text}", file=sys.stderr)


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("it must be at least 1")
    return int(text)


def driver_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=EXAMPLES, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    place = parser.add_mutually_exclusive_group()
    place.add_argument("--scheduler", metavar="ADDRESS", help="[default: a new cluster on this machine]")
    place.add_argument("--scheduler-file", metavar="FILE", help="the file that a scheduler has written")
    parser.add_argument("--shards", type=positive, metavar="N", help="[default: 8 for each worker thread]")
    parser.add_argument("--rbsc", default="rbsc", metavar="PATH", help="rbsc on this machine")
    parser.add_argument("--worker-rbsc", metavar="PATH", help="rbsc on the workers [default: as --rbsc]")
    parser.add_argument("command", choices=["sweep", "fuzz"])
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="as for rbsc")
    return parser


def fuzz_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "rbsc_cluster.py fuzz", description="The options are those of rbsc fuzz."
    )
    parser.add_argument("script", nargs="?", type=Path)
    parser.add_argument("--seed", type=int, metavar="N")
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--cases", type=int, metavar="N")
    length.add_argument("--seconds", type=int, metavar="N")
    parser.add_argument("--only", choices=["random", "small"])
    parser.add_argument("--timeout", type=positive, metavar="SECONDS")
    parser.add_argument("--encoding", metavar="NAME")
    parser.add_argument("--output", "-o", type=Path, default=Path("fuzz-findings"), metavar="FOLDER")
    parser.add_argument("--json", action="store_true", help="the summary is always JSON")
    return parser


def main() -> int:
    options = driver_parser().parse_args()
    fuzzing = fuzz_parser().parse_args(options.arguments) if options.command == "fuzz" else None
    if {"-h", "--help"} & set(options.arguments):
        return subprocess.call([options.rbsc, "sweep", "--help"])
    # A shard may run in another folder, so a path must not be relative. A bare name is looked up in PATH.
    same = options.rbsc if Path(options.rbsc).name == options.rbsc else str(Path(options.rbsc).absolute())
    with ExitStack() as stack:
        is_local = not (options.scheduler or options.scheduler_file)
        address = stack.enter_context(local_cluster()) if is_local else options.scheduler
        client = stack.enter_context(Client(address, scheduler_file=options.scheduler_file))
        cluster = Cluster(client, [options.worker_rbsc or same], options.shards)
        if fuzzing is None:
            return sweep(cluster, options.rbsc, options.arguments)
        summary, status = fuzz(cluster, fuzzing)
    print(json.dumps(summary))
    return status


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except OSError as error:
        complain(str(error))
        sys.exit(BAD_INPUT)
else:
    # Workers do not have this file. The code of a script is sent to them anyway, but not that of a module.
    cloudpickle.register_pickle_by_value(sys.modules[__name__])
