#!/usr/bin/env python3
"""Makes src/english/data/vocabulary.tsv: how running text uses each of its common words.

Usage:
    framewright parse DATA/literature/open DATA/general DATA/raw/textbook.txt.gz |
        scripts/vocabulary.py > src/english/data/vocabulary.tsv
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

HEADER = """\
# The words that running text writes in lower case, and how it uses them. scripts/vocabulary.py
# counts them in the open articles of eLife and PLOS and in five OpenStax textbooks (CC BY).
# It is searched in place, so the rows are sorted by their bytes.
# Columns: the word; a letter for each use, the commonest first:
#   c  count noun    m  mass noun    v  verb    a  adjective    o  any other word"""

# The determiners that only a count noun takes.
COUNTING = ("a", "an", "each", "every", "one")
# Fewer sightings may be misprints or the tagger's slips.
LEAST_SIGHTINGS = 4
# A use that is rarer than this share of the word's sightings may be the tagger's slips too.
LEAST_SHARE = 0.05
# A noun that has "a" or a plural less often than this, against standing bare, is a mass noun.
COUNTED_SHARE = 0.45
# A word that follows a capital this often is the second half of a name, as "coli" is.
EPITHET_SHARE = 0.7


class Word(NamedTuple):
    form: str
    lemma: str
    tag: str
    head: int
    label: str


def sentences(lines: Iterable[str]) -> Iterator[list[Word]]:
    words: list[Word] = []
    for line in lines:
        if line[0].isdigit():
            _, form, lemma, _, tag, _, head, label, _ = line.split("\t", 8)
            words.append(Word(form, lemma, tag, int(head) - 1, label))
        elif words:
            yield words
            words = []


def count(words: list[Word], seen: defaultdict[str, Counter[str]]) -> None:
    determiners = {
        w.head: w.form.lower() for w in words if w.label in ("det", "poss", "nummod")
    }
    for place, word in enumerate(words):
        if not (word.form.isalpha() and word.form.isascii()):
            continue
        if not word.form.islower():
            if place > 0 and word.form.istitle():
                seen[word.form.lower()]["capitalised"] += 1
            continue
        own = seen[word.form]
        own["lower"] += 1
        own["epithet"] += place > 0 and words[place - 1].form[0].isupper()
        if word.tag == "NNS" and word.lemma != word.form:
            own["plural form"] += 1
            seen[word.lemma]["counted"] += 1
            seen[word.lemma]["noun"] += 1
        elif word.tag.startswith("NN"):
            own["noun"] += 1
            if word.label in ("nsubj", "nsubjpass", "dobj", "pobj", "attr"):
                own["bare"] += place not in determiners
                own["counted"] += determiners.get(place) in COUNTING
        elif word.tag.startswith("VB"):
            seen[word.lemma]["verb"] += 1
        else:
            own["adjective" if word.tag.startswith("JJ") else "other"] += 1


def uses(word: str, seen: defaultdict[str, Counter[str]]) -> str:
    own = seen[word]
    stems = (word[:-1], word[:-2], word[:-3] + "y")
    if word.endswith("s") and not any(
        stem in seen and seen[stem]["lower"] for stem in stems
    ):
        # The tagger takes "measles" for a plural, though nobody writes "measle".
        own = own + Counter(noun=own["plural form"], bare=own["plural form"])
    elif own["plural form"] > own["noun"]:
        return ""
    is_counted = own["counted"] > COUNTED_SHARE * (own["counted"] + own["bare"])
    counts = {"c" if is_counted else "m": own["noun"], "v": own["verb"]}
    counts |= {"a": own["adjective"], "o": own["other"]}
    total = sum(counts.values())
    is_name = own["capitalised"] > 2 * total or own["epithet"] > EPITHET_SHARE * total
    if is_name or len(word) < 3 or not own["lower"] and not own["verb"]:
        return ""
    least = max(LEAST_SIGHTINGS, LEAST_SHARE * total)
    ranked = sorted(counts, key=lambda use: -counts[use])
    return "".join(use for use in ranked if counts[use] >= least)


def main() -> None:
    seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for words in sentences(sys.stdin):
        count(words, seen)
    print(HEADER)
    for word in sorted(word for word in seen if word.isalpha() and word.islower()):
        if found := uses(word, seen):
            print(word, found, sep="\t")


if __name__ == "__main__":
    main()
