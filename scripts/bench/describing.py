"""Times `describe` on made-up pathways, facts and genes, and prints a Markdown table.

Each input is run at a tenth of the size too, which shows whether the cost is linear.

Usage: python3 scripts/bench/describing.py BINARY [--pathways N] [--events N]
"""

import argparse
import random
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from databases import PREDICATES, gaf, write
from measure import run

Files = dict[str, Iterable[str]]

# The models of GO-CAM have about so many activities.
STEPS = 15
FUNCTIONS = ["protein kinase", "signaling adaptor", "ubiquitin protein ligase"]
PLACES = ["cytosol", "nucleus", "plasma membrane"]
# Directly positively regulates, directly negatively regulates, provides input for.
RELATIONS = ["RO_0002629", "RO_0002630", "RO_0002413"]
PREFIXES = """\
@prefix obo: <http://purl.obolibrary.org/obo/> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> ."""


def models(count: int, steps: int) -> Files:
    """Each activity has a gene, an input, a place and a process.

    It acts on the next, and one in four on any other too, which makes cycles.
    """

    def lines() -> Iterator[str]:
        pick = random.Random(1)
        yield PREFIXES
        for term, name in enumerate(FUNCTIONS):
            yield f'obo:GO_910000{term} rdfs:label "{name} activity" .'
            yield f'obo:GO_920000{term} rdfs:label "{PLACES[term]}" .'
        yield 'obo:GO_9300000 rdfs:label "stress signaling pathway" .'
        for model in range(count):
            at = f"http://model.geneontology.org/m{model}"
            yield f"<{at}/p> a obo:GO_9300000 ."
            for step in range(steps):
                gene = f"<http://identifiers.org/uniprot/P{model * steps + step:06}>"
                targets = [step + 1, *[pick.randrange(steps)] * (step % 4 == 3)]
                yield f'{gene} rdfs:label "ABC{model * steps + step}" .'
                yield f"<{at}/g{step}> a {gene} ."
                yield f"<{at}/c{step}> a obo:GO_920000{step // 5 % 3} ."
                yield f"<{at}/a{step}> a obo:GO_910000{pick.randrange(3)} ;"
                for target in (own for own in targets if own < steps):
                    yield f" obo:{pick.choice(RELATIONS)} <{at}/a{target}> ;"
                    yield f" obo:RO_0002233 <{at}/g{target}> ;"
                yield f" obo:RO_0002333 <{at}/g{step}> ; obo:BFO_0000050 <{at}/p> ;"
                yield f" obo:BFO_0000066 <{at}/c{step}> ."

    return {"models.ttl": lines()}


def network(events: int, subjects: int) -> Files:
    def lines() -> Iterator[str]:
        pick = random.Random(1)
        yield "group\tsubject\tpredicate\tobject"
        for _ in range(events):
            subject, target = pick.randrange(subjects), pick.randrange(events // 3)
            yield f"all\tABC{subject}\t{pick.choice(PREDICATES)}\tABC{target}"

    return {"facts.tsv": lines()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="a release build of framewright")
    parser.add_argument("--pathways", type=int, default=1_000)
    parser.add_argument("--events", type=int, default=10_000)
    options = parser.parse_args()
    inputs: list[tuple[str, int, Callable[[int], Files]]] = [
        (
            f"Pathways of {STEPS} activities",
            options.pathways,
            lambda n: models(n, STEPS),
        ),
        ("Activities of one pathway", options.events, lambda n: models(1, n)),
        ("Facts of one network", options.events, lambda n: network(n, n // 3)),
        ("Facts of one subject", options.events, lambda n: network(n, 1)),
        ("Annotations, 20 for a gene", 10 * options.events, gaf),
    ]
    print("| Input | Number | CPU seconds | Peak MB |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        for name, most, make in inputs:
            for size in [most // 10, most]:
                files = write(Path(scratch), make(size))
                usage = run([options.binary, "describe", "--format", "jsonl", *files])
                print(
                    f"| {name} | {size:,} | {usage.cpu:.2f} | {usage.peak / 1e6:.0f} |"
                )


if __name__ == "__main__":
    main()
