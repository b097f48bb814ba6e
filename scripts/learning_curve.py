#!/usr/bin/env python3
"""Measures what is learnt from corpora of several sizes, and plots it.

Usage: learning_curve.py FRAMEWRIGHT DATA PLOT.svg

It needs `matplotlib` and `sacrebleu`, and 3 GB in the temporary folder.
"""

import csv
import gzip
import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import zip_longest
from pathlib import Path
from typing import Any

import sacrebleu
from matplotlib.figure import Figure

SIZES = [0, 1_000, 10_000, 100_000, 300_000, 1_000_000]
ENABLED_BY, HAS_INPUT = "RO:0002333", "RO:0002233"
# Model-labelled: the verbs that are true of SIGNOR's mechanisms with the most attested pairs.
MECHANISMS = {
    "binding": {"bind", "interact", "associate"},
    "phosphorylation": {"phosphorylate"},
    "transcriptional regulation": {"regulate", "control"},
    "chemical inhibition": {"inhibit", "block"},
    "chemical activation": {"activate", "stimulate"},
}

Row = dict[str, str]
Measure = Callable[[list[str]], float]


def table(path: Path) -> list[Row]:
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8") as lines:
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def event(name: str, fillers: Row) -> str:
    args = [{"role": role, "entity": entity} for role, entity in fillers.items()]
    return json.dumps({"event": name, "args": args}) + "\n"


class Study:
    """Each measure takes the options that name a corpus."""

    def __init__(self, binary: str, data: Path, work: Path) -> None:
        self.binary, self.data, self.work = binary, data, work
        self.model = work / "model"

    def run(self, *args: object, given: str = "") -> str:
        line = [self.binary, *map(str, args)]
        return subprocess.run(
            line, input=given, capture_output=True, text=True, check=True
        ).stdout

    def build(self, *options: object) -> None:
        self.run("build", *options, "--allow-shrink", "--out", self.model)

    def build_from(self, events: Iterable[str], corpus: list[str]) -> None:
        kb = self.work / "kb.jsonl"
        kb.write_text("".join(events), encoding="utf-8")
        self.build("--kb", kb, *corpus)

    def best(self, events: Iterable[str]) -> list[dict[str, Any]]:
        options = ["--model", self.model, "--format", "jsonl", "-"]
        lines = self.run("generate", *options, given="".join(events)).splitlines()
        return [json.loads(line)["candidates"][0] for line in lines]

    def samples(self, paths: list[Path], name: str) -> dict[int, list[str]]:
        """By size, the options for a sample that is spread evenly over some text."""
        lines = []
        for path in paths:
            with gzip.open(path, "rt", encoding="utf-8") as text:
                lines += [line for line in text if line.strip()]
        corpora: dict[int, list[str]] = {0: []}
        for size in sorted({min(size, len(lines)) for size in SIZES[1:]}):
            sample = self.work / "sample.txt"
            chosen = (lines[n * len(lines) // size] for n in range(size))
            sample.write_text("".join(chosen), encoding="utf-8")
            parsed = self.work / f"{name}-{size}.conllu"
            with parsed.open("wb") as out:
                line = [self.binary, "parse", "--lines", str(sample)]
                subprocess.run(line, stdout=out, stderr=subprocess.DEVNULL, check=True)
            corpora[size] = ["--corpus", str(parsed)]
        return corpora

    def functions(self, corpus: list[str]) -> float:
        go = self.data / "databases/go"
        rows = table(go / "function-verbs.tsv")
        self.build("--kb", go / "go-basic.obo.gz", *corpus)
        found = self.best(
            event(row["class"], {ENABLED_BY: "ABC1", HAS_INPUT: row["input"]})
            for row in rows
        )
        return sum(own["verb"] in row["verbs"].split() for own, row in zip(found, rows))

    def mechanisms(self, corpus: list[str]) -> float:
        rows = table(self.data / "databases/pathways/signor-human.tsv.gz")
        names = sorted({row["MECHANISM"] for row in rows} - {""})
        codes = {name: f"m{number}" for number, name in enumerate(names, 1)}
        events = {
            event(codes[row["MECHANISM"]], {"r1": row["ENTITYA"], "r2": row["ENTITYB"]})
            for row in rows
            if row["MECHANISM"]
        }
        self.build_from(sorted(events), corpus)
        found = self.best(
            event(codes[name], {"r1": "ABC1", "r2": "XYZ2"}) for name in MECHANISMS
        )
        return sum(
            own["text"].startswith("ABC1") and own["verb"].split()[0] in verbs
            for own, verbs in zip(found, MECHANISMS.values())
        )

    def facts(self, corpus: list[str], is_renamed: bool) -> float:
        folder = self.data / "webnlg"
        codes: dict[str, str] = {}

        def fact(row: Row) -> str:
            code = codes.setdefault(row["predicate"], f"p{len(codes) + 1}")
            fillers = {role: row[role] for role in ("subject", "object")}
            return event(code if is_renamed else row["predicate"], fillers)

        self.build_from(map(fact, table(folder / "facts.tsv")), corpus)
        rows = table(folder / "dev.tsv")
        sizes = Counter(row["group"] for row in rows)
        rows = [row for row in rows if sizes[row["group"]] == 1]
        lines = (folder / "dev-references.jsonl").read_text("utf-8").splitlines()
        references = {own["id"]: own["references"] for own in map(json.loads, lines)}
        streams = list(zip_longest(*(references[row["group"]] for row in rows)))
        texts = [own["text"] for own in self.best(map(fact, rows))]
        score = sacrebleu.corpus_bleu(texts, streams, lowercase=True, force=True)
        return float(score.score)

    def linking(self, corpus: list[str], name: str, kb: str, *gold: str) -> float:
        folder = self.data / name
        self.build("--kb", folder / kb, "--lexicon", folder / "lexicon.tsv", *corpus)
        report = self.run(
            "evaluate", "--model", self.model, folder / gold[0], *gold[1:]
        )
        row = next(line for line in report.splitlines() if line.startswith("blend"))
        return float([cell for cell in row.split() if cell.endswith("%")][3][:-1])


def main(binary: str, data: Path, plot: Path, work: Path) -> None:
    study = Study(binary, data, work)
    literature = study.samples(sorted(data.glob("literature/*/*.gz")), "literature")
    webnlg = study.samples([data / "webnlg/corpus.txt.gz"], "webnlg")
    bionlp = ["bionlp", "events.jsonl", "clauses.jsonl", "--given-verb"]
    panels: dict[str, dict[str, Measure]] = {
        "Right verbs": {
            "24 GO functions": study.functions,
            "5 SIGNOR mechanisms": study.mechanisms,
        },
        "BLEU, WebNLG's single facts": {
            "named": lambda corpus: study.facts(corpus, False),
            "renamed": lambda corpus: study.facts(corpus, True),
        },
        "Voice-neutral linking, %": {
            "KBGen": lambda corpus: study.linking(
                corpus, "kbgen", "triples", "events.jsonl"
            ),
            "BioNLP": lambda corpus: study.linking(corpus, *bionlp),
        },
    }
    figure = Figure(figsize=(11, 3.2), layout="constrained")
    for axes, (title, measures) in zip(figure.subplots(1, 3), panels.items()):
        corpora = webnlg if "WebNLG" in title else literature
        for label, measure in measures.items():
            values = {size: round(measure(own), 1) for size, own in corpora.items()}
            print(f"{title}, {label}: {values}", flush=True)
            axes.plot(list(values), list(values.values()), marker="o", label=label)
        axes.set_xscale("symlog", linthresh=SIZES[1])
        axes.set(title=title, xlabel="Sentences in the corpus")
        axes.legend()
    figure.savefig(plot, metadata={"Date": None})


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]), Path(scratch))
