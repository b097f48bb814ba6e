"""Times mining with and without `--cases`, and queries on a full case base."""

import json
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import median, quantiles

from grow import Files
from measure import Command, Task

QUERIES = 2000
MOST_MILLISECONDS = 10
MOST_SLOWDOWN = 2
MOST_GIGABYTES = 1
# Beyond the noise of a call that takes a few milliseconds.
MOST_START_SLOWDOWN = 1.1


@dataclass(frozen=True)
class Cases:
    """`mine` and `build` without cases, with them, and with them and no KB."""

    binary: str
    model: Path
    mines: list[Task]
    builds: list[Task]
    starts: list[Task]

    @staticmethod
    def of(binary: str, data: Path, work: Path, corpus: Files) -> "Cases":
        kbgen: Command = ["--kb", data / "kbgen" / "triples"]
        kbgen = [*kbgen, "--lexicon", data / "kbgen" / "lexicon.tsv"]
        ways: dict[str, Command] = {
            "KBGen": kbgen,
            "KBGen, `--cases`": [*kbgen, "--cases"],
            "no KB, `--cases`": ["--cases"],
        }
        sentences = corpus.read_summary().sentences

        def tasks(command: str) -> Iterator[Task]:
            for index, (name, options) in enumerate(ways.items()):
                out = work / f"cases-{index}.{command}"
                files: Command = ["--corpus", corpus.gzip, "--out", out]
                line: Command = [binary, command, *options, *files]
                yield Task(f"`{command}`, {name}", line, sentences)

        event = work / "cases-one.jsonl"
        with (data / "kbgen" / "events.jsonl").open(encoding="utf-8") as events:
            event.write_text(events.readline(), encoding="utf-8")

        def start(name: str, index: int, scorer: str) -> Task:
            model = work / f"cases-{index}.build"
            line: Command = [binary, "generate", "--model", model, event]
            return Task(f"`generate`, {name}", [*line, "--scorer", scorer], 1)

        starts = [
            start("`blend`, KBGen", 0, "blend"),
            start("`blend`, KBGen with cases", 1, "blend"),
            start("`cases`, no KB", 2, "cases"),
        ]
        model = work / "cases-2.build"
        return Cases(binary, model, [*tasks("mine")], [*tasks("build")], starts)

    def miners(self) -> list[Task]:
        return self.mines + self.builds

    def calls(self) -> list[Task]:
        return self.starts

    def queries(self) -> Iterator[str]:
        """Each case's attributes with no verb, and one value from the case before."""
        command: Command = [self.binary, "inspect", "--model", self.model, "--cases"]
        with subprocess.Popen(
            [*command, "--format", "json"], stdout=subprocess.PIPE, text=True
        ) as listing:
            other = "cell"
            for line in islice(listing.stdout or [], QUERIES):
                values = json.loads(line)["attributes"]
                last = next(reversed(values))
                values[last], other = other, values[last]
                args = [{"role": role, "entity": own} for role, own in values.items()]
                yield json.dumps({"args": args}) + "\n"

    def latencies(self) -> list[float]:
        """The milliseconds that a co-process takes to give five verbs for each query."""
        command: Command = [self.binary, "generate", "--model", self.model, "-"]
        command = [*command, "--scorer", "cases", "-n", "5", "--format", "jsonl"]
        queries, times = list(self.queries()), []
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
            assert process.stdin and process.stdout
            for query in queries:
                start = time.perf_counter()
                print(query, end="", file=process.stdin, flush=True)
                answer = process.stdout.readline()
                times.append(1000 * (time.perf_counter() - start))
                if not json.loads(answer)["candidates"]:
                    raise SystemExit(f"bench: no candidate for {query}")
        return times

    def targets(self) -> Iterator[tuple[str, str, bool]]:
        """Each target, its measured figure, and whether it is met."""
        command: Command = [self.binary, "inspect", "--model", self.model]
        summary = subprocess.check_output([*command, "--format", "json"])
        kept, times = json.loads(summary)["cases"]["kept"], self.latencies()
        yield (
            f"With {kept:,} cases, the median query takes under {MOST_MILLISECONDS} ms",
            f"{median(times):.1f} ms (99%: {quantiles(times, n=100)[-1]:.1f} ms)",
            median(times) < MOST_MILLISECONDS,
        )
        for plain, *others in (self.mines, self.builds):
            for task in others:
                share = task.wall / plain.wall
                target = f"{task.name} takes at most {MOST_SLOWDOWN}× {plain.name}"
                yield target, f"{share:.2f}×", share <= MOST_SLOWDOWN
        peak = max(task.peak for task in self.miners()) / 1e9
        target = f"`--cases` peaks under {MOST_GIGABYTES} GB"
        yield target, f"{peak:.2f} GB", peak < MOST_GIGABYTES
        share = self.starts[1].wall / self.starts[0].wall
        target = "Cases do not slow the start of `blend`"
        yield target, f"{share:.2f}×", share <= MOST_START_SLOWDOWN
