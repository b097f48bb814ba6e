"""Times Framewright beside gzip and its Python peers, and prints Markdown tables.

A command that fails or does only part of its work ends the run. A slow one never does.
"""

import argparse
import json
import shutil
import sys
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from cases import Cases
from grow import DEFAULT_SENTENCES, Files, positive
from measure import Command, Task, run
from nightly import NIGHT_SENTENCES, TREE_FILES, Nightly
from parsing import Parsing
from peers import PEERS
from raw import Raw
from report import Lexicon, Suite, machine, print_report, print_suite
from scale import Scale
from size import Size
from updates import Updates

HERE = Path(__file__).resolve().parent
DEFAULT_DATA = HERE.parents[2] / "shared" / "data"
# Each lexicon's folder in the data, and its knowledge base in that folder.
LEXICONS = {"KBGen": ("kbgen", "triples"), "BioNLP": ("bionlp", "events.jsonl")}
SCORERS = {"default scorer": [], "`m2-ling`": ["--scorer", "m2-ling"]}
SIZES = {
    "--sentences": (DEFAULT_SENTENCES, "the least size of the corpus"),
    "--sample": (100_000, "the least size of the peers' corpus"),
    "--events": (100_000, "the least size of a batch"),
    "--runs": (3, "runs of each command"),
    "--calls": (100, "runs of `generate` on one event"),
    "--night-sentences": (NIGHT_SENTENCES, "the least size of the corpus of `nightly`"),
    "--night-files": (TREE_FILES, "the files in the tree of `nightly`"),
}


def say(message: str) -> None:
    print(f"bench: {message}", file=sys.stderr)


def expect(what: str, found: object, expected: object) -> None:
    if found != expected:
        raise SystemExit(f"bench: {what}: expected {expected}, found {found}")


def repeat_events(source: Path, target: Path, least: int) -> int:
    """Writes all the events again and again with fresh ids, and returns how many."""
    written = 0
    with target.open("w", encoding="utf-8") as batch:
        while written < least:
            with source.open(encoding="utf-8") as lines:
                for event in map(json.loads, lines):
                    written += 1
                    print(json.dumps(event | {"id": f"e{written}"}), file=batch)
            if written == 0:
                raise SystemExit(f"bench: {source} holds no event")
    return written


@dataclass(frozen=True)
class Bench:
    """The binary, the data that it is timed on, and the folder for all that is made."""

    binary: str
    data: Path
    work: Path

    def corpus(self, sentences: int) -> Files:
        files = Files.of(self.work, sentences)
        if not files.exist():
            say(f"growing a corpus of {sentences:,} sentences")
            # In a process of its own, to keep this one small: see `peak_floor`.
            grow: Command = [sys.executable, HERE / "grow.py", self.data / "corpus"]
            run([*grow, self.work, "--sentences", str(sentences)])
        return files

    def peer(self, name: str, sample: Files) -> Task:
        return Task(
            f"{name} {version(name)}, gzip",
            [sys.executable, HERE / "peers.py", name, sample.gzip],
            sample.read_summary().sentences,
            self.work / f"{name}.json",
        )

    def model(self, lexicon: str, packing: str) -> Path:
        return self.work / f"{lexicon.lower()}-{packing}.model"

    def lexicon(self, name: str, corpus: Files, events: int) -> Lexicon:
        folder, kb = LEXICONS[name]
        data = self.data / folder
        one, many = (self.work / f"{folder}-{size}.jsonl" for size in ("one", "many"))
        events = repeat_events(data / "events.jsonl", many, events)
        with many.open("rb") as lines:
            one.write_bytes(next(lines))

        def build(packing: str, path: Path) -> Task:
            terms: Command = ["--kb", data / kb, "--lexicon", data / "lexicon.tsv"]
            files: Command = ["--corpus", path, "--out", self.model(name, packing)]
            return Task(
                f"`build`, {name}, {packing}",
                [self.binary, "build", *terms, *files],
                corpus.read_summary().sentences,
            )

        def generate(what: str, options: Command, items: int) -> Task:
            model = self.model(name, "gzip")
            command: Command = [self.binary, "generate", "--model", model, *options]
            return Task(f"`generate`, {name}, {what}", command, items)

        batches = {
            scorer: generate(scorer, [many, "--format", "jsonl", *options], events)
            for scorer, options in SCORERS.items()
        }
        return Lexicon(
            name,
            build("gzip", corpus.gzip),
            build("plain", corpus.plain),
            generate("one event", [one], 1),
            batches,
        )

    def check(self, suite: Suite) -> None:
        """Makes sure that what was timed did all of its work."""
        output = self.work / "output"
        for lexicon in suite.lexicons:
            for packing in ("gzip", "plain"):
                model = self.model(lexicon.name, packing)
                inspect: Command = [self.binary, "inspect", "--model", model]
                run([*inspect, "--format", "json"], output)
                read = json.loads(output.read_bytes())["sentences"]
                expect(f"sentences in {model}", read, suite.gzip.items)
        for task in suite.batches():
            run(task.command, output)
            with output.open("rb") as lines:
                expect(f"lines from {task.name}", sum(1 for _ in lines), task.items)
        output.unlink()
        first, *others = (task.output.read_text() for task in suite.peers.values())
        for other in others:
            expect("the peers' totals", other.strip(), first.strip())


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench.sh", description=__doc__)
    parser.add_argument(
        "data",
        nargs="?",
        type=Path,
        default=DEFAULT_DATA,
        metavar="DATA",
        help="the folder with corpus/, kbgen/ and bionlp/ (default: %(default)s)",
    )
    for option, (default, meaning) in SIZES.items():
        text = f"{meaning} (default: {default:,})"
        parser.add_argument(
            option, type=positive, default=default, metavar="N", help=text
        )
    parser.add_argument(
        "--only",
        nargs="+",
        choices=SUITES,
        default=DEFAULT_SUITES,
        help="the parts to run (default: all but size and nightly)",
    )
    # bench.sh supplies these two.
    parser.add_argument("--binary", required=True, help=argparse.SUPPRESS)
    parser.add_argument("--work", required=True, type=Path, help=argparse.SUPPRESS)
    args = parser.parse_args()
    for folder in ("corpus", *(folder for folder, _ in LEXICONS.values())):
        if not (args.data / folder).is_dir():
            parser.error(f"{args.data} has no {folder}/; give the data folder as DATA")
    if not shutil.which(args.binary):
        parser.error(f"{args.binary} is not a program; check FRAMEWRIGHT")
    return args


def take_turns(tasks: list[Task], runs: int) -> None:
    """The commands take turns, so that a busy spell of the machine slows them alike."""
    for turn in range(1, runs + 1):
        for task in tasks:
            task.measure()
            say(f"run {turn} of {runs}: {task.name}: {task.runs[-1].wall:.2f} s")


def time_mining(bench: Bench, args: argparse.Namespace) -> None:
    corpus = bench.corpus(args.sentences)
    sample = bench.corpus(min(args.sample, args.sentences))
    grown = corpus.read_summary()
    suite = Suite(
        Task("`gzip -dc`", ["gzip", "-dc", corpus.gzip], grown.sentences),
        {name: bench.peer(name, sample) for name in PEERS},
        [bench.lexicon(name, corpus, args.events) for name in LEXICONS],
    )
    # Fill the page cache, so that no command pays for the disk.
    run(["cat", corpus.plain, corpus.gzip, sample.gzip])
    take_turns(suite.readers() + suite.batches(), args.runs)
    for _ in range(args.calls):
        for task in suite.calls():
            task.measure()
    bench.check(suite)
    print_report(suite, grown)


def time_ontology(bench: Bench, args: argparse.Namespace) -> None:
    scale = Scale.of(bench.binary, bench.data, bench.work, bench.corpus(args.sentences))
    take_turns(scale.tasks(), args.runs)
    print_suite("Items", scale.tasks(), scale.targets())


def time_raw(bench: Bench, args: argparse.Namespace) -> None:
    raw = Raw.of(bench.binary, bench.data, bench.work)
    take_turns(raw.tasks(), args.runs)
    print_suite("Sentences", raw.tasks(), raw.targets())


def time_parsing(bench: Bench, args: argparse.Namespace) -> None:
    parsing = Parsing.of(bench.binary, bench.data, bench.work)
    take_turns(parsing.tasks(), args.runs)
    print_suite("Items", parsing.tasks(), parsing.targets())


def time_cases(bench: Bench, args: argparse.Namespace) -> None:
    # Repeated sentences count once, so it takes a little more to fill the case base.
    corpus = bench.corpus(args.sentences * 6 // 5)
    cases = Cases.of(bench.binary, bench.data, bench.work, corpus)
    run(["cat", corpus.gzip])
    take_turns(cases.miners(), args.runs)
    for _ in range(args.calls):
        for task in cases.calls():
            task.measure()
    print_suite("Items", cases.miners() + cases.calls(), cases.targets())


def time_updates(bench: Bench, args: argparse.Namespace) -> None:
    updates = Updates.of(bench.binary, bench.data, bench.work)
    for _ in range(args.runs):
        updates.measure()
    print_suite("Sentences", updates.tasks(), updates.targets())


def time_size(bench: Bench, args: argparse.Namespace) -> None:
    size = Size.of(bench.binary, bench.data, bench.work)
    take_turns(size.tasks(), 1)
    print_suite("Documents", size.tasks(), size.targets())
    size.print_growth()


def time_nightly(bench: Bench, args: argparse.Namespace) -> None:
    sizes = args.night_sentences, args.night_files
    nightly = Nightly.of(bench.binary, bench.data, bench.work, *sizes)
    for task in nightly.measure():
        say(f"{task.name}: {task.runs[-1].wall:.2f} s")
    print_suite("Sentences", nightly.tasks(), nightly.targets())


SUITES = {
    "mining": time_mining,
    "ontology": time_ontology,
    "raw": time_raw,
    "parser": time_parsing,
    "cases": time_cases,
    "updates": time_updates,
    "size": time_size,
    "nightly": time_nightly,
}
# Each of these takes many minutes and gigabytes.
DEFAULT_SUITES = [name for name in SUITES if name not in ("size", "nightly")]


def main() -> None:
    args = parse_arguments()
    print(f"Machine: {machine()}.\n")
    for name in args.only:
        SUITES[name](Bench(args.binary, args.data, args.work), args)


if __name__ == "__main__":
    main()
