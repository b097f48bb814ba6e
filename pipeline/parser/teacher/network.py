"""The teacher: a tagger and graph parser on three bidirectional LSTM layers."""

import re
import zlib
from functools import cache
from pathlib import Path

import numpy as np
import torch
from corpus import key
from torch import Tensor, nn
from torch.nn import functional

WIDTH = 192
LAYERS = 3
ARC_WIDTH = 192
LABEL_WIDTH = 128
BUCKETS = 1 << 15
FARTHEST = 20
DROPOUT = 0.2
WORD_DROPOUT = 0.1
ROOT, PADDING = "<root>", "<padding>"


def shape(word: str) -> str:
    classes = (
        "A" if c.isupper() else "a" if c.isalpha() else "0" if c.isdigit() else c
        for c in word
    )
    return re.sub(r"(.)\1\1+", r"\1\1", "".join(classes))[:6]


class Words:
    """Turns words into numbers: the row of a vector, then hashes of the word and of its parts."""

    def __init__(self, path: Path) -> None:
        stored = np.load(path)
        self.rows = {
            word: row for row, word in enumerate(str(stored["words"]).split("\n"), 1)
        }
        vectors = torch.from_numpy(stored["vectors"])
        vectors = (vectors - vectors.mean(0)) / vectors.std()
        self.vectors = functional.pad(vectors, (0, 0, 1, 0))
        self.numbers = cache(self._numbers)

    def _numbers(self, word: str) -> list[int]:
        known = key(word)
        parts = (known, known[-2:], known[-3:], known[-4:], known[:3], shape(word))
        hashes = (
            zlib.crc32(f"{kind}{part}".encode()) % BUCKETS
            for kind, part in enumerate(parts)
        )
        return [self.rows.get(known, 0), *hashes]

    def batch(self, sentences: list[list[str]]) -> Tensor:
        longest = max(map(len, sentences))
        padded = (
            [ROOT, *words] + [PADDING] * (longest - len(words)) for words in sentences
        )
        return torch.tensor(
            [[self.numbers(word) for word in words] for words in padded]
        )


# The checks run without PyTorch, so they do not know the base class.
class Network(nn.Module):  # type: ignore[misc]
    def __init__(self, vectors: Tensor, tags: int, labels: int) -> None:
        super().__init__()
        self.vectors = vectors
        self.from_vector = nn.Linear(vectors.shape[1], WIDTH)
        self.parts = nn.Embedding(BUCKETS, WIDTH, sparse=True)
        nn.init.normal_(self.parts.weight, std=0.05)
        inputs = [WIDTH] + [2 * WIDTH] * (LAYERS - 1)
        self.layers = nn.ModuleList(
            nn.LSTM(size, WIDTH, batch_first=True, bidirectional=True)
            for size in inputs
        )
        self.norm = nn.LayerNorm(2 * WIDTH)
        self.tag = nn.Linear(2 * WIDTH, tags)
        self.roles = nn.Linear(2 * WIDTH, 2 * ARC_WIDTH + 2 * LABEL_WIDTH)
        self.arc = nn.Linear(ARC_WIDTH, ARC_WIDTH)
        self.distance = nn.Linear(ARC_WIDTH, 2 * FARTHEST + 1)
        self.label = nn.Linear(3 * LABEL_WIDTH, labels)

    def drop(self, states: Tensor) -> Tensor:
        """Drops the same units at every word of a sentence."""
        ones = states.new_ones(states.shape[0], 1, states.shape[2])
        return states * functional.dropout(ones, DROPOUT, self.training)

    def forward(
        self, numbers: Tensor, is_word: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The scores of each word's tags and heads, and what `labels` needs."""
        kept = functional.dropout(
            torch.ones(*numbers.shape, 1), WORD_DROPOUT, self.training
        )
        states = self.from_vector(self.vectors[numbers[..., 0]] * kept[:, :, 0])
        states = states + (self.parts(numbers[..., 1:]) * kept[:, :, 1:]).sum(2)
        for depth, layer in enumerate(self.layers):
            output, _ = layer(self.drop(states))
            states = states + output if depth else output
        states = self.drop(self.norm(states))
        roles = self.drop(functional.leaky_relu(self.roles(states), 0.1))
        child, head, for_labels = roles.split(
            [ARC_WIDTH, ARC_WIDTH, 2 * LABEL_WIDTH], 2
        )
        arcs = self.arc(child) @ head.transpose(1, 2) / ARC_WIDTH**0.5
        places = torch.arange(numbers.shape[1])
        offsets = (places - places[:, None]).clamp(-FARTHEST, FARTHEST) + FARTHEST
        arcs = arcs + self.distance(child).gather(2, offsets.expand_as(arcs))
        may_head = (is_word | (places == 0))[:, None, :] & (offsets != FARTHEST)
        return self.tag(states), arcs.masked_fill(~may_head, -1e4), for_labels

    def labels(self, for_labels: Tensor, heads: Tensor) -> Tensor:
        child, head = for_labels.chunk(2, 2)
        head = head.gather(1, heads[..., None].expand_as(head))
        scores: Tensor = self.label(torch.cat([child, head, child * head], 2))
        return scores
