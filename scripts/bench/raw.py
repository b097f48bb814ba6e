"""Times the reading and parsing of raw text beside pubmed_parser and spaCy."""

import os
import shutil
import sys
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from measure import Command, Task, run

HERE = Path(__file__).resolve().parent
LEAST_TIMES_SPACY = 1
LEAST_TIMES_FIRST_RUN = 50
LEAST_TIMES_PUBMED_PARSER = 8


def gather_xml(raw: Path, folder: Path) -> None:
    """Puts the JATS and PubMed files in one folder, as pubmed_parser reads no tar."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for path in [*raw.glob("jats/*xml"), *raw.glob("pubmed/*.gz")]:
        shutil.copy(path, folder)
    with tarfile.open(raw / "craft-nxml.tar.gz") as archive:
        for member in archive:
            if file := archive.extractfile(member):
                (folder / Path(member.name).name).write_bytes(file.read())


def count_lines(command: Command, output: Path) -> int:
    run(command, output)
    with output.open("rb") as lines:
        return sum(1 for _ in lines)


@dataclass(frozen=True)
class Raw:
    """`first` empties the cache and fills it, so it runs before the other builds."""

    sentences: Task
    pubmed_parser: Task
    first: Task
    second: Task
    recounting: Task
    spacy: Task

    @staticmethod
    def of(binary: str, data: Path, work: Path) -> "Raw":
        xml, state, wanted = work / "xml", work / "state", work / "wanted.tsv"
        gather_xml(data / "raw", xml)
        kb: Command = ["--kb", data / "kbgen" / "triples"]
        kb = [*kb, "--lexicon", data / "kbgen" / "lexicon.tsv"]
        read = count_lines([binary, "sentences", xml], wanted)
        parsed = count_lines([binary, "sentences", xml, *kb], wanted)
        options: Command = ["--corpus", xml, "--parser", "spacy", "--state", state]
        build: Command = [binary, "build", *kb, *options, "--out", work / "raw.model"]

        def after_removing(path: Path) -> Command:
            return ["sh", "-c", 'rm -rf "$0" && exec "$@"', path, *build]

        peer = HERE / "raw_peers.py"
        python = os.environ.get("FRAMEWRIGHT_PYTHON", "python3")
        return Raw(
            Task("`sentences`", [binary, "sentences", xml], read),
            Task("pubmed_parser", [sys.executable, peer, "pubmed_parser", xml], read),
            Task("`build`, first run", after_removing(state), parsed),
            Task("`build`, second run", build, parsed),
            # Without its counts the state saves only the parsing, as for new terms.
            Task("`build`, parses only", after_removing(state / "counts"), parsed),
            Task("spaCy alone", [python, peer, "spacy", wanted], parsed),
        )

    def tasks(self) -> list[Task]:
        builds = [self.first, self.second, self.recounting]
        return [self.sentences, self.pubmed_parser, *builds, self.spacy]

    def targets(self) -> Iterator[tuple[str, str, bool]]:
        """Each target, its measured figure, and whether it is met."""
        for fast, slow, least in [
            (self.first, self.spacy, LEAST_TIMES_SPACY),
            (self.second, self.first, LEAST_TIMES_FIRST_RUN),
            (self.recounting, self.first, LEAST_TIMES_FIRST_RUN),
            (self.sentences, self.pubmed_parser, LEAST_TIMES_PUBMED_PARSER),
        ]:
            times = slow.wall / fast.wall
            target = f"{fast.name} is at least {least}× as fast as {slow.name}"
            yield target, f"{times:.2f}×", times >= least
