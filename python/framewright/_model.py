"""A model, which words and describes events."""

import operator
import sys
from collections.abc import Iterable
from typing import Literal, TypeAlias, overload

from . import _inputs, _native
from ._inputs import Record, Sources, StrPath
from ._messages import tell
from ._results import Candidate, Description, WordedEvent, candidates_of, description_of

Scorer: TypeAlias = Literal["blend", "m1", "m2", "m2-ling", "ling", "cases"]
Similarity: TypeAlias = Literal["depth", "distance"]
Tense: TypeAlias = Literal["present", "past"]


class Model:
    """An open model. Get one from `Model.open` or `Model.priors`.

    Several threads may use it at once. It stays valid when a new build replaces its file.
    """

    def __init__(self, native: _native.Model, origin: str = "") -> None:
        if not isinstance(native, _native.Model):
            raise TypeError("use Model.open(path) or Model.priors() to get a model")
        self._native = native
        self._origin = origin
        self._generators: dict[tuple[str, str, str], _native.Generator] = {}

    @classmethod
    def open(cls, path: StrPath) -> "Model":
        """Open a model that `build` wrote.

        Raises:
            OSError: The file cannot be read. A missing one gives `FileNotFoundError`.
            ValueError: The file is no model, or is damaged.
        """
        name = _inputs.path("path", path)
        return cls(_native.Model.open(name), f"open({name!r})")

    @classmethod
    def priors(cls) -> "Model":
        """Return a model that needs no file. It words events from their own names."""
        return cls(_native.Model.priors(), "priors()")

    def __repr__(self) -> str:
        return f"Model.{self._origin}"

    @overload
    def generate(
        self,
        event: Record,
        n: int = 1,
        *,
        scorer: Scorer = "blend",
        similarity: Similarity = "depth",
        tense: Tense = "present",
        explain: bool = False,
    ) -> list[Candidate]: ...

    @overload
    def generate(
        self,
        event: Iterable[Record],
        n: int = 1,
        *,
        scorer: Scorer = "blend",
        similarity: Similarity = "depth",
        tense: Tense = "present",
        explain: bool = False,
    ) -> list[list[Candidate]]: ...

    def generate(
        self,
        event: Record | Iterable[Record],
        n: int = 1,
        *,
        scorer: Scorer = "blend",
        similarity: Similarity = "depth",
        tense: Tense = "present",
        explain: bool = False,
    ) -> list[Candidate] | list[list[Candidate]]:
        """Word an event, or each event of a list.

        Args:
            event: A dict that holds an event, a fact or an INDRA statement, or a
                statement itself, or a list of these.
            n: The most candidates for an event.
            scorer: How the frame is chosen. Only "blend" words every event.
            similarity: How the scorer "cases" compares two words.
            tense: The tense of an event that has none of its own.
            explain: Whether each candidate gets the reasons for its score.

        Returns:
            The candidates, best first. A list of events gives such a list for each.

        Raises:
            TypeError: An event is no dict, or holds a value that JSON cannot.
            ValueError: An event is incomplete, or an option is not valid.
        """
        generator = self._generator(scorer, similarity, tense)
        found = generator.each(_inputs.records(event), _wanted(n, explain), tell)
        candidates = [candidates_of(text) for text in found]
        return candidates[0] if _inputs.is_record(event) else candidates

    def generate_all(
        self,
        events: Sources | None = None,
        n: int = 1,
        *,
        scorer: Scorer = "blend",
        similarity: Similarity = "depth",
        tense: Tense = "present",
        explain: bool = False,
        facts: bool = False,
        keep_going: bool = False,
    ) -> list[WordedEvent]:
        """Word every event of some files and records, as `framewright generate` does.

        `events`, `facts`, `keep_going` and the exceptions are as in `describe`, and the
        other arguments are as in `generate`.

        Returns:
            Each event's id and candidates. The events of ontologies come last.
        """
        generator = self._generator(scorer, similarity, tense)
        sources = [] if events is None else _inputs.sources(events)
        if events is not None and not sources:
            return []
        found = generator.all(sources, _wanted(n, explain), facts, keep_going, tell)
        return [WordedEvent(name, candidates_of(text)) for text, name in found]

    def describe(
        self,
        events: Sources | None = None,
        *,
        tense: Tense = "present",
        cite: bool = False,
        facts: bool = False,
        keep_going: bool = False,
    ) -> list[Description]:
        """Write a text for each pathway, gene or other group of events.

        Args:
            events: A path, a record, or a list of both. A path names a file or a folder
                in any format of knowledge bases. A record is whatever `generate` takes,
                or a GO-CAM model of gocam-py, as an object or a dict. The default is
                the model's own knowledge base.
            tense: The tense of the events that have none of their own.
            cite: Whether each sentence ends with its references.
            facts: Whether RDF is read as plain facts, and not as an ontology.
            keep_going: Whether an event or a file that cannot be read is left out with
                a warning, instead of raising an exception.

        Returns:
            The description of each group, in the order of the input.

        Raises:
            OSError: A file cannot be read.
            TypeError: An item is neither a path nor a record.
            ValueError: An event or a file is malformed, or an option is not valid.
        """
        sources = [] if events is None else _inputs.sources(events)
        if events is not None and not sources:
            return []
        found = self._native.describe(sources, tense, cite, facts, keep_going, tell)
        return [description_of(text, markdown) for text, markdown in found]

    def _generator(self, scorer: str, similarity: str, tense: str) -> _native.Generator:
        key = (scorer, similarity, tense)
        if key not in self._generators:
            self._generators.setdefault(key, self._native.generator(*key))
        return self._generators[key]


def _wanted(n: int, explain: bool) -> tuple[int, bool]:
    if operator.index(n) < 1:
        raise ValueError("n must be at least 1")
    return min(n, sys.maxsize), explain
