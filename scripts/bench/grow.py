"""Grows a parsed corpus to any size, as one plain file and one gzip file.

The corpus is repeated. Each repeat after the first has document ids of its own and new
spellings for its rare words, so tables keyed by documents or by words grow as they
would on new text. The same corpus and size always give the same text.
"""

import argparse
import gzip
import json
import re
import tarfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path

DEFAULT_SENTENCES = 2_000_000
# The default of gzip(1), and so the level of most corpora.
GZIP_LEVEL = 6
OPEN_CLASSES = {b"NOUN", b"PROPN", b"VERB", b"ADJ"}
# A lemma seen this often or less is rare. Twenty repeats of the reference corpus then
# have ten times its lemmas, which is an exponent of 0.76 in Heaps' law.
RARE = 2
# Added to a document's number for each repeat. Real PubMed and PMC ids are below it.
ID_STEP = 100_000_000
# Control characters that mark where a repeat puts its syllable and its document's id.
SYLLABLE, DOCUMENT_ID = b"\x01", b"\x02"
FORM, LEMMA, UPOS = 1, 2, 3
TEXT = b"# text = "
NEW_DOCUMENT = re.compile(rb"^# newdoc id = (.+)$", re.MULTILINE)


@dataclass(frozen=True)
class Grown:
    """What a grown corpus holds. Lemmas are counted without regard to case."""

    sentences: int
    documents: int
    lemmas: int
    source_lemmas: int


@dataclass
class Document:
    """A document's text with marks in it, and its lemmas, marked likewise."""

    id: bytes
    sentences: list[bytes]
    lemmas: set[bytes]


@dataclass(frozen=True)
class Files:
    """A grown corpus. The summary is written last, so it vouches for the others."""

    plain: Path
    gzip: Path
    summary: Path

    @staticmethod
    def of(folder: Path, sentences: int) -> "Files":
        stem = folder / f"corpus-{sentences}"
        return Files(*map(stem.with_suffix, (".conllu", ".conllu.gz", ".json")))

    def exist(self) -> bool:
        return self.plain.exists() and self.gzip.exists() and self.summary.exists()

    def read_summary(self) -> Grown:
        return Grown(**json.loads(self.summary.read_text()))


def read_texts(corpus: Path) -> Iterator[bytes]:
    """The CoNLL-U texts in a folder, whether plain, in gzip or in tar."""
    for path in sorted(corpus.rglob("*")):
        if path.name.endswith((".tar", ".tar.gz")):
            with tarfile.open(path) as archive:
                for member in archive:
                    if member.name.endswith(".conllu") and (
                        file := archive.extractfile(member)
                    ):
                        yield file.read()
        elif path.name.endswith(".conllu.gz"):
            yield gzip.decompress(path.read_bytes())
        elif path.name.endswith(".conllu"):
            yield path.read_bytes()


def is_word(row: list[bytes]) -> bool:
    return len(row) > UPOS and row[0].isdigit()


def find_rare(sentences: list[bytes]) -> set[bytes]:
    rows = (
        line.split(b"\t") for sentence in sentences for line in sentence.split(b"\n")
    )
    seen = Counter(row[LEMMA].lower() for row in rows if is_word(row))
    return {lemma for lemma, times in seen.items() if times <= RARE}


def mark_word(word: bytes) -> bytes:
    """The mark follows the first letter, which spares capitals and endings."""
    return word[:1] + SYLLABLE + word[1:]


def add_sentence(document: Document, sentence: bytes, rare: set[bytes]) -> None:
    lines = sentence.split(b"\n")
    text_line = None
    # The `# text` line, split after the last word that was found in it.
    done, rest = b"", b""
    for index, line in enumerate(lines):
        if line.startswith(TEXT):
            text_line, done, rest = index, TEXT, line.removeprefix(TEXT)
        elif line.startswith((b"# newdoc", b"# newpar", b"# sent_id")):
            lines[index] = line.replace(b"= " + document.id, b"= " + DOCUMENT_ID)
        elif is_word(row := line.split(b"\t")):
            form, lemma = row[FORM], row[LEMMA]
            starts_with_letters = form[:1].isalpha() and lemma[:1].isalpha()
            if (
                row[UPOS] in OPEN_CLASSES
                and lemma.lower() in rare
                and starts_with_letters
            ):
                row[FORM], row[LEMMA] = mark_word(form), mark_word(lemma)
                lines[index] = b"\t".join(row)
            document.lemmas.add(row[LEMMA].lower())
            before, found, after = rest.partition(form)
            if found:
                done, rest = done + before + row[FORM], after
    if text_line is not None:
        lines[text_line] = done + rest
    document.sentences.append(b"\n".join(lines) + b"\n\n")


def read_documents(corpus: Path) -> list[Document]:
    blocks = (
        block.strip(b"\n")
        for text in read_texts(corpus)
        for block in text.split(b"\n\n")
    )
    sentences = [block for block in blocks if block]
    if not sentences or not NEW_DOCUMENT.search(sentences[0]):
        raise SystemExit(
            f"{corpus}: expected a folder of CoNLL-U files with `# newdoc id` lines"
        )
    rare = find_rare(sentences)
    documents: list[Document] = []
    for sentence in sentences:
        if start := NEW_DOCUMENT.search(sentence):
            documents.append(Document(start[1], [], set()))
        add_sentence(documents[-1], sentence, rare)
    return documents


def syllables(repeat: int) -> bytes:
    """Letters that no other repeat has, and none for the first."""
    consonants, vowels = "bdfgklmnprstvz", "aeiou"
    letters = ""
    while repeat:
        repeat, digit = divmod(repeat - 1, len(consonants) * len(vowels))
        vowel, consonant = divmod(digit, len(consonants))
        letters += vowels[vowel] + consonants[consonant]
    return letters.encode()


def fresh_id(original: bytes, repeat: int) -> bytes:
    """An id of the same kind, so that `PMID-7` stays a PubMed id."""
    if repeat == 0:
        return original
    fresh, found = re.subn(
        rb"\d+",
        lambda number: b"%d" % (int(number[0]) + repeat * ID_STEP),
        original,
        count=1,
    )
    return fresh if found else b"%b-%d" % (original, repeat)


def grow(corpus: Path, files: Files, sentences: int) -> Grown:
    """Writes whole documents until there are at least `sentences` sentences."""
    documents = read_documents(corpus)
    repeats = ((repeat, document) for repeat in count() for document in documents)
    written = written_documents = 0
    lemmas: set[bytes] = set()
    files.summary.unlink(missing_ok=True)
    with (
        files.plain.open("wb") as plain,
        gzip.GzipFile(files.gzip, "wb", GZIP_LEVEL, mtime=0) as packed,
    ):
        while written < sentences:
            repeat, document = next(repeats)
            letters = syllables(repeat)
            text = b"".join(document.sentences).replace(SYLLABLE, letters)
            text = text.replace(DOCUMENT_ID, fresh_id(document.id, repeat))
            plain.write(text)
            packed.write(text)
            lemmas.update(lemma.replace(SYLLABLE, letters) for lemma in document.lemmas)
            written += len(document.sentences)
            written_documents += 1
    source = {
        lemma.replace(SYLLABLE, b"")
        for document in documents
        for lemma in document.lemmas
    }
    grown = Grown(written, written_documents, len(lemmas), len(source))
    files.summary.write_text(json.dumps(asdict(grown)) + "\n")
    return grown


def positive(text: str) -> int:
    if (number := int(text)) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return number


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "corpus", type=Path, help="a folder of CoNLL-U: plain, gzip or tar"
    )
    parser.add_argument(
        "out", type=Path, help="the folder for corpus-N.conllu and its gzip twin"
    )
    parser.add_argument(
        "--sentences",
        type=positive,
        default=DEFAULT_SENTENCES,
        metavar="N",
        help="the least number of sentences (default: %(default)s)",
    )
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    files = Files.of(args.out, args.sentences)
    grown = grow(args.corpus, files, args.sentences)
    print(
        f"{files.plain}, {files.gzip.name}: {grown.sentences:,} sentences, "
        f"{grown.documents:,} documents, "
        f"{grown.lemmas:,} lemmas (from {grown.source_lemmas:,})"
    )


if __name__ == "__main__":
    main()
