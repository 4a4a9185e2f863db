"""Runs the driver on a cluster of this machine. RBSC names the program to use, or else the debug build."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import psutil
import rbsc_cluster
from distributed import Client
from rbsc_cluster import Cluster

ROOT = Path(__file__).resolve().parent.parent
RBSC = str(Path(os.environ.get("RBSC", ROOT / "target/debug/rbsc")).resolve())
CASES = ROOT / "tests/cases"
SCENARIOS = [str(CASES / "sweep/yard.toml"), str(CASES / "r-basic/jobs/six-builders.toml")]
SWEEP = [*SCENARIOS, "--robots=1,2,7", "--set=mem[9]=1..4", "--ticks=60"]
# A busy machine must not pass for a hang.
FUZZ = ["--seed=5", "--cases=8", "--timeout=600"]

# Stands in for rbsc on a worker. The first time that it gets shard 2, it kills that worker in mid-task.
KILLER = """
import os, pathlib, subprocess, sys, psutil
record, *command = sys.argv[1:]
done = subprocess.run(command, stdout=subprocess.PIPE)
if command[-1].startswith("--shard=2/") and not os.path.exists(record):
    pathlib.Path(record).write_text(str(os.getppid()))
    psutil.Process(os.getppid()).kill()
else:
    sys.stdout.buffer.write(done.stdout)
    sys.exit(done.returncode)
"""

# Stands in for an rbsc that has a fault, since the real one finds none.
FINDER = """
import json, pathlib, sys
folder = pathlib.Path("fuzz-findings/small-jumps")
folder.mkdir(parents=True)
(folder / "case.json").write_text(sys.argv[-1])
print(json.dumps({"cases": 1, "findings": [{"seed": None, "folder": str(folder)}], "interrupted": False}))
sys.exit(3)
"""


class ClusterTest(unittest.TestCase):
    client: Client

    @classmethod
    def setUpClass(cls) -> None:
        cls.client = cls.enterClassContext(Client(cls.enterClassContext(rbsc_cluster.local_cluster(2))))

    def setUp(self) -> None:
        # Only `driver` and `alone` start here, so no relative path leads a worker to these files.
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(CASES / "sweep", self.folder, dirs_exist_ok=True)

    def alone(self, *arguments: str) -> bytes:
        return subprocess.run([RBSC, *arguments], cwd=self.folder, capture_output=True, check=False).stdout

    def losing_a_worker(self) -> Cluster:
        record = self.folder / "killed"
        workers = set(self.client.run(os.getpid).values())
        self.addCleanup(self.check_that_one_was_killed, record, workers)
        return Cluster(self.client, [sys.executable, "-c", KILLER, str(record), RBSC], shards=4)

    def check_that_one_was_killed(self, record: Path, workers: set[int]) -> None:
        self.client.wait_for_workers(2)
        self.assertEqual(workers - set(self.client.run(os.getpid).values()), {int(record.read_text())})

    def driver(self, *arguments: str) -> subprocess.CompletedProcess[bytes]:
        options = ["--scheduler", self.client.scheduler.address, "--rbsc", RBSC]
        command = [sys.executable, rbsc_cluster.__file__, *options, *arguments]
        return subprocess.run(command, cwd=self.folder, capture_output=True, check=False)

    def test_only_this_machine_can_connect(self) -> None:
        processes = [psutil.Process(pid) for pid in [os.getpid(), *self.client.run(os.getpid).values()]]
        sockets = [socket for process in processes for socket in process.net_connections()]
        self.assertEqual({it.laddr.ip for it in sockets if it.status == psutil.CONN_LISTEN}, {"127.0.0.1"})

    def test_a_sweep_survives_a_killed_worker(self) -> None:
        rows = self.folder / "rows.csv"
        status = rbsc_cluster.sweep(self.losing_a_worker(), RBSC, [*SWEEP, "--quiet", "-o", str(rows)])
        self.assertEqual(status, 0)
        self.assertEqual(rows.read_bytes(), self.alone("sweep", *SWEEP, "--csv"))
        self.assertEqual(len(rows.read_bytes().splitlines()), 25)

    def test_a_campaign_survives_a_killed_worker(self) -> None:
        summary, status = rbsc_cluster.fuzz(
            self.losing_a_worker(), rbsc_cluster.fuzz_parser().parse_args(FUZZ)
        )
        self.assertEqual((status, summary["cases"]), (0, 8))
        self.assertEqual(summary, json.loads(self.alone("fuzz", *FUZZ, "--json", "--threads=1")))

    def test_a_sweep_resumes_and_keeps_failed_runs(self) -> None:
        (self.folder / "broken.toml").write_text("size = 0")
        sweep = ["sweep", "yard.toml", "broken.toml", "--set=limit=1..3"]
        rows, whole = self.folder / "rows.jsonl", self.alone(*sweep, "--json")
        rows.write_bytes(whole[: whole.index(b"\n") + 50])
        done = self.driver(*sweep, "-o", rows.name)
        self.assertEqual(done.returncode, 1)
        self.assertIn(b"6 runs, 1 done earlier, 3 failed", done.stdout)
        self.assertEqual(rows.read_bytes(), whole)

    def test_a_campaign_takes_the_users_script(self) -> None:
        campaign = ["fuzz", "scripts/counter.bas", *FUZZ, "--json"]
        done = self.driver("--shards=2", *campaign)
        self.assertEqual(done.returncode, 0)
        self.assertEqual(json.loads(done.stdout), json.loads(self.alone(*campaign, "--threads=1")))

    def test_findings_come_back_and_replace_nothing(self) -> None:
        cluster = Cluster(self.client, [sys.executable, "-c", FINDER], shards=2)
        summary, status = rbsc_cluster.fuzz(
            cluster, rbsc_cluster.fuzz_parser().parse_args(["-o", str(self.folder)])
        )
        cases = {Path(finding["folder"], "case.json").read_text() for finding in summary["findings"]}
        self.assertEqual((status, summary["cases"], cases), (3, 2, {"--shard=1/2", "--shard=2/2"}))
        folders = {Path(finding["folder"]) for finding in summary["findings"]}
        self.assertEqual(folders, {self.folder / "small-jumps", self.folder / "small-jumps-2"})

    def test_a_finding_without_files_is_listed(self) -> None:
        findings = [{"seed": 7, "folder": None}]
        finder = f"print({json.dumps({'findings': findings})!r}); exit(1)"
        cluster = Cluster(self.client, [sys.executable, "-c", finder], shards=1)
        summary, status = rbsc_cluster.fuzz(cluster, rbsc_cluster.fuzz_parser().parse_args([]))
        self.assertEqual((status, summary["findings"]), (3, findings))

    def test_a_worker_without_rbsc_is_reported(self) -> None:
        done = self.driver("--worker-rbsc=./absent", "sweep", *SWEEP)
        self.assertEqual(done.returncode, 1)
        self.assertEqual(done.stderr.count(b"cannot start ./absent on a worker"), 1)
        self.assertIn(b"runs still to do: 24", done.stderr)


if __name__ == "__main__":
    unittest.main()
