"""Parses tokenised sentences with the teacher, or with spaCy, and writes CoNLL-U.

label.py teacher VECTORS.npz TEACHER.pt TOKENISED
label.py spacy TOKENISED
"""

import sys
from collections.abc import Iterator
from itertools import batched, groupby
from pathlib import Path

import numpy as np
import spacy
import torch
from corpus import Tree, sentences
from network import Network, Words
from spacy.tokens import Doc

BATCH_SENTENCES = 128


def best_trees(scores: np.ndarray) -> list[list[int]]:
    """Eisner's algorithm: the best projective tree with one root, for sentences of one length.

    `scores` is by sentence, word and head, and the place 0 is the root's.
    """
    count, length = len(scores), scores.shape[1] - 1
    arcs = scores[:, 1:, 1:]
    # By sentence, head and the distance to the span's other end. An open span ends at a child.
    right, left, open_right, open_left = np.zeros(
        (4, count, length, length), np.float32
    )
    # A span's twin is filed under its other end, so that every sum below is of two slices.
    right_by_end, left_by_start = np.zeros((2, count, length, length), np.float32)
    split_open, split_right, split_left = np.zeros((3, count, length, length), np.int16)
    for width in range(1, length):
        starts, ends = slice(0, length - width), slice(width, length)
        sums = right[:, starts, :width] + left[:, ends, :width][..., ::-1]
        split_open[:, starts, width], best = sums.argmax(2), sums.max(2)
        open_right[:, starts, width] = best + arcs.diagonal(-width, 1, 2)
        open_left[:, ends, width] = best + arcs.diagonal(width, 1, 2)
        sums = (
            open_right[:, starts, 1 : width + 1]
            + right_by_end[:, ends, :width][..., ::-1]
        )
        split_right[:, starts, width] = sums.argmax(2) + 1
        right[:, starts, width] = right_by_end[:, ends, width] = sums.max(2)
        sums = (
            open_left[:, ends, 1 : width + 1]
            + left_by_start[:, starts, :width][..., ::-1]
        )
        split_left[:, ends, width] = sums.argmax(2) + 1
        left[:, ends, width] = left_by_start[:, starts, width] = sums.max(2)

    roots = (scores[:, 1:, 0] + left_by_start[:, 0] + right_by_end[:, -1, ::-1]).argmax(
        1
    )
    found = []
    for sentence, root in enumerate(roots.tolist()):
        heads, spans = [0] * length, [(root, 0), (root, length - 1)]
        for head, end in spans:
            if head != end:
                splits, side = (split_right, 1) if end > head else (split_left, -1)
                child = head + side * int(splits[sentence, head, abs(end - head)])
                heads[child] = head + 1
                first, last = sorted((head, child))
                middle = first + int(split_open[sentence, first, last - first])
                spans += [(child, end), (first, middle), (last, middle + 1)]
        found.append(heads)
    return found


def by_teacher(vectors: Path, teacher: Path, text: Path) -> Iterator[Tree]:
    """The trees come in order of length."""
    torch.set_grad_enabled(False)
    words, saved = Words(vectors), torch.load(teacher)
    network = Network(words.vectors, len(saved["tags"]), len(saved["labels"])).eval()
    network.load_state_dict(saved["weights"])
    for length, alike in groupby(sorted(sentences(text), key=len), len):
        for batch in batched(alike, BATCH_SENTENCES):
            is_word = (torch.arange(length + 1) > 0).expand(len(batch), -1)
            tag_scores, arcs, rest = network(words.batch(list(batch)), is_word)
            heads = best_trees(arcs.log_softmax(2).numpy())
            label_scores = network.labels(
                rest, torch.tensor([[0, *own] for own in heads])
            )
            tags, labels = (
                s[:, 1:].argmax(2).tolist() for s in (tag_scores, label_scores)
            )
            for at, forms in enumerate(batch):
                own_tags = [saved["tags"][tag] for tag in tags[at]]
                own_labels = [saved["labels"][label] for label in labels[at]]
                yield Tree(forms, own_tags, heads[at], own_labels, ["_"] * length)


def by_spacy(text: Path) -> Iterator[Tree]:
    pipeline = spacy.load("en_core_web_md", exclude=["ner"])
    docs = (
        Doc(pipeline.vocab, words, sent_starts=[True] + [False] * (len(words) - 1))
        for words in sentences(text)
    )
    for doc in pipeline.pipe(docs, batch_size=BATCH_SENTENCES):
        yield Tree(
            [word.text for word in doc],
            [word.tag_ for word in doc],
            [0 if word.head == word else word.head.i + 1 for word in doc],
            [word.dep_.lower() for word in doc],
            [word.lemma_ for word in doc],
        )


if __name__ == "__main__":
    labeller, paths = sys.argv[1], map(Path, sys.argv[2:])
    for tree in by_spacy(*paths) if labeller == "spacy" else by_teacher(*paths):
        sys.stdout.write(tree.conllu())
