"""Reads and writes the files that pass between the steps of training."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

SEED = 1
DIGITS = re.compile(r"[0-9]+")


@dataclass
class Tree:
    """A parsed sentence. Heads count from 1, and the root's is 0."""

    words: list[str]
    tags: list[str]
    heads: list[int]
    labels: list[str]
    lemmas: list[str]

    def conllu(self) -> str:
        rows = zip(
            self.words, self.lemmas, self.tags, self.heads, self.labels, strict=True
        )
        lines = (
            f"{number}\t{word}\t{lemma}\t_\t{tag}\t_\t{head}\t{label}\t_\t_\n"
            for number, (word, lemma, tag, head, label) in enumerate(rows, 1)
        )
        return "".join(lines) + "\n"


def key(word: str) -> str:
    """The spelling under which a word is known: in lower case, with 0 for every number."""
    return DIGITS.sub("0", word.lower())


def sentences(path: Path) -> Iterator[list[str]]:
    """The words of a file that has a tokenised sentence on each line."""
    with path.open(encoding="utf-8", newline="\n") as lines:
        yield from (line.rstrip("\n").split(" ") for line in lines)


def trees(path: Path) -> Iterator[Tree]:
    for block in path.read_text(encoding="utf-8").split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n") if line[:1].isdigit()]
        if rows:
            _, words, lemmas, _, tags, _, heads, labels, *_ = map(
                list, zip(*rows, strict=True)
            )
            yield Tree(words, tags, [int(head) for head in heads], labels, lemmas)
