"""Times `build` and `mine` with a large generated ontology."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from grow import Files
from measure import Command, Task, run

HERE = Path(__file__).resolve().parent
CLASSES = 50_000
TERMS_A_CLASS = 6
WIDEST_SHARE = 5
MOST_SECONDS = 60
MOST_GIGABYTES = 2
LEAST_SHARE_OF_KBGEN = 0.5


def ontology(data: Path, work: Path, classes: int) -> Path:
    path = work / f"ontology-{classes}.obo"
    sizes = {
        "--classes": classes,
        "--terms": TERMS_A_CLASS * classes,
        "--widest": classes // WIDEST_SHARE,
    }
    if not path.exists():
        options = [str(word) for pair in sizes.items() for word in pair]
        words = sorted((data / "corpus").glob("*.conllu.gz"))
        files: Command = ["--corpus", *words, "--out", path]
        run([sys.executable, HERE / "ontology.py", *options, *files])
    return path


@dataclass(frozen=True)
class Scale:
    """Builds over the reference corpus at two sizes, and mining of the grown corpus."""

    half: Task
    full: Task
    kbgen: Task
    mining: Task
    start: Task

    @staticmethod
    def of(binary: str, data: Path, work: Path, corpus: Files) -> "Scale":
        def build(classes: int) -> Task:
            files: Command = [
                "--corpus",
                data / "corpus",
                "--out",
                work / "scale.model",
            ]
            command: Command = [
                binary,
                "build",
                "--kb",
                ontology(data, work, classes),
                *files,
            ]
            return Task(f"`build`, {classes:,} classes", command, classes)

        def mine(name: str, terms: Command, path: Path, items: int) -> Task:
            files: Command = ["--corpus", path, "--out", work / "scale.counts"]
            return Task(f"`mine`, {name}", [binary, "mine", *terms, *files], items)

        sentences = corpus.read_summary().sentences
        kbgen: Command = ["--kb", data / "kbgen" / "triples"]
        kbgen = [*kbgen, "--lexicon", data / "kbgen" / "lexicon.tsv"]
        large: Command = ["--kb", ontology(data, work, CLASSES)]
        one = work / "one.conllu"
        one.write_text("1\tCut\tcut\tVERB\tVB\t_\t0\troot\t_\t_\n\n")
        return Scale(
            build(CLASSES // 2),
            build(CLASSES),
            mine("KBGen", kbgen, corpus.gzip, sentences),
            mine(f"{CLASSES:,} classes", large, corpus.gzip, sentences),
            mine(f"{CLASSES:,} classes, one sentence", large, one, 1),
        )

    def tasks(self) -> list[Task]:
        return [self.half, self.full, self.kbgen, self.mining, self.start]

    def targets(self) -> Iterator[tuple[str, str, bool]]:
        """Each target, its measured figure, and whether it is met."""
        wall, gigabytes = self.full.wall, self.full.peak / 1e9
        yield (
            f"`build` takes under {MOST_SECONDS} s",
            f"{wall:.1f} s",
            wall < MOST_SECONDS,
        )
        target = f"`build` peaks under {MOST_GIGABYTES} GB"
        yield target, f"{gigabytes:.2f} GB", gigabytes < MOST_GIGABYTES
        # Reading the ontology takes the same time for any corpus, so it is taken off.
        share = self.kbgen.wall / (self.mining.wall - self.start.wall)
        target = f"Mining is at least {LEAST_SHARE_OF_KBGEN}× as fast as with KBGen"
        yield target, f"{share:.2f}×", share >= LEAST_SHARE_OF_KBGEN
