"""Turns knowledge-base events into English, with wording learnt from a corpus.

`build` makes a model from a knowledge base and a corpus. A `Model` words single events
and describes groups of them. `parse` gives the trees of the built-in parser.

Every call releases the GIL and stops on Ctrl-C. Warnings about the input have the
category `FramewrightWarning`, and other messages go to the logger "framewright".
"""

from . import _native
from ._build import FileCounts, ParserCounts, Report, build
from ._messages import FramewrightWarning
from ._model import Model
from ._parse import Tree, Word, parse
from ._results import (
    Attestation,
    Candidate,
    Case,
    Description,
    Explanation,
    Factor,
    Link,
    Sentence,
    WordedEvent,
)

__version__: str = _native.VERSION

__all__ = [
    "Attestation",
    "Candidate",
    "Case",
    "Description",
    "Explanation",
    "Factor",
    "FileCounts",
    "FramewrightWarning",
    "Link",
    "Model",
    "ParserCounts",
    "Report",
    "Sentence",
    "Tree",
    "Word",
    "WordedEvent",
    "__version__",
    "build",
    "parse",
]
