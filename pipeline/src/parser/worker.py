"""Parse sentences with spaCy on behalf of Framewright, which embeds this script.

`identify MODEL` prints what the parses depend on, without importing spaCy.
`parse MODEL` prints `# ready`, then reads batches of one sentence a line, each
ended by a blank line, and writes one CoNLL-U tree for each sentence.
"""

from __future__ import annotations

import sys

# `python -c` searches the working folder first, where any file could shadow a module.
sys.path[:] = [folder for folder in sys.path if folder]

import gc
import os
import zlib
from importlib.util import find_spec

# Importing `typing` would slow down `identify`, which every run waits for.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from spacy.language import Language
    from spacy.tokens import Doc

# Exit statuses, which spacy.rs turns into advice.
NO_SPACY = 3
NO_MODEL = 4
# Sentences in one pass through the network. Larger batches are no faster and take
# more memory, and sorting by length gains nothing.
BATCH_SIZE = 64
# Components that no column of the output depends on.
UNUSED = ["ner", "senter", "entity_ruler", "entity_linker", "textcat"]


def package_folder(name: str) -> str | None:
    """Find a package without importing it."""
    spec = find_spec(name) if name.isidentifier() else None
    return os.path.dirname(spec.origin) if spec and spec.origin else None


def read(*path: str) -> bytes:
    """Read a whole file."""
    with open(os.path.join(*path), "rb") as file:
        return file.read()


def stamps(model: str) -> bytes:
    """List the size and time of each file in a model's folder."""
    found = []
    for folder, _, names in os.walk(model):
        for path in (os.path.join(folder, name) for name in names):
            stat = os.stat(path)
            found.append((os.path.relpath(path, model), stat.st_size, stat.st_mtime_ns))
    return ascii(sorted(found)).encode()


def identify(model: str) -> None:
    """Print the version of spaCy and a checksum of the model's description."""
    library = package_folder("spacy")
    if library is None:
        sys.exit(NO_SPACY)
    about: dict[str, object] = {}
    exec(read(library, "about.py"), about)  # noqa: S102
    package = package_folder(model)
    try:
        meta = read(package or model, "meta.json")
    except OSError:
        sys.exit(NO_MODEL)
    # A package has its version in meta.json. A folder may be retrained and keep it.
    checksum = zlib.crc32(meta if package else meta + stamps(model))
    print(f"# spaCy {about['__version__']}, model {checksum:08x}")


def one_sentence(nlp: Language, line: str) -> Doc:
    """Tokenise a line. The parser keeps boundaries that are set, so cannot split it."""
    import numpy

    doc = nlp.make_doc(line)
    # Setting `is_sent_start` token by token takes quadratic time.
    starts: Any = numpy.full((len(doc), 1), -1, dtype="int64")
    starts[:1] = 1
    return doc.from_array(["SENT_START"], starts.view("uint64"))


def tree(doc: Doc) -> str:
    """Write a sentence as the rows of CoNLL-U and a blank line."""
    rows = []
    last = len(doc) - 1
    for i, token in enumerate(doc):
        head = token.head.i
        link = "0\troot" if head == i else f"{head + 1}\t{token.dep_ or '_'}"
        space = "_" if token.whitespace_ or i == last else "SpaceAfter=No"
        rows.append(
            f"{i + 1}\t{token.text}\t{token.lemma_ or '_'}\t{token.pos_ or '_'}"
            f"\t{token.tag_ or '_'}\t_\t{link}\t_\t{space}\n"
        )
    return "".join(rows) + "\n"


def multiply_with_numpy(nlp: Language) -> None:
    """Use NumPy's BLAS, with which parsing is 1.6 times as fast as with BLIS."""
    for _, component in nlp.pipeline:
        network = getattr(component, "model", None)
        if network is not None and hasattr(network, "walk"):
            for layer in network.walk():
                if getattr(layer.ops, "use_blis", False):
                    layer.ops.use_blis = False


def parse(model: str) -> None:
    """Answer batches until the input ends."""
    # Whatever a library prints, from Python or from C, goes to standard error.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    # Loading makes many objects and no garbage, so collecting would only take time.
    gc.disable()
    import spacy

    nlp = spacy.load(model, exclude=UNUSED)
    assigned = (nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names)
    if not any("token.dep" in attributes for attributes in assigned):
        sys.exit(f"the model {model} has no dependency parser")
    multiply_with_numpy(nlp)
    gc.freeze()
    gc.enable()
    answers.write(b"# ready\n")
    answers.flush()
    batch: list[str] = []
    for line in sys.stdin.buffer:
        if sentence := line.decode().rstrip("\n"):
            batch.append(sentence)
            continue
        docs = (one_sentence(nlp, sentence) for sentence in batch)
        for doc in nlp.pipe(docs, batch_size=BATCH_SIZE):
            answers.write(tree(doc).encode())
            answers.flush()
        batch.clear()


if __name__ == "__main__":
    {"identify": identify, "parse": parse}[sys.argv[1]](sys.argv[2])
