"""Counts verb frames with another CoNLL-U library, and prints the totals as JSON.

A frame here is a verb's lemma and the labels of its dependents, in order. That is less
work than Framewright does. Each peer is imported only in its own run.
"""

import argparse
import gzip
import json
from collections import Counter

Frames = Counter[tuple[str, ...]]


def count_with_treesearch(path: str) -> Frames:
    """An unordered search is the fastest way: it reads and matches on other threads.

    Walking `trees()` takes a third longer, and so does an ordered search.
    """
    import treesearch

    matches = treesearch.search(path, 'MATCH { V [upos="VERB"]; }', ordered=False)
    verbs = (tree.word(match["V"]) for tree, match in matches)
    return Counter(
        (verb.lemma, *[child.deprel for child in verb.children()]) for verb in verbs
    )


def count_with_conllu(path: str) -> Frames:
    """Leaving columns unparsed makes this twice as fast as the library's defaults."""
    import conllu

    fields = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel")
    as_text = dict.fromkeys(("id", "xpos", "feats", "head"), lambda row, at: row[at])
    frames: Frames = Counter()
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for words in conllu.parse_incr(file, fields, as_text):
            verbs = {w["id"]: [w["lemma"]] for w in words if w["upos"] == "VERB"}
            for word in words:
                if frame := verbs.get(word["head"]):
                    frame.append(word["deprel"])
            frames.update(map(tuple, verbs.values()))
    return frames


PEERS = {"treesearch-ud": count_with_treesearch, "conllu": count_with_conllu}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", choices=PEERS)
    parser.add_argument("corpus", help="a CoNLL-U file in gzip")
    args = parser.parse_args()
    frames = PEERS[args.peer](args.corpus)
    print(json.dumps({"verbs": frames.total(), "frames": len(frames)}))


if __name__ == "__main__":
    main()
