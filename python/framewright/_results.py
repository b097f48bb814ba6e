"""What a model returns. The fields are those of the command line's JSON Lines."""

import json
from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True, slots=True)
class Link:
    """A participant's place in a sentence.

    Attributes:
        role: The role, as the event gave it.
        entity: The entity as the event gave it, or the type of a nested event.
        slot: Its grammatical slot, such as "nsubj" or "prep_in".
        span: The start and end of its words, which are `text[start:end]`.
        links: The participants of a nested event.
    """

    role: str
    entity: str
    slot: str
    span: tuple[int, int]
    links: list["Link"]


@dataclass(frozen=True, slots=True)
class Factor:
    """One factor of a score.

    Attributes:
        name: What it measures, for people to read.
        log: Its natural logarithm.
        source: Whether it was counted in the corpus.
    """

    name: str
    log: float
    source: Literal["prior", "corpus"]


@dataclass(frozen=True, slots=True)
class Attestation:
    """A corpus sentence that attests a wording.

    Attributes:
        document: The id of its document, if that has one.
        text: The sentence.
        head: The word whose frame it shows.
        frame: The frame in that sentence.
        about: What it shares with the event.
        marks: The start and end of each word that it shares.
    """

    document: str | None
    text: str
    head: str
    frame: str
    about: Literal["participants", "participant", "verb", "frame"]
    marks: list[tuple[int, int]]


@dataclass(frozen=True, slots=True)
class Case:
    """A use of a verb in the corpus, which the scorer "cases" has adapted.

    Attributes:
        lex: The verb with its prepositions, such as "remind_of".
        verb: The verb alone.
        attributes: The value of each attribute, in the order of the template.
        template: Its words with a gap for each value.
        activation: Half the sum of its values' similarities to the event's.
        document: The id of its document, if that has one.
        text: Its sentence, unless the model was built with `no_examples`.
    """

    lex: str
    verb: str
    attributes: dict[str, str]
    template: str
    activation: float | None
    document: str | None
    text: str | None


@dataclass(frozen=True, slots=True)
class Explanation:
    """Why a candidate has its score.

    Attributes:
        factors: Their logarithms add up to the score.
        example: The corpus sentence nearest to the event, if the model holds one.
        cases: The cases that the scorer "cases" used.
    """

    factors: list[Factor]
    example: Attestation | None
    cases: list[Case]


@dataclass(frozen=True, slots=True)
class Candidate:
    """One way to word an event.

    Attributes:
        text: The sentence.
        verb: The base form of its main verb.
        frame: The head and its slots in order, such as "nsubj,VB,dobj".
        score: A natural logarithm, comparable within one event and one scorer.
        unsaid: What the event had and the sentence lacks.
        review: The reasons to read it before it is published.
        references: The sources of the event, such as "PMID:7".
        links: Where each participant went.
        explain: The reasons for the score, if they were asked for.
        pinned: Whether it is a curator's own sentence.
    """

    text: str
    verb: str
    frame: str
    score: float
    unsaid: list[str]
    review: list[str]
    references: list[str]
    links: list[Link]
    explain: Explanation | None
    pinned: bool


@dataclass(frozen=True, slots=True)
class WordedEvent:
    """The ways to word one event.

    Attributes:
        id: The event's id, if it has one.
        candidates: Its candidates, best first.
    """

    id: str | None
    candidates: list[Candidate]


@dataclass(frozen=True, slots=True)
class Sentence:
    """One sentence of a description.

    Attributes:
        text: The sentence.
        events: The ids of the events that it tells.
        links: The participants that it mentions. Spans count from its own start.
        references: The sources of its events, such as "PMID:7".
        review: The reasons to read it before it is published.
        paragraph: The number of its paragraph, from 0.
        pinned: Whether it is a curator's own sentence.
    """

    text: str
    events: list[str]
    links: list[Link]
    references: list[str]
    review: list[str]
    paragraph: int
    pinned: bool


@dataclass(frozen=True, slots=True)
class Description:
    """The text of one group of events, such as a pathway or a gene.

    Attributes:
        id: The group's name, if it has one.
        title: The title that its source gives it.
        text: Its sentences, with a blank line between paragraphs.
        unsaid: What the events had and the text lacks.
        sentences: Its sentences, in the order of the text.
        markdown: The text under its heading, with links for any citations.
    """

    id: str | None
    title: str | None
    text: str
    unsaid: list[str]
    sentences: list[Sentence]
    markdown: str = field(repr=False)


def candidates_of(text: str) -> list[Candidate]:
    """Read the JSON of an event's candidates."""
    return [_candidate(fields) for fields in json.loads(text)]


def description_of(text: str, markdown: str) -> Description:
    """Read the JSON of a description."""
    fields = json.loads(text)
    fields["sentences"] = [_sentence(sentence) for sentence in fields["sentences"]]
    return Description(**fields, markdown=markdown)


def _candidate(fields: dict[str, Any]) -> Candidate:
    fields["links"] = _links(fields)
    fields["explain"] = _explanation(fields["explain"]) if "explain" in fields else None
    fields.setdefault("pinned", False)
    return Candidate(**fields)


def _sentence(fields: dict[str, Any]) -> Sentence:
    fields["links"] = _links(fields)
    fields.setdefault("pinned", False)
    return Sentence(**fields)


def _links(owner: dict[str, Any]) -> list[Link]:
    return [
        Link(**link | {"span": tuple(link["span"]), "links": _links(link)})
        for link in owner.get("links", [])
    ]


def _explanation(fields: dict[str, Any]) -> Explanation:
    if example := fields["example"]:
        example["marks"] = [tuple(mark) for mark in example["marks"]]
    return Explanation(
        factors=[Factor(**factor) for factor in fields["factors"]],
        example=Attestation(**example) if example else None,
        cases=[Case(**{"activation": None} | case) for case in fields.get("cases", [])],
    )
