"""Does with another library what Framewright does with raw text, and prints a count.

Each peer is imported only in its own run.
"""

import argparse
import os
from pathlib import Path

# As many as Framewright sends at a time.
SPACY_BATCH = 256


def extract(folder: Path) -> int:
    """The paragraphs, captions and abstracts, which it leaves unsplit."""
    import pubmed_parser

    found = 0
    for path in sorted(folder.iterdir()):
        if path.suffix == ".gz":
            found += sum(1 for _ in pubmed_parser.parse_medline_xml(str(path)))
        else:
            found += len(pubmed_parser.parse_pubmed_paragraph(str(path), True))
    return found


def parse(sentences: Path) -> int:
    """Parses the output of `framewright sentences` on every core."""
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    import spacy

    nlp = spacy.load("en_core_web_md", exclude=["ner"])
    with sentences.open(encoding="utf-8") as lines:
        texts = [line.rstrip("\n").split("\t", 1)[1] for line in lines]
    cores = len(os.sched_getaffinity(0))
    return sum(1 for _ in nlp.pipe(texts, batch_size=SPACY_BATCH, n_process=cores))


def main() -> None:
    peers = {"pubmed_parser": extract, "spacy": parse}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", choices=peers)
    parser.add_argument("path", type=Path)
    args = parser.parse_args()
    print(peers[args.peer](args.path))


if __name__ == "__main__":
    main()
