"""Times `rbsc lsp` from an edit to its diagnostics, on scripts at the length limit.

Usage: python3 benches/lsp_latency.py target/release/rbsc
"""

import json
import statistics
import subprocess
import sys
import time
from typing import IO

LIMIT = 65_535
EDITS = 50
DOCUMENT = {"uri": "file:///robot.bas", "version": 1}


def subroutine(number: int) -> str:
    return (
        f"*job{number}  ; {'前が空いているか調べます' * 5}\n"
        f"if check(FRONT) == EMPTY && n < 3 then gosub *job{number * 7 % 200}\n"
        f"n = n + 1  ; {'count the steps ' * 6}\n"
        'print "歩数=" + n\n'
        "return\n"
    )


SCRIPTS = {
    "valid, 3,800 ops with comments": "".join(map(subroutine, range(200))),
    "code only, far over the op limit": "a=a+1\n" * (LIMIT // 6),
    "a misspelt command on every line": "pritn\n" * (LIMIT // 6),
    "a stray character on every line": "?\n" * (LIMIT // 2),
}


def round_trip(requests: IO[bytes], replies: IO[bytes], message: dict[str, object]) -> float:
    """Sends a message, and gives the milliseconds until the whole reply is back."""
    body = json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False).encode()
    start = time.perf_counter()
    requests.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
    requests.flush()
    length = int(replies.readline().split(b":")[1])
    replies.readline()
    replies.read(length)
    return (time.perf_counter() - start) * 1000


def main() -> None:
    with subprocess.Popen([sys.argv[1], "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        pipes = server.stdin, server.stdout
        round_trip(*pipes, {"id": 1, "method": "initialize", "params": {"capabilities": {}}})
        opened = {"textDocument": {**DOCUMENT, "languageId": "rbasic", "text": ""}}
        round_trip(*pipes, {"method": "textDocument/didOpen", "params": opened})
        for name, script in SCRIPTS.items():
            text = script + ";" * (LIMIT - len(script.encode("cp932")))
            change = {"textDocument": DOCUMENT, "contentChanges": [{"text": text}]}
            times = [
                round_trip(*pipes, {"method": "textDocument/didChange", "params": change})
                for _ in range(EDITS)
            ]
            print(f"{name:36} median {statistics.median(times):5.1f} ms, slowest {max(times):5.1f} ms")
        round_trip(*pipes, {"id": 2, "method": "shutdown"})


if __name__ == "__main__":
    main()
