"""Times `generate` and `build` on made-up facts, KGX edges and GAF rows.

It prints a Markdown table. Each format is run at a tenth of the size too, which shows
whether the cost is linear.

Usage: python3 scripts/bench/databases.py BINARY [--rows N]
"""

import argparse
import random
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from measure import run

PREDICATES = ["treats", "located_in", "interacts_with", "part_of", "causes"]
# As in GO, some 40,000 terms serve any number of annotations.
TERMS = 40_000
ASPECTS = [
    ("F", "enables", "kinase activity"),
    ("P", "involved_in", "signaling pathway"),
    ("C", "located_in", "membrane"),
]


def triples(rows: int) -> Iterator[tuple[int, str, int]]:
    pick = random.Random(1)
    for _ in range(rows):
        yield pick.randrange(rows), pick.choice(PREDICATES), pick.randrange(rows)


def facts(rows: int) -> dict[str, Iterable[str]]:
    def lines() -> Iterator[str]:
        yield "subject\tpredicate\tobject"
        yield from (f"ABC{s}\t{p}\tDEF{o}" for s, p, o in triples(rows))

    return {"facts.tsv": lines()}


def kgx(rows: int) -> dict[str, Iterable[str]]:
    def nodes() -> Iterator[str]:
        yield "id\tcategory\tname"
        yield from (f"X:{node}\tbiolink:Gene\tABC{node}" for node in range(rows))

    def edges() -> Iterator[str]:
        yield "subject\tpredicate\tobject\tpublications"
        yield from (f"X:{s}\tbiolink:{p}\tX:{o}\tPMID:{s}" for s, p, o in triples(rows))

    return {"nodes.tsv": nodes(), "edges.tsv": edges()}


def gaf(rows: int) -> dict[str, Iterable[str]]:
    """The rows are in no order and hardly any merge, which costs the most."""

    def terms() -> Iterator[str]:
        yield "format-version: 1.2"
        for term in range(TERMS):
            yield f"\n[Term]\nid: GO:9{term:06}\nname: T{term} {ASPECTS[term % 3][2]}"

    def annotations() -> Iterator[str]:
        yield "!gaf-version: 2.2"
        for row, (subject, _, target) in enumerate(triples(rows)):
            gene, term = subject // 20, target * 7919 % TERMS
            aspect, relation, _ = ASPECTS[term % 3]
            yield (
                f"XB\tG{gene}\tABC{gene}\t{relation}\tGO:9{term:06}\tPMID:{row}\tIDA\t"
                f"\t{aspect}\t\t\tprotein\ttaxon:9606\t20240101\tXB\t\t"
            )

    return {"terms.obo": terms(), "genes.gaf": annotations()}


def write(folder: Path, files: dict[str, Iterable[str]]) -> list[Path]:
    for name, lines in files.items():
        with (folder / name).open("w") as file:
            file.writelines(f"{line}\n" for line in lines)
    return [folder / name for name in files]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="a release build of framewright")
    parser.add_argument("--rows", type=int, default=1_000_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, binary = Path(scratch), options.binary
        model, [kb] = folder / "model", write(folder, facts(100))
        run([binary, "build", "--quiet", "--no-wordnet", "--kb", kb, "--out", model])
        print("| Format | Rows | Command | CPU | Peak RSS |")
        print("| --- | ---: | --- | ---: | ---: |")
        for name, make in [("Facts", facts), ("KGX", kgx), ("GAF", gaf)]:
            for rows in [options.rows // 10, options.rows]:
                files = write(folder, make(rows))
                commands: list[list[str | Path]] = [
                    ["generate", "--model", model, *files],
                    ["build", "--quiet", "--kb", *files, "--out", folder / "large"],
                ]
                for command in commands:
                    usage = run([binary, *command])
                    cost = f"{usage.cpu:.1f} s | {usage.peak / 1e6:,.0f} MB"
                    print(f"| {name} | {rows:,} | `{command[0]}` | {cost} |")


if __name__ == "__main__":
    main()
