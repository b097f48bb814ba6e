"""Parse fixtures/demo/corpus.txt into fixtures/demo/corpus.conllu.gz.

The input has one sentence a line and a blank line between documents.
Needs spaCy and its en_core_web_md model.
"""

import gzip
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc, Token

DEMO = Path(__file__).resolve().parent.parent / "fixtures" / "demo"
MODEL = "en_core_web_md"


def documents(text: str) -> list[list[str]]:
    """Split the text into documents, each a list of sentences."""
    lines = (" ".join(line.split()) for line in text.splitlines())
    return [list(group) for filled, group in groupby(lines, key=bool) if filled]


def parse(nlp: Language, line: str) -> Doc:
    """Parse a line as a single sentence."""
    doc = nlp.make_doc(line)
    # The parser keeps boundaries that are already set, so it cannot split the line.
    for token in doc:
        token.is_sent_start = token.i == 0
    doc = nlp(doc)
    roots = sum(token.head.i == token.i for token in doc)
    if roots != 1:
        raise ValueError(f"expected one root, found {roots}: {line}")
    return doc


def row(token: Token) -> str:
    """Write a token as the ten columns of CoNLL-U."""
    is_root = token.head.i == token.i
    is_last = token.i == len(token.doc) - 1
    columns = (
        str(token.i + 1),
        token.text,
        token.lemma_,
        token.pos_,
        token.tag_,
        "_",
        "0" if is_root else str(token.head.i + 1),
        "root" if is_root else token.dep_,
        "_",
        "_" if token.whitespace_ or is_last else "SpaceAfter=No",
    )
    return "\t".join(columns)


def conllu(nlp: Language, text: str) -> Iterator[str]:
    """Yield the lines of the parsed corpus."""
    for number, sentences in enumerate(documents(text), start=1):
        yield f"# newdoc id = demo-{number}"
        for position, sentence in enumerate(sentences, start=1):
            yield f"# sent_id = demo-{number}-{position}"
            yield f"# text = {sentence}"
            yield from map(row, parse(nlp, sentence))
            yield ""


def main() -> None:
    """Remake the parsed corpus."""
    text = (DEMO / "corpus.txt").read_text(encoding="utf-8")
    parsed = "".join(f"{line}\n" for line in conllu(spacy.load(MODEL), text))
    # A fixed time stamp makes the same parse give the same bytes.
    packed = gzip.compress(parsed.encode("utf-8"), mtime=0)
    (DEMO / "corpus.conllu.gz").write_bytes(packed)


if __name__ == "__main__":
    main()
