"""Runs a command as a process of its own, and measures its time and memory."""

import os
import shlex
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

Command = Sequence[str | Path]

NOWHERE = Path(os.devnull)
MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Usage:
    """Seconds of wall and CPU time, and peak resident bytes."""

    wall: float
    cpu: float
    peak: int


def run(command: Command, output: Path = NOWHERE) -> Usage:
    """Ends the benchmark unless the command succeeds: a partial run proves nothing."""
    words = [str(word) for word in command]
    with output.open("wb") as stdout, tempfile.TemporaryFile() as stderr:
        streams = [
            (os.POSIX_SPAWN_DUP2, stdout.fileno(), 1),
            (os.POSIX_SPAWN_DUP2, stderr.fileno(), 2),
        ]
        start = time.perf_counter()
        child = os.posix_spawnp(words[0], words, os.environ, file_actions=streams)
        _, status, usage = os.wait4(child, 0)
        wall = time.perf_counter() - start
        if code := os.waitstatus_to_exitcode(status):
            stderr.seek(0)
            said = stderr.read().decode(errors="replace")
            raise SystemExit(f"{said}`{shlex.join(words)}` ended with status {code}")
    return Usage(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * MAXRSS_BYTES)


def peak_floor() -> int:
    """The highest peak that may be this process's and not a child's.

    Linux starts a child's peak at its parent's. A larger figure is the child's alone,
    so this process never holds a corpus or a batch, and a smaller one is only a bound.
    """
    # The kernel's count of resident pages lags by a few for each core.
    slack = 1 << 20
    return run(["true"]).peak + slack


@dataclass
class Task:
    """A command, the number of sentences or events that it handles, and its runs."""

    name: str
    command: Command
    items: int
    output: Path = NOWHERE
    runs: list[Usage] = field(default_factory=list)

    def measure(self) -> None:
        self.runs.append(run(self.command, self.output))

    @property
    def wall(self) -> float:
        return median(usage.wall for usage in self.runs)

    @property
    def cpu(self) -> float:
        return median(usage.cpu for usage in self.runs)

    @property
    def peak(self) -> float:
        return median(usage.peak for usage in self.runs)

    @property
    def rate(self) -> float:
        """Items in a second of wall time."""
        return self.items / self.wall
