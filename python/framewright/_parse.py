"""The built-in parser."""

import re
from dataclasses import dataclass, field

from . import _native
from ._messages import tell

# In CoNLL-U, a blank line ends each tree.
_TREE = re.compile(r"(?:[^\n]+\n)+\n")
_TEXT = "# text = "


@dataclass(frozen=True, slots=True)
class Word:
    """One word of a tree, with the columns of CoNLL-U that the parser fills.

    Attributes:
        id: Its number in the sentence, from 1.
        form: The word as it is written.
        lemma: Its base form.
        upos: Its universal part of speech, such as "VERB".
        xpos: Its Penn tag, such as "VBZ".
        head: The id of the word that it depends on, or 0 for the root.
        deprel: Its ClearNLP label, such as "nsubj".
        space_after: Whether a space follows it.
    """

    id: int
    form: str
    lemma: str
    upos: str
    xpos: str
    head: int
    deprel: str
    space_after: bool


@dataclass(frozen=True, slots=True)
class Tree:
    """A parsed sentence.

    Attributes:
        text: The sentence, with its white space tidied.
        words: Its words, in order.
        conllu: Its lines as `framewright parse` prints them, with the closing blank one.
    """

    text: str
    words: list[Word]
    conllu: str = field(repr=False)


def parse(text: str, *, lines: bool = False, threads: int | None = None) -> list[Tree]:
    """Split a text into sentences and parse each, as `framewright parse` does.

    Args:
        text: English prose, or the content of any other file that a corpus may have.
        lines: Whether each line is one sentence, which gets exactly one tree.
        threads: The number of threads. The default is the number of cores.

    Returns:
        The tree of each sentence. Text in another language is left out with a warning.

    Raises:
        TypeError: The text is no str.
        ValueError: The text is malformed XML or CoNLL-U.
    """
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}")
    conllu = _native.parse(text, lines, threads, tell)
    return [_tree(block[0]) for block in _TREE.finditer(conllu)]


def _tree(conllu: str) -> Tree:
    rows = conllu.rstrip("\n").split("\n")
    text = next(row.removeprefix(_TEXT) for row in rows if row.startswith(_TEXT))
    return Tree(text, [_word(row) for row in rows if not row.startswith("#")], conllu)


def _word(row: str) -> Word:
    number, form, lemma, upos, xpos, _, head, deprel, _, misc = row.split("\t")
    space_after = "SpaceAfter=No" not in misc
    return Word(int(number), form, lemma, upos, xpos, int(head), deprel, space_after)
