"""Times the nights on which PubMed revises some records, and the KB gains an event."""

import gzip
import json
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from measure import Command, Task, run

FILES = 8
COPIES_A_FILE = 2
REVISED_A_FILE = 3
MOST_FOR_REVISIONS = 0.1
MOST_FOR_AN_EVENT = 0.3
NEW_EVENT = {
    "event": "Sequester",
    "args": [
        {"role": "agent", "entity": "Chaperone"},
        {"role": "Theme", "entity": "Zinc"},
    ],
}
START, END = "<PubmedArticleSet>\n", "</PubmedArticleSet>\n"


def records(sample: Path) -> Iterator[str]:
    """One at a time, to keep this process small: see `peak_floor`."""
    record = ""
    with gzip.open(sample, "rt", encoding="utf-8") as lines:
        for line in lines:
            record += line
            if "</PubmedArticle>" in line:
                yield record[record.index("<PubmedArticle>") :]
                record = ""


def write_pubmed(sample: Path, baseline: Path, update: Path) -> None:
    """Each copy of the sample has new ids, and a new word in most of its sentences."""
    baseline.mkdir(parents=True)
    last_id, revised = 0, []
    for file in range(FILES):
        path, own = baseline / f"pubmed26n{file + 1:04}.xml.gz", 0
        with gzip.open(path, "wt", 1, encoding="utf-8") as out:
            out.write(START)
            for copy in range(COPIES_A_FILE):
                for record in records(sample):
                    last_id, own = last_id + 1, own + 1
                    record = re.sub(
                        r"(<PMID.*?>)\d+", rf"\g<1>{last_id}", record, count=1
                    )
                    record = re.sub(" (the|of) ", rf" \1 w{file}n{copy} ", record)
                    out.write(record)
                    if own % 1500 == 0 and own <= 1500 * REVISED_A_FILE:
                        revised.append(record.replace(" and ", " or "))
            out.write(END)
    update.write_bytes(gzip.compress("".join([START, *revised, END]).encode()))


@dataclass(frozen=True)
class Updates:
    """Four nights with one state. The last two are checked against fresh builds."""

    folder: Path
    first: Task
    nothing: Task
    revisions: Task
    event: Task

    @staticmethod
    def of(binary: str, data: Path, work: Path) -> "Updates":
        folder, bionlp = work / "updates", data / "bionlp"
        baseline, update = folder / "baseline", folder / "pubmed26n1300.xml.gz"
        if not update.exists():
            shutil.rmtree(folder, ignore_errors=True)
            sample = data / "raw" / "pubmed" / "pubmed21n1298.sample.xml.gz"
            write_pubmed(sample, baseline, update)
        (folder / "event.jsonl").write_text(json.dumps(NEW_EVENT))
        words: Command = [
            "--lexicon",
            bionlp / "lexicon.tsv",
            "--kb",
            bionlp / "events.jsonl",
        ]
        output: Command = ["--state", folder / "state", "--out", folder / "night.model"]
        run(
            ["sh", "-c", '"$0" sentences "$1" | wc -l', binary, baseline],
            folder / "count",
        )
        sentences = int((folder / "count").read_text())

        def night(name: str, *more: str | Path) -> Task:
            command: Command = [binary, "build", *words, *more, *output]
            return Task(f"`build`, {name}", command, sentences)

        both: Command = ["--corpus", baseline, update]
        return Updates(
            folder,
            night("first night", "--corpus", baseline),
            night("nothing new", "--corpus", baseline),
            night(f"{FILES * REVISED_A_FILE} records revised", *both),
            night("one event added", folder / "event.jsonl", *both),
        )

    def tasks(self) -> list[Task]:
        return [self.first, self.nothing, self.revisions, self.event]

    def measure(self) -> None:
        shutil.rmtree(self.folder / "state", ignore_errors=True)
        for task in self.tasks():
            task.measure()
            if task in (self.revisions, self.event) and len(task.runs) == 1:
                run([*task.command[:-4], "--out", self.folder / "fresh.model"])
                run(["cmp", self.folder / "night.model", self.folder / "fresh.model"])

    def targets(self) -> Iterator[tuple[str, str, bool]]:
        """Each target, its measured figure, and whether it is met."""
        for task, most in [
            (self.revisions, MOST_FOR_REVISIONS),
            (self.event, MOST_FOR_AN_EVENT),
        ]:
            share = task.cpu / self.first.cpu
            target = (
                f"{task.name} takes at most {most:.0%} of the first night's CPU time"
            )
            yield target, f"{share:.1%}", share <= most
