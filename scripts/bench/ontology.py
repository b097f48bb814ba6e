"""Writes an ontology of any size that is shaped like the Gene Ontology.

Its terms are made of a corpus's words. As in a real ontology, a few thousand are common
words and phrases, and the rest are rare phrases of common words, which a matcher must
start on and give up. The same corpus, sizes and seed give the same ontology in either
format.
"""

import argparse
import gzip
import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, islice
from pathlib import Path

from grow import FORM, LEMMA, UPOS, is_word, positive

EVENT_SHARE = 0.6
# Of the entities, those that are places.
PLACE_SHARE = 0.08
# Of the classes, those labelled with a word or phrase that the corpus has.
COMMON_SHARE = 0.06
# Of the events outside the widest family, those that regulate another.
REGULATION_SHARE = 0.25
# Of the classes outside the widest families, those with a second parent.
SECOND_PARENT_SHARE = 0.15
# Of the events, those that are a part of another.
PART_SHARE = 0.15
# The most of the entities that the widest family may take.
WIDEST_SHARE = 0.8
# How many of each word class's commonest lemmas are used.
VOCABULARY = 4000
FEWEST_WORDS = 20
# Leaves room for the roots, the genera and the places beside the widest family.
FEWEST_CLASSES = 100
ACTION_ENDINGS = ("tion", "sion", "sis", "ment", "ance")
GERUND = re.compile(rb"[a-z]+ing")
OBO = "http://purl.obolibrary.org/obo/"

RELATIONS = {
    "BFO:0000050": "part of",
    "BFO:0000066": "occurs in",
    "RO:0002211": "regulates",
    "RO:0002212": "negatively regulates",
    "RO:0002213": "positively regulates",
    "RO:0002233": "has input",
    "RO:0002296": "results in development of",
    "RO:0002333": "enabled by",
    "RO:0002338": "has target start location",
    "RO:0002339": "has target end location",
    "RO:0002342": "results in transport across",
    "RO:0002588": "results in assembly of",
    "RO:0004008": "has primary output",
    "RO:0004009": "has primary input",
}
RELATION_IDS = {name: curie for curie, name in RELATIONS.items()}


@dataclass(frozen=True)
class Pattern:
    """A family of events. Each wording has a slot for each relation, in order."""

    genus: str
    relations: tuple[str, ...]
    wordings: tuple[str, ...]


# `{verb}` and `{action}` are words of the corpus, so that heads vary as GO's do.
PATTERNS = (
    Pattern(
        "transport",
        ("has primary input", "has target start location", "has target end location"),
        ("{0} transport from {1} to {2}", "{1} to {2} {0} transport"),
    ),
    Pattern(
        "import",
        ("has primary input", "results in transport across"),
        ("{0} import across {1}", "{0} uptake through {1}"),
    ),
    Pattern(
        "biosynthetic process",
        ("has primary output",),
        ("{0} biosynthetic process", "{0} biosynthesis", "{0} formation"),
    ),
    Pattern(
        "catabolic process",
        ("has primary input",),
        ("{0} catabolic process", "{0} breakdown", "{0} degradation"),
    ),
    Pattern(
        "kinase activity",
        ("has input",),
        ("{0} kinase activity", "{0} phosphotransferase activity"),
    ),
    Pattern(
        "assembly",
        ("results in assembly of", "occurs in"),
        ("{0} assembly in {1}", "{1} {0} assembly"),
    ),
    Pattern(
        "development",
        ("results in development of",),
        ("{0} development", "development of {0}"),
    ),
    Pattern(
        "cellular process",
        ("has input", "enabled by"),
        ("{0} {action} by {1}", "{1}-mediated {0} {action}", "{1} {verb} of {0}"),
    ),
)
# The wordings of the widest family of events.
BINDINGS = ("{0} binding", "binding of {0}", "{0} {action}")
REGULATIONS: dict[str, tuple[str, ...]] = {
    "regulates": ("regulation of {0}", "modulation of {0}"),
    "negatively regulates": ("negative regulation of {0}", "inhibition of {0}"),
    "positively regulates": ("positive regulation of {0}", "activation of {0}"),
}
PLACE_RELATIONS = {
    "has target start location",
    "has target end location",
    "results in transport across",
    "occurs in",
}


@dataclass(eq=False)
class Class:
    """A class. With differentia, its genus is its first parent."""

    id: str
    label: str
    parents: list["Class"]
    differentia: list[tuple[str, "Class"]] = field(default_factory=list)
    wordings: tuple[str, ...] = ()
    part_of: "Class | None" = None
    synonyms: list[str] = field(default_factory=list)


class Words:
    """The commonest of some words, to be drawn at random."""

    def __init__(self, counts: Counter[str]) -> None:
        common = counts.most_common(VOCABULARY)
        self.words = [word for word, _ in common]
        # The root flattens the counts, or a few words would be in most terms.
        self.weights = list(accumulate(times**0.5 for _, times in common))

    def draw(self, rng: random.Random) -> str:
        return rng.choices(self.words, cum_weights=self.weights)[0]


@dataclass(frozen=True)
class Vocabulary:
    nouns: Words
    actions: Words
    adjectives: Words
    # In their -ing forms, which name events.
    verbs: Words
    # Nouns and two-word noun phrases, the commonest first.
    phrases: list[str]


def read_vocabulary(paths: list[Path]) -> Vocabulary:
    nouns, actions, adjectives, verbs, phrases = (Counter[str]() for _ in range(5))
    for path in paths:
        try:
            text = path.read_bytes()
            text = gzip.decompress(text) if path.suffix == ".gz" else text
        except (OSError, EOFError) as error:
            raise SystemExit(f"{path}: cannot read it: {error}") from error
        modifier = ""
        for line in text.splitlines():
            row = line.split(b"\t", UPOS + 1)
            before, modifier = modifier, ""
            if not is_word(row) or len(row[LEMMA]) < 3 or not row[LEMMA].isalpha():
                continue
            word = row[LEMMA].decode().lower()
            if row[UPOS] == b"NOUN":
                (actions if word.endswith(ACTION_ENDINGS) else nouns)[word] += 1
                phrases[word] += 1
                if before:
                    phrases[f"{before} {word}"] += 1
                modifier = word
            elif row[UPOS] == b"ADJ":
                adjectives[word] += 1
                modifier = word
            elif row[UPOS] == b"VERB" and GERUND.fullmatch(row[FORM]):
                verbs[row[FORM].decode()] += 1
    if min(map(len, (nouns, actions, adjectives, verbs))) < FEWEST_WORDS:
        raise SystemExit("the corpus has too few words; give more tagged CoNLL-U")
    ranked = [phrase for phrase, _ in phrases.most_common()]
    return Vocabulary(
        Words(nouns), Words(actions), Words(adjectives), Words(verbs), ranked
    )


class Generator:
    """Makes classes whose parents all come before them, so there are no cycles."""

    def __init__(self, vocabulary: Vocabulary, seed: int) -> None:
        self.words = vocabulary
        self.rng = random.Random(seed)
        self.classes: list[Class] = []
        self.terms: set[str] = set()
        self.entities: list[Class] = []
        self.places: list[Class] = []
        # These come first, so that no word of the corpus takes their labels.
        self.root = self.add_root("GO:0008150", "biological process")
        labels = ("binding", "regulation", *(pattern.genus for pattern in PATTERNS))
        self.genera = [self.add("GO", label, [self.root]) for label in labels]

    def new_term(self, term: str) -> str:
        """A term that is not taken, narrowed with modifiers if need be."""
        while term in self.terms:
            term = f"{self.modifier()} {term}"
        self.terms.add(term)
        return term

    def modifier(self) -> str:
        words = self.rng.choice((self.words.adjectives, self.words.nouns))
        return words.draw(self.rng)

    def add(self, prefix: str, label: str, parents: list[Class]) -> Class:
        # High numbers keep clear of the ids that have a meaning, such as the roots.
        curie = f"{prefix}:{9_000_000 + len(self.classes)}"
        self.classes.append(Class(curie, self.new_term(label), parents))
        return self.classes[-1]

    def add_root(self, curie: str, label: str) -> Class:
        root = self.add("", label, [])
        root.id = curie
        return root

    def parents_in(self, tree: list[Class]) -> list[Class]:
        """Any earlier class may be a parent, so depth grows as the logarithm of size."""
        count = 2 if self.rng.random() < SECOND_PARENT_SHARE else 1
        return self.rng.sample(tree, min(count, len(tree)))

    def common(self, count: int, *, actions: bool) -> list[str]:
        """The corpus's commonest names of events or entities, the commonest last."""
        phrases = (
            phrase
            for phrase in self.words.phrases
            if phrase.endswith(ACTION_ENDINGS) == actions and phrase not in self.terms
        )
        return list(islice(phrases, int(count * COMMON_SHARE)))[::-1]

    def noun_phrase(self) -> str:
        modifiers = [self.modifier() for _ in range(self.rng.choice((1, 1, 2)))]
        return " ".join([*modifiers, self.words.nouns.draw(self.rng)])

    def add_entities(self, count: int, widest: int) -> None:
        end = len(self.classes) + count
        tree = [self.add_root("CHEBI:24431", "chemical entity")]
        self.places = [self.add_root("GO:0005575", "cellular component")]
        wide = self.add("CHEBI", "protein", tree[:1])
        common = self.common(count, actions=False)
        for _ in range(int(count * PLACE_SHARE)):
            is_common = common and self.rng.random() < PLACE_SHARE
            label = common.pop() if is_common else self.noun_phrase()
            self.places.append(self.add("GO", label, self.parents_in(self.places)))
        while len(self.classes) < end - widest:
            label = common.pop() if common else self.noun_phrase()
            tree.append(self.add("CHEBI", label, self.parents_in(tree)))
        family = [self.add("CHEBI", self.noun_phrase(), [wide]) for _ in range(widest)]
        self.places = self.places[1:]
        self.entities = [wide, *tree[1:], *family]

    def filler(self, relation: str) -> Class:
        """Cubing favours the early classes, which have the common names."""
        pool = self.places if relation in PLACE_RELATIONS else self.entities
        return pool[int(len(pool) * self.rng.random() ** 3)]

    def word(self, wording: str, names: list[str]) -> str:
        action, verb = self.words.actions, self.words.verbs
        return wording.format(
            *names, action=action.draw(self.rng), verb=verb.draw(self.rng)
        )

    def add_defined(
        self,
        parents: list[Class],
        differentia: list[tuple[str, Class]],
        wordings: tuple[str, ...],
    ) -> Class:
        label = self.word(wordings[0], [filler.label for _, filler in differentia])
        event = self.add("GO", label, parents)
        event.differentia, event.wordings = differentia, wordings
        return event

    def add_events(self, count: int, widest: int) -> None:
        end = len(self.classes) + count - len([self.root, *self.genera])
        wide, regulation, *genera = self.genera
        trees = {pattern: [genus] for pattern, genus in zip(PATTERNS, genera)}
        plain, regulations = [self.root], [regulation]
        for label in self.common(count, actions=True):
            plain.append(self.add("GO", label, self.parents_in(plain)))
        events = plain[1:] + genera
        for _ in range(widest):
            differentia = [("has input", self.filler("has input"))]
            events.append(self.add_defined([wide], differentia, BINDINGS))
        while len(self.classes) < end:
            if self.rng.random() < REGULATION_SHARE:
                relation, wordings = self.rng.choice(list(REGULATIONS.items()))
                tree, differentia = regulations, [(relation, self.rng.choice(events))]
            else:
                pattern = self.rng.choice(PATTERNS)
                tree, wordings = trees[pattern], pattern.wordings
                differentia = [(name, self.filler(name)) for name in pattern.relations]
            # A genus counts as a parent, so the top of the tree would be too wide.
            event = self.add_defined(self.parents_in(tree), differentia, wordings)
            tree.append(event)
            if tree is not regulations:
                if self.rng.random() < PART_SHARE:
                    event.part_of = self.rng.choice(events)
                events.append(event)

    def add_synonym(self, owner: Class) -> None:
        if owner.differentia:
            names = [
                self.rng.choice([filler.label, *filler.synonyms])
                for _, filler in owner.differentia
            ]
            term = self.word(self.rng.choice(owner.wordings), names)
        else:
            term = f"{self.modifier()} {owner.label.rpartition(' ')[2]}"
        owner.synonyms.append(self.new_term(term))


def generate(
    vocabulary: Vocabulary, classes: int, terms: int, widest: int, seed: int
) -> list[Class]:
    generator = Generator(vocabulary, seed)
    events = round(classes * EVENT_SHARE)
    generator.add_entities(classes - events, widest)
    generator.add_events(events, widest)
    # Entities go first, as the synonyms of events are made of theirs.
    owners = generator.rng.choices(generator.classes, k=terms - classes)
    for owner in sorted(owners, key=lambda owner: bool(owner.differentia)):
        generator.add_synonym(owner)
    return generator.classes


def obo(classes: list[Class]) -> Iterator[str]:
    yield "format-version: 1.2\nontology: generated"
    for term in classes:
        yield f"\n[Term]\nid: {term.id}\nname: {term.label}"
        yield from (f'synonym: "{synonym}" EXACT []' for synonym in term.synonyms)
        yield from (f"is_a: {parent.id}" for parent in term.parents)
        if term.differentia:
            yield f"intersection_of: {term.parents[0].id}"
        for relation, filler in term.differentia:
            yield f"intersection_of: {RELATION_IDS[relation]} {filler.id}"
        if term.part_of:
            yield f"relationship: {RELATION_IDS['part of']} {term.part_of.id}"
    for curie, name in RELATIONS.items():
        yield f"\n[Typedef]\nid: {curie}\nname: {name}"


def iri(curie: str) -> str:
    return "obo:" + curie.replace(":", "_")


def some(relation: str, filler: Class) -> str:
    return f"ObjectSomeValuesFrom({iri(RELATION_IDS[relation])} {iri(filler.id)})"


def functional(classes: list[Class]) -> Iterator[str]:
    yield f"Prefix(obo:=<{OBO}>)"
    yield "Prefix(oboInOwl:=<http://www.geneontology.org/formats/oboInOwl#>)"
    yield "Prefix(rdfs:=<http://www.w3.org/2000/01/rdf-schema#>)"
    yield f"Ontology(<{OBO}generated.owl>"
    for curie, name in RELATIONS.items():
        yield f"Declaration(ObjectProperty({iri(curie)}))"
        yield f'AnnotationAssertion(rdfs:label {iri(curie)} "{name}")'
    for term in classes:
        name = iri(term.id)
        yield f"Declaration(Class({name}))"
        yield f'AnnotationAssertion(rdfs:label {name} "{term.label}")'
        for synonym in term.synonyms:
            yield f'AnnotationAssertion(oboInOwl:hasExactSynonym {name} "{synonym}")'
        for parent in term.parents:
            yield f"SubClassOf({name} {iri(parent.id)})"
        if term.differentia:
            parts = [iri(term.parents[0].id), *(some(*d) for d in term.differentia)]
            yield f"EquivalentClasses({name} ObjectIntersectionOf({' '.join(parts)}))"
        if term.part_of:
            yield f"SubClassOf({name} {some('part of', term.part_of)})"
    yield ")"


WRITERS = {"obo": obo, "ofn": functional}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for option, default, meaning in (
        ("--classes", 50_000, "the number of classes"),
        ("--terms", 300_000, "the number of labels and exact synonyms"),
        ("--widest", 10_000, "the direct children of one event and of one entity"),
        ("--seed", 1, "the seed of the random choices"),
    ):
        parser.add_argument(
            option,
            type=positive,
            default=default,
            metavar="N",
            help=f"{meaning} (default: %(default)s)",
        )
    parser.add_argument(
        "--format", choices=WRITERS, default="obo", help="(default: %(default)s)"
    )
    parser.add_argument(
        "--corpus",
        type=Path,
        nargs="+",
        required=True,
        metavar="FILE",
        help="CoNLL-U, plain or gzip",
    )
    parser.add_argument("--out", type=Path, required=True, metavar="FILE")
    args = parser.parse_args()
    if args.classes < FEWEST_CLASSES:
        parser.error(f"--classes must be {FEWEST_CLASSES} or more")
    if args.terms < args.classes:
        parser.error("--terms must be at least --classes, as each class has a label")
    most = int(args.classes * (1 - EVENT_SHARE) * WIDEST_SHARE)
    if args.widest > most:
        parser.error(f"--widest can be at most {most} with {args.classes} classes")
    vocabulary = read_vocabulary(args.corpus)
    classes = generate(vocabulary, args.classes, args.terms, args.widest, args.seed)
    args.out.parent.mkdir(parents=True, exist_ok=True)
    with args.out.open("w", encoding="utf-8") as out:
        out.writelines(f"{line}\n" for line in WRITERS[args.format](classes))
    terms = sum(1 + len(term.synonyms) for term in classes)
    print(f"{args.out}: {len(classes):,} classes, {terms:,} terms")


if __name__ == "__main__":
    main()
