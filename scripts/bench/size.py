"""Measures builds of very many documents, and how the tables grow with the corpus."""

import struct
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from measure import Command, Task, run
from nightly import made
from scale import CLASSES, ontology

REFERENCE_SENTENCES = 100_632
TIMES = (10, 100)
PUBMED_IDS = 10_000_000
# With ids of 4,000 bytes, their list is larger than one section of a file can be.
LONG_IDS = 560_000
MOST_GIGABYTES = 8
TABLES = (
    "eframes",
    "efillers",
    "frames",
    "links",
    "words",
    "nouns",
    "examples",
    "manifest",
)
ROWS = r"1\tIons\tion\tNOUN\tNNS\t_\t2\tnsubj\t_\t_\n2\tmove\tmove\tVERB\tVBP\t_\t0\troot\t_\t_\n"


def write_documents(path: Path, count: int, id_format: str) -> None:
    program = f'BEGIN {{ for (n = 1; n <= {count}; n++) printf "# newdoc id = {id_format}\\n{ROWS}\\n", n }}'
    if not path.exists():
        run(
            [
                "sh",
                "-c",
                'awk "$1" | gzip -1 >"$0.draft" && mv "$0.draft" "$0"',
                path,
                program,
            ]
        )


def section_bytes(path: Path) -> Counter[str]:
    """docs/formats.md gives the layout. The pieces of a section are added up."""
    sizes: Counter[str] = Counter()
    with path.open("rb") as file:
        (count,) = struct.unpack("<12xI", file.read(16))
        for name, length in struct.iter_unpack("<8s8xQ8x", file.read(32 * count)):
            sizes[name.rstrip(b"\0").decode().lower()] += length
    return sizes


@dataclass(frozen=True)
class Size:
    binary: str
    data: Path
    work: Path
    many_ids: Task
    long_ids: Task
    from_long_ids: Task

    @staticmethod
    def of(binary: str, data: Path, work: Path) -> "Size":
        many, long = work / "many-ids.conllu.gz", work / "long-ids.conllu.gz"
        write_documents(many, PUBMED_IDS, "PMID-%d")
        write_documents(long, LONG_IDS, "%04000d")
        kb: Command = ["--kb", data / "kbgen" / "triples"]
        counts, state = work / "size.counts", work / "size-state"
        build: Command = [
            binary,
            "build",
            *kb,
            "--allow-shrink",
            "--out",
            work / "size.model",
        ]
        afresh: Command = [
            "sh",
            "-c",
            'rm -rf "$0" && exec "$@"',
            state,
            *build,
            "--state",
            state,
        ]
        mine: Command = [binary, "mine", *kb, "--corpus", long, "--out", counts]
        return Size(
            binary,
            data,
            work,
            Task(
                "`build`, PubMed ids, with a state",
                [*afresh, "--corpus", many],
                PUBMED_IDS,
            ),
            Task("`mine`, a table of 2.3 GB", mine, LONG_IDS),
            Task("`build`, from those counts", [*build, "--counts", counts], LONG_IDS),
        )

    def tasks(self) -> list[Task]:
        return [self.many_ids, self.long_ids, self.from_long_ids]

    def targets(self) -> Iterator[tuple[str, str, bool]]:
        """Each target, its measured figure, and whether it is met."""
        gigabytes = max(task.peak for task in self.tasks()) / 1e9
        target = f"Each peaks under {MOST_GIGABYTES} GB"
        yield target, f"{gigabytes:.1f} GB", gigabytes < MOST_GIGABYTES

    def print_growth(self) -> None:
        """The megabytes of each table, with the large ontology."""
        corpora = {"The reference corpus": self.data / "corpus"}
        for times in TIMES:
            grown, _ = made("shards", times * REFERENCE_SENTENCES, self.data, self.work)
            corpora[f"It grown {times} times"] = grown / "base"
        corpora["The literature"] = self.data / "literature"
        kb, counts = ontology(self.data, self.work, CLASSES), self.work / "size.counts"
        print("| Corpus |", *(f"`{name}` |" for name in TABLES), "Peak RSS |")
        print("| --- " + "| ---: " * (len(TABLES) + 1) + "|")
        for name, corpus in corpora.items():
            files: Command = ["--kb", kb, "--corpus", corpus, "--out", counts]
            peak = run([self.binary, "mine", *files]).peak
            sizes = section_bytes(counts)
            cells = [*(sizes[table] for table in TABLES), peak]
            print(f"| {name} |", *(f"{size / 1e6:,.1f} |" for size in cells))
