"""Scores the built-in parser on three treebanks, and fails if it misses a target.

    parser_accuracy.py BINARY DATA [OTHER PARSER...]

The other parser is a command that turns a sentence a line into one CoNLL-U tree a line.
Its figures are printed too. docs/accuracy.md explains the measures.
"""

import gzip
import re
import subprocess
import sys
import tarfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

BRACKETS = dict(zip(["LRB", "RRB", "LSB", "RSB", "LCB", "RCB"], "()[]{}", strict=True))
BE = {"be", "am", "is", "are", "was", "were", "been", "being", "'s", "’s", "'re", "'m"}
SLOTS = {"nsubj:pass": "nsubjpass", "obj": "dobj"}
CORE_SLOTS = {"nsubj", "nsubjpass", "dobj"}


@dataclass(eq=False)
class Word:
    """`span` counts the sentence's characters, without its white space."""

    form: str
    lemma: str
    universal_tag: str
    tag: str
    label: str
    span: range
    touches_next: bool
    head: "Word | None" = None

    def overlaps(self, other: "Word") -> bool:
        return self.span.start < other.span.stop and other.span.start < self.span.stop


Tree = list[Word]
Triple = tuple[Word, str, Word]


def trees(conllu: str) -> Iterator[Tree]:
    for block in conllu.split("\n\n"):
        rows = [row.split("\t") for row in block.split("\n") if re.match(r"\d+\t", row)]
        tree: Tree = []
        for _, form, lemma, universal, tag, _, _, label, _, notes, *_ in rows:
            form = re.sub("-([LR][RSC]B)-", lambda name: BRACKETS[name[1]], form)
            form = re.sub("``|''", '"', form)
            start = tree[-1].span.stop if tree else 0
            span = range(start, start + len("".join(form.split())))
            touches = "SpaceAfter=No" in notes
            tree.append(Word(form, lemma, universal, tag, label, span, touches))
        for word, row in zip(tree, rows, strict=True):
            word.head = tree[int(row[6]) - 1] if row[6] != "0" else None
        if tree:
            yield tree


def craft_test(data: Path) -> list[Tree]:
    split = (
        line.split() for line in (data / "craft-split.tsv").read_text().split("\n")
    )
    names = {f"conllu/{row[0]}.conllu" for row in split if row[1:] == ["test"]}
    with tarfile.open(data / "corpus" / "craft.tar.gz") as archive:
        files = (archive.extractfile(file) for file in archive if file.name in names)
        return [tree for file in files if file for tree in trees(file.read().decode())]


def as_written(tree: Tree) -> str:
    """Some treebanks do not say where the spaces were."""
    text = "".join(word.form + " " * (not word.touches_next) for word in tree).strip()
    return re.sub(r"(?<=[(\[]) | (?=([.,:;%)\]]|'s|n't)( |$))", "", text)


def as_tokenised(tree: Tree) -> str:
    return " ".join(word.form for word in tree)


def triples(tree: Tree) -> Iterator[Triple]:
    """Reads the labels of ClearNLP, of Stanford and of Universal Dependencies."""
    for word in tree:
        verb, slot = word.head, SLOTS.get(word.label, word.label)
        if slot == "pobj" and verb and verb.label in ("prep", "agent"):
            slot = f"prep_{verb.form.lower()}"
            verb = verb.head
        elif slot in ("obl", "obl:agent"):
            cases = (own for own in tree if own.head is word and own.label == "case")
            slot = next((f"prep_{case.form.lower()}" for case in cases), slot)
        is_slot = slot in CORE_SLOTS or slot.startswith("prep_")
        if is_slot and verb and verb.tag[:2] == "VB" and verb.form.lower() not in BE:
            yield verb, slot, word


def triples_f1(pairs: list[tuple[Tree, Tree]]) -> float:
    matched = total = 0
    for parsed, gold in pairs:
        found, wanted = list(triples(parsed)), list(triples(gold))
        total += len(found) + len(wanted)
        for verb, slot, word in found:
            for at, (true_verb, true_slot, true_word) in enumerate(wanted):
                is_same = verb.overlaps(true_verb) and word.overlaps(true_word)
                if is_same and slot == true_slot:
                    del wanted[at]
                    matched += 2
                    break
    return 100 * matched / total


def aligned(pairs: list[tuple[Tree, Tree]]) -> Iterator[tuple[Word | None, Word]]:
    """Each gold word, after the parser's word for the same characters if it has one."""
    for parsed, gold in pairs:
        by_span = {word.span: word for word in parsed}
        yield from ((by_span.get(word.span), word) for word in gold)


def attachment(pairs: list[tuple[Tree, Tree]]) -> float:
    def arc(word: Word) -> tuple[str, range | None]:
        return word.label, word.head.span if word.head else None

    marks = [bool(word and arc(word) == arc(gold)) for word, gold in aligned(pairs)]
    return 100 * sum(marks) / len(marks)


def lemmas(pairs: list[tuple[Tree, Tree]]) -> float:
    def key(word: Word) -> str:
        """CRAFT's lemmas are in lower case, with 0 for every number."""
        return re.sub(r"\d+([.,]\d+)*", "0", word.lemma.lower())

    marks = [
        bool(word and key(word) == key(gold))
        for word, gold in aligned(pairs)
        if gold.universal_tag in ("NOUN", "VERB")
    ]
    return 100 * sum(marks) / len(marks)


def parse(
    parser: list[str], gold: list[Tree], spell: Callable[[Tree], str]
) -> list[tuple[Tree, Tree]]:
    text = "".join(spell(tree) + "\n" for tree in gold).encode()
    done = subprocess.run(parser, input=text, stdout=subprocess.PIPE, check=True)
    return list(zip(trees(done.stdout.decode()), gold, strict=True))


def main(binary: str, data: str, *other: str) -> None:
    def scheme(name: str) -> list[Tree]:
        packed = Path(data, "schemes", name).read_bytes()
        return list(trees(gzip.decompress(packed).decode()))

    craft = craft_test(Path(data))
    genia = scheme("genia-dev.stanford.conll.gz")
    web = scheme("ewt-test.propbank.conllu.gz")
    built_in = [binary, "parse", "--quiet", "--lines", "-"]
    parsers = [built_in, list(other)] if other else [built_in]
    missed = []
    for name, gold, spell, measure, target in [
        ("Triples, CRAFT", craft, as_written, triples_f1, 89),
        ("Triples, GENIA", genia, as_written, triples_f1, 85),
        ("Triples, English Web Treebank", web, as_written, triples_f1, 80),
        ("LAS, CRAFT", craft, as_tokenised, attachment, 86.5),
        ("Lemmas of verbs and nouns, CRAFT", craft, as_tokenised, lemmas, 98),
    ]:
        scores = [measure(parse(parser, gold, spell)) for parser in parsers]
        print("|", name, *(f"| {score:.1f}" for score in scores), f"| {target} |")
        if scores[0] < target:
            missed.append(name)
    if missed:
        sys.exit(f"below the target: {'; '.join(missed)}")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
