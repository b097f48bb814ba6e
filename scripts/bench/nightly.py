"""Times `build --state` over successive nights, on many gzip shards and on a tree.

As a program, it writes the corpora that are timed.
"""

import argparse
import json
import os
import shutil
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

from grow import DOCUMENT_ID, SYLLABLE, fresh_id, positive, read_documents, syllables
from measure import Command, Task, run

# The size of the paper's corpus.
NIGHT_SENTENCES = 44_000_000
TREE_FILES = 200_000
SHARDS = 100
# ISA-L's default, of 0 to 3. It packs the default size into 13 GB in some three minutes
# of CPU time. The level of most corpora, `gzip -6`, is tighter but many times slower.
ISAL_LEVEL = 2
SENTENCES_A_FILE = 2
TREE_RUNS = 5

MOST_OF_GZIP = 0.75
MOST_GIGABYTES = 1
MOST_FOR_ADDING = 0.05
MOST_FOR_NOTHING = 0.02
MOST_TIMES_FIND = 3

# Each document's id and marked text, in a process that writes shards.
templates: list[tuple[bytes, bytes]] = []


def keep_templates(given: list[tuple[bytes, bytes]]) -> None:
    templates.extend(given)


def write_shard(path: Path, documents: range) -> None:
    """The documents are numbered through all the repeats."""
    # Not at the top, where it would add to the peak of every command: see `peak_floor`.
    from isal import igzip

    with igzip.IGzipFile(path, "wb", ISAL_LEVEL, mtime=0) as packed:
        for number in documents:
            repeat, index = divmod(number, len(templates))
            original, text = templates[index]
            text = text.replace(SYLLABLE, syllables(repeat))
            packed.write(text.replace(DOCUMENT_ID, fresh_id(original, repeat)))


def write_shards(corpus: Path, folder: Path, sentences: int) -> list[int]:
    """Returns the sentences in each shard. The last shard is the one that is added."""
    documents = read_documents(corpus)
    (folder / "base").mkdir()
    paths = [folder / "base" / f"{n:03}.conllu.gz" for n in range(SHARDS)]
    paths.append(folder / "added.conllu.gz")
    ranges, sizes, end, total = [], [], 0, 0
    for shard in range(1, len(paths) + 1):
        start, before = end, total
        while end == start or total * SHARDS < shard * sentences:
            total += len(documents[end % len(documents)].sentences)
            end += 1
        ranges.append(range(start, end))
        sizes.append(total - before)
    given = [(document.id, b"".join(document.sentences)) for document in documents]
    with ProcessPoolExecutor(initializer=keep_templates, initargs=(given,)) as pool:
        list(pool.map(write_shard, paths, ranges))
    return sizes


def write_tree(corpus: Path, folder: Path, files: int) -> list[int]:
    """A folder for each article, as PMC has. Returns the sentences in all."""
    sentences = cycle(
        b"".join(row for row in text.splitlines(True) if not row.startswith(b"#"))
        for document in read_documents(corpus)
        for text in document.sentences
    )
    for number in range(1_000_000, 1_000_000 + files):
        name = f"PMC{number}.1"
        text = b"".join(islice(sentences, SENTENCES_A_FILE)).replace(SYLLABLE, b"")
        (article := folder / "base" / name).mkdir(parents=True)
        start = f"# newdoc id = {name}\n".encode()
        (article / f"{name}.conllu").write_bytes(start + text)
    return [files * SENTENCES_A_FILE]


WRITERS = {"shards": write_shards, "tree": write_tree}


def made(kind: str, size: int, data: Path, work: Path) -> tuple[Path, list[int]]:
    """A corpus's folder and sizes. These are written last, so they vouch for it."""
    folder = work / f"night-{kind}-{size}"
    summary = folder / "sentences.json"
    if not summary.exists():
        print(f"bench: writing {folder}", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        # In a process of its own, to keep this one small: see `peak_floor`.
        run([sys.executable, __file__, kind, data / "corpus", folder, str(size)])
        # Or the kernel would write it out while something is timed.
        os.sync()
    return folder, json.loads(summary.read_text())


@dataclass(frozen=True)
class Night:
    """A build, and what its report must say."""

    task: Task
    report: Path
    read: int
    reused: int

    def measure(self) -> None:
        self.task.measure()
        report = json.loads(self.report.read_bytes())
        found = report["sentences"], report["files"]["read"], report["files"]["reused"]
        expected = self.task.items, self.read, self.reused
        if found != expected:
            raise SystemExit(
                f"bench: {self.task.name}: expected {expected} as the sentences and the "
                f"files read and reused, found {found}"
            )


@dataclass(frozen=True)
class Nightly:
    """Three nights on the shards, and two on the tree."""

    states: Path
    gzip: Task
    full: Night
    nothing: Night
    adding: Night
    find: Task
    tree_full: Night
    tree_nothing: Night

    @staticmethod
    def of(
        binary: str, data: Path, work: Path, sentences: int, files: int
    ) -> "Nightly":
        shards, (*sizes, added) = made("shards", sentences, data, work)
        tree, (in_tree,) = made("tree", files, data, work)
        states, kbgen, total = work / "night-states", data / "kbgen", sum(sizes)
        terms: Command = ["--kb", kbgen / "triples", "--lexicon", kbgen / "lexicon.tsv"]

        def night(
            name: str, corpus: list[Path], items: int, read: int, reused: int
        ) -> Night:
            own = states / corpus[0].parent.name
            report = own.with_suffix(".json")
            kept: Command = ["--state", own, "--report", report]
            out: Command = ["--out", own.with_suffix(".model")]
            command: Command = [
                binary,
                "build",
                *terms,
                "--corpus",
                *corpus,
                *kept,
                *out,
            ]
            return Night(Task(f"`build`, {name}", command, items), report, read, reused)

        base, leaves = shards / "base", tree / "base"
        more = [base, shards / "added.conllu.gz"]
        find: Command = ["find", leaves, "-type", "f", "-printf", r"%s %T@\n"]
        return Nightly(
            states,
            Task("`gzip -dc`", ["gzip", "-dc", *sorted(base.iterdir())], total),
            night("from an empty state", [base], total, SHARDS, 0),
            night("nothing new", [base], total, 0, SHARDS),
            night("1% added", more, total + added, 1, SHARDS),
            Task(f"`find`, {files:,} files", find, in_tree),
            night(f"{files:,} files, from an empty state", [leaves], in_tree, files, 0),
            night(f"{files:,} files, nothing new", [leaves], in_tree, 0, files),
        )

    def measure(self) -> Iterator[Task]:
        """Yields each task after each of its runs."""
        shutil.rmtree(self.states, ignore_errors=True)
        self.states.mkdir()
        # Fill the page cache as far as it goes, so that gzip does not do so for `build`.
        run(["cat", *self.gzip.command[2:]])
        steps: list[Night | Task] = [self.gzip, self.full, self.nothing, self.adding]
        steps.append(self.tree_full)
        for _ in range(TREE_RUNS):
            steps += [self.find, self.tree_nothing]
        for step in steps:
            step.measure()
            yield step.task if isinstance(step, Night) else step

    def tasks(self) -> list[Task]:
        shards = (self.full.task, self.nothing.task, self.adding.task)
        tree = (self.tree_full.task, self.tree_nothing.task)
        return [self.gzip, *shards, self.find, *tree]

    def targets(self) -> Iterator[tuple[str, str, bool]]:
        """Each target, its measured figure, and whether it is met."""
        full = self.full.task
        share = full.wall / self.gzip.wall
        target = f"A full build takes at most {MOST_OF_GZIP}× the time of `gzip -dc`"
        yield target, f"{share:.2f}×", share <= MOST_OF_GZIP
        gigabytes = full.peak / 1e9
        target = f"A full build peaks under {MOST_GIGABYTES} GB"
        yield target, f"{gigabytes:.2f} GB", gigabytes < MOST_GIGABYTES
        for what, night, most in (
            ("Adding 1%", self.adding, MOST_FOR_ADDING),
            ("A night with nothing new", self.nothing, MOST_FOR_NOTHING),
        ):
            share = night.task.wall / full.wall
            target = f"{what} takes at most {most:.0%} of a full build"
            yield target, f"{share:.1%}", share <= most
        times = self.tree_nothing.task.wall / self.find.wall
        target = f"A tree with nothing new takes at most {MOST_TIMES_FIND}× `find`"
        yield target, f"{times:.2f}×", times <= MOST_TIMES_FIND


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=WRITERS)
    parser.add_argument("corpus", type=Path, help="a folder of CoNLL-U")
    parser.add_argument("out", type=Path, help="a folder that does not exist yet")
    parser.add_argument("size", type=positive, help="sentences, or files for a tree")
    args = parser.parse_args()
    args.out.mkdir(parents=True)
    sizes = WRITERS[args.kind](args.corpus, args.out, args.size)
    (args.out / "sentences.json").write_text(json.dumps(sizes) + "\n")


if __name__ == "__main__":
    main()
