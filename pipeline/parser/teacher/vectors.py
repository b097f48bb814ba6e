"""Gives each word a vector and a cluster, from the words that stand beside it.

    vectors.py VECTORS.npz CLUSTERS.tsv TOKENISED...

The vectors factorise a table of pointwise mutual information. Its contexts keep their distance and
side, so words come out alike when their syntax is, and not merely their topic.
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np
from corpus import SEED, key, sentences
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

MIN_COUNT = 4
CONTEXT_WORDS = 5000
OFFSETS = (-2, -1, 1, 2)
DIMENSIONS = 128
CLUSTERS = 512
EDGE = ""


def mutual_information(text: np.ndarray, words: int) -> sparse.csr_matrix:
    """A row for each word. In `text`, the number `words` stands for a word too rare to have one."""
    blocks = []
    for offset in OFFSETS:
        context = np.roll(text, -offset)
        known = (text < words) & (context < CONTEXT_WORDS)
        ones = np.ones(known.sum(), np.float32)
        pairs = (text[known], context[known])
        blocks.append(sparse.csr_matrix((ones, pairs), shape=(words, CONTEXT_WORDS)))
    table = sparse.hstack(blocks).tocoo()
    of_word, of_context = np.ravel(table.sum(1)), np.ravel(table.sum(0)) ** 0.75
    expected = of_word[table.row] * of_context[table.col] / of_context.sum()
    table.data = np.log1p(table.data / expected).astype(np.float32)
    return table.tocsr()


def main(vectors_path: Path, clusters_path: Path, *texts: Path) -> None:
    spellings: dict[str, int] = {}
    ids = (
        spellings.setdefault(word, len(spellings))
        for path in texts
        for sentence in sentences(path)
        for word in (*sentence, EDGE)
    )
    text = np.fromiter(ids, np.int32)
    counts: Counter[str] = Counter()
    for spelling, count in zip(spellings, np.bincount(text).tolist(), strict=True):
        counts[key(spelling)] += count
    words = [word for word, count in counts.most_common() if count >= MIN_COUNT]
    rank = {word: at for at, word in enumerate(words)}
    text = np.array([rank.get(key(word), len(words)) for word in spellings], np.int32)[
        text
    ]

    table = normalize(mutual_information(text, len(words)))
    left, values, _ = randomized_svd(table, DIMENSIONS, n_iter=4, random_state=SEED)
    vectors = normalize(left * np.sqrt(values)).astype(np.float32)
    np.savez(vectors_path, words="\n".join(words), vectors=vectors)

    weights = np.log([counts[word] for word in words])
    means = KMeans(CLUSTERS, n_init=1, max_iter=30, random_state=SEED)
    clusters = means.fit_predict(vectors, sample_weight=weights)
    rows = (
        f"{word}\t{cluster}\n"
        for word, cluster in zip(words, clusters, strict=True)
        if word
    )
    clusters_path.write_text("".join(rows), encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
