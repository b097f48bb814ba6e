"""Times the built-in parser on the large corpus, beside spaCy on a sample of it."""

import gzip
import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from measure import Command, Task, run

# spaCy takes half a minute over every 50th sentence, of which starting is a small part.
SAMPLE_STEP = 50
LEAST_TIMES_SPACY = 25
LEAST_TIMES_ONE_THREAD = 1.7
MOST_MEGABYTES = 500
WORDS_A_CPU_SECOND = 1_000_000
MOST_SECONDS_FOR_ONE = 0.2


def write_sample(literature: Path, sample: Path) -> None:
    with sample.open("wb") as out:
        for path in sorted(literature.glob("*/*.gz")):
            with gzip.open(path) as lines:
                out.writelines(islice(lines, 0, None, SAMPLE_STEP))


def count_words(parse: Command, output: Path) -> int:
    run(["sh", "-c", '"$@" | grep -c "^[0-9]"', "sh", *parse], output)
    return int(output.read_text())


@dataclass(frozen=True)
class Parsing:
    """The items of `parse` are words, and those of the others are sentences."""

    built_in: Task
    one_thread: Task
    spacy: Task
    one_sentence: Task
    parse: Task

    @staticmethod
    def of(binary: str, data: Path, work: Path) -> "Parsing":
        literature, report = data / "literature", work / "parser.json"
        sample, one = work / "sample.txt", work / "one.txt"
        write_sample(literature, sample)
        one.write_text("ATM phosphorylates p53.\n")
        kb: Command = ["--kb", data / "bionlp" / "events.jsonl"]
        kb = [*kb, "--lexicon", data / "bionlp" / "lexicon.tsv"]

        def build(name: str, corpus: Path, *options: str) -> Task:
            out: Command = ["--out", work / "parser.model", "--allow-shrink"]
            command: Command = [binary, "build", *kb, "--corpus", corpus, *out]
            run([*command, "--report", report])
            sentences = json.loads(report.read_bytes())["sentences"]
            return Task(f"`build`, {name}", [*command, *options], sentences)

        whole = build("built-in parser", literature)
        alone: Command = [*whole.command, "--threads", "1"]
        parse: Command = [binary, "parse", literature]
        return Parsing(
            whole,
            Task("`build`, built-in parser, one thread", alone, whole.items),
            build("spaCy, on the sample", sample, "--parser", "spacy"),
            build("one sentence, no WordNet", one, "--no-wordnet"),
            Task("`parse`, in words", parse, count_words(parse, work / "words.txt")),
        )

    def tasks(self) -> list[Task]:
        builds = [self.built_in, self.one_thread, self.spacy, self.one_sentence]
        return [*builds, self.parse]

    def targets(self) -> Iterator[tuple[str, str, bool]]:
        """Each target, its measured figure, and whether it is met."""
        for slow, name, least in [
            (self.spacy, "with spaCy", LEAST_TIMES_SPACY),
            (self.one_thread, "on one thread", LEAST_TIMES_ONE_THREAD),
        ]:
            times = self.built_in.rate / slow.rate
            target = f"`build` is at least {least}× as fast as {name}"
            yield target, f"{times:.2f}×", times >= least
        megabytes = self.built_in.peak / 1e6
        target = f"`build` peaks under {MOST_MEGABYTES} MB"
        yield target, f"{megabytes:.0f} MB", megabytes < MOST_MEGABYTES
        seconds = self.one_sentence.wall
        target = f"A build of one sentence takes under {MOST_SECONDS_FOR_ONE} s"
        yield target, f"{seconds:.2f} s", seconds < MOST_SECONDS_FOR_ONE
        rate = self.parse.items / self.parse.cpu
        target = f"`parse` reaches {WORDS_A_CPU_SECOND:,} words a CPU second"
        yield target, f"{rate:,.0f}", rate >= WORDS_A_CPU_SECOND
