"""Trains the teacher on a treebank.

train.py VECTORS.npz TREEBANK.conllu TEACHER.pt
"""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

import torch
from corpus import SEED, Tree, trees
from network import Network, Words
from torch import Tensor
from torch.nn.functional import cross_entropy

EPOCHS = 12
BATCH_WORDS = 800
RATE = 3e-3
WARM_UP = 0.02


def batches(treebank: list[Tree]) -> Iterator[list[Tree]]:
    """Sentences of about one length, so that little is padding."""
    batch: list[Tree] = []
    for tree in sorted(treebank, key=lambda tree: len(tree.words) + random.random()):
        batch.append(tree)
        if len(batch) * len(tree.words) >= BATCH_WORDS:
            yield batch
            batch = []
    if batch:
        yield batch


def padded(rows: list[list[int]]) -> Tensor:
    """Has -1 for the root and for the padding."""
    longest = max(map(len, rows))
    return torch.tensor([[-1, *row] + [-1] * (longest - len(row)) for row in rows])


def main(vectors: Path, treebank_path: Path, out: Path) -> None:
    random.seed(SEED)
    torch.manual_seed(SEED)
    words, treebank = Words(vectors), list(trees(treebank_path))
    tags = sorted({tag for tree in treebank for tag in tree.tags})
    labels = sorted({label for tree in treebank for label in tree.labels})
    network = Network(words.vectors, len(tags), len(labels))
    dense = [
        weights
        for weights in network.parameters()
        if weights is not network.parts.weight
    ]
    optimisers = [
        torch.optim.AdamW(dense, betas=(0.9, 0.95), weight_decay=0.02, fused=True),
        torch.optim.SparseAdam([network.parts.weight], betas=(0.9, 0.95)),
    ]
    for epoch in range(EPOCHS):
        order, right, seen = list(batches(treebank)), 0, 0
        random.shuffle(order)
        for step, batch in enumerate(order):
            heads = padded([tree.heads for tree in batch])
            true_tags = padded(
                [[tags.index(tag) for tag in tree.tags] for tree in batch]
            )
            true_labels = padded(
                [[labels.index(name) for name in tree.labels] for tree in batch]
            )
            is_word = heads >= 0
            tag_scores, arcs, rest = network(
                words.batch([tree.words for tree in batch]), is_word
            )
            label_scores = network.labels(rest, heads.clamp(min=0))
            pairs = (
                (tag_scores, true_tags),
                (arcs, heads),
                (label_scores, true_labels),
            )
            losses = [
                cross_entropy(scores[is_word], truth[is_word])
                for scores, truth in pairs
            ]
            torch.autograd.backward(losses)
            torch.nn.utils.clip_grad_norm_(dense, 1.0)
            done = (epoch + step / len(order)) / EPOCHS
            for optimiser in optimisers:
                optimiser.param_groups[0]["lr"] = RATE * min(
                    done / WARM_UP + 0.01, 1 - done
                )
                optimiser.step()
                optimiser.zero_grad()
            right += int((arcs.argmax(2) == heads).sum())
            seen += int(is_word.sum())
        print(
            f"teacher, epoch {epoch + 1}: {right / seen:.1%} of heads right",
            file=sys.stderr,
        )
    torch.save({"tags": tags, "labels": labels, "weights": network.state_dict()}, out)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
