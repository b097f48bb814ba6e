"""Prints the machine, the figures and the speed targets as Markdown."""

import os
import platform
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from grow import Grown
from measure import Task, peak_floor

# The project's speed targets, which are set for two cores.
MOST_OF_GZIP = 0.75
LEAST_TIMES_PEER = {"treesearch-ud": 8, "conllu": 50}
MOST_MEGABYTES = 300
MOST_CALL_MILLISECONDS = 15
LEAST_EVENTS_A_SECOND = 20_000

MEGABYTE = 1_000_000


@dataclass(frozen=True)
class Lexicon:
    """What is timed with one lexicon."""

    name: str
    from_gzip: Task
    from_plain: Task
    call: Task
    batches: dict[str, Task]


@dataclass(frozen=True)
class Suite:
    """Everything that is timed."""

    gzip: Task
    peers: dict[str, Task]
    lexicons: list[Lexicon]

    def readers(self) -> list[Task]:
        builds = (task for x in self.lexicons for task in (x.from_gzip, x.from_plain))
        return [self.gzip, *builds, *self.peers.values()]

    def calls(self) -> list[Task]:
        return [lexicon.call for lexicon in self.lexicons]

    def batches(self) -> list[Task]:
        return [task for lexicon in self.lexicons for task in lexicon.batches.values()]


def machine() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", info.read_text() if info.exists() else "")
    # A container or `taskset` may allow fewer cores than the machine has.
    allowed = getattr(os, "sched_getaffinity", None)
    cores = len(allowed(0)) if allowed else os.cpu_count()
    return f"{model[1] if model else platform.machine()}, {cores} cores"


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print()
    for row in (header, ["---"] + ["---:"] * (len(header) - 1), *rows):
        print(f"| {' | '.join(row)} |")


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.1 else f"{1000 * seconds:.1f} ms"


def memory(peak: float, floor: int) -> str:
    bound = "" if peak > floor else "≤ "
    return f"{bound}{max(peak, floor) / MEGABYTE:,.0f} MB"


def print_figures(items: str, tasks: Iterable[Task]) -> None:
    floor = peak_floor()
    header = ["Command", items, "Runs", "Wall", "CPU", "Peak RSS", f"{items} a second"]
    rows = (
        [
            task.name,
            f"{task.items:,}",
            str(len(task.runs)),
            duration(task.wall),
            duration(task.cpu),
            memory(task.peak, floor),
            f"{task.rate:,.0f}",
        ]
        for task in tasks
    )
    print_table(header, rows)


def targets(suite: Suite, lexicon: Lexicon) -> Iterator[tuple[str, str, bool]]:
    """Each target, its measured figure, and whether it is met."""
    build = lexicon.from_gzip
    share = build.wall / suite.gzip.wall
    target = f"`build` on gzip takes at most {MOST_OF_GZIP}× the time of `gzip -dc`"
    yield target, f"{share:.2f}×", share <= MOST_OF_GZIP
    for peer, least in LEAST_TIMES_PEER.items():
        times = build.rate / suite.peers[peer].rate
        target = f"`build` on gzip is at least {least}× as fast as {peer}"
        yield target, f"{times:.1f}×", times >= least
    megabytes = build.peak / MEGABYTE
    target = f"`build` on gzip peaks under {MOST_MEGABYTES} MB"
    yield target, f"{megabytes:.0f} MB", megabytes < MOST_MEGABYTES
    wall = lexicon.call.wall
    target = f"One `generate` call takes under {MOST_CALL_MILLISECONDS} ms"
    yield target, duration(wall), 1000 * wall < MOST_CALL_MILLISECONDS
    for scorer, batch in lexicon.batches.items():
        target = f"A batch reaches {LEAST_EVENTS_A_SECOND:,} events a second, {scorer}"
        yield target, f"{batch.rate:,.0f}", batch.rate >= LEAST_EVENTS_A_SECOND


def print_suite(
    items: str, tasks: Iterable[Task], targets: Iterable[tuple[str, str, bool]]
) -> None:
    print_figures(items, tasks)
    rows = ([target, verdict(figure, is_met)] for target, figure, is_met in targets)
    print_table(["Target", "Figure"], rows)


def verdict(figure: str, is_met: bool) -> str:
    return f"{figure}, {'met' if is_met else '**missed**'}"


def print_report(suite: Suite, corpus: Grown) -> None:
    print(
        f"Corpus: {corpus.sentences:,} sentences in {corpus.documents:,} documents, "
        f"with {corpus.lemmas:,} distinct lemmas (grown from {corpus.source_lemmas:,})."
        "\n\nFigures are medians, and rates are by wall time."
    )
    print_figures("Sentences", suite.readers())
    print_figures("Events", suite.calls() + suite.batches())
    rows: dict[str, list[str]] = {}
    for lexicon in suite.lexicons:
        for target, figure, is_met in targets(suite, lexicon):
            rows.setdefault(target, [target]).append(verdict(figure, is_met))
    print_table(["Target", *(x.name for x in suite.lexicons)], rows.values())
