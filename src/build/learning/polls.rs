//! Counts the votes of a type's pairs for the ways of wording it.
//!
//! Every distinct pair has one vote, which it shares among its wordings, so that one famous pair does
//! not decide. Nor does one sentence with a long list in it. Wordings of one verb or one noun, in any
//! voice and with any preposition, have one sense.

use std::collections::{BTreeMap, BTreeSet};

use framewright_pipeline::counts::{Example, Linkage, Phrasing};

use super::pairs::{AttestedPair, Clauses};
use super::thresholds::ROUNDS;
use crate::english::WordClass;
use crate::english::forms::content_words;
use crate::english::phrases::pronoun;
use crate::english::verbs::{self, COPULA};

/// The verbs that leave the meaning to a noun.
pub const LIGHT_VERBS: [&str; 2] = [COPULA, "have"];

/// The main word of a wording, and which of the pair acts or is described.
pub type Sense = (String, usize);

/// Which of the pair comes first, and the words.
pub type Wording<'a> = (usize, Linkage, &'a str);

/// A type, and two of its roles.
pub type PollKey<'a> = (&'a str, [&'a str; 2]);

#[derive(Default)]
pub struct Poll<'a> {
    pub senses: BTreeMap<Sense, Votes<'a>>,
    pub weight: f64,
    pub pairs: usize,
}

#[derive(Default)]
pub struct Votes<'a> {
    pub weight: f64,
    pub clauses: u64,
    pairs: BTreeSet<&'a [String; 2]>,
    sentences: BTreeSet<&'a Option<Example>>,
    /// The number of clauses for each filler of the later role, which in a fact is the subject.
    pub subjects: BTreeMap<&'a str, u64>,
    pub wordings: BTreeMap<Wording<'a>, WordingVotes<'a>>,
}

#[derive(Default)]
pub struct WordingVotes<'a> {
    pub weight: f64,
    /// The weight of the present, and of the past.
    pub tenses: [f64; 2],
    pub lemma: &'a str,
    pub sentences: BTreeSet<&'a Option<Example>>,
    /// Its words but for "be", "have", articles and prepositions.
    pub content: Vec<String>,
}

impl Votes<'_> {
    /// The number of distinct pairs, where those of one sentence count once.
    pub fn support(&self) -> usize {
        self.pairs.len().min(self.sentences.len())
    }
}

fn content(Phrasing { verb, linkage, words, .. }: &Phrasing) -> Vec<String> {
    let mut content = content_words(words);
    content.retain(|word| !LIGHT_VERBS.contains(&&**word) && !WordClass::DETERMINER.has(word));
    if let (Linkage::Passive, Some(participle)) = (linkage, content.first_mut()) {
        participle.clone_from(verb);
    }
    content
}

fn sense(first: usize, phrasing: &Phrasing) -> Sense {
    let Phrasing { verb, linkage, words, .. } = phrasing;
    let main = if LIGHT_VERBS.contains(&&**verb) {
        // "Is an inhibitor of" is "inhibits".
        content(phrasing)
            .pop()
            .map(|noun| verbs::of_doer(&noun).unwrap_or(noun))
            .unwrap_or_default()
    } else {
        verb.clone()
    };
    // "The capital of A is B" is "B is the capital of A", and "A is cut by B" is "B cuts A".
    let has_agent = *linkage == Linkage::Passive && words.split(' ').nth(2) == Some("by");
    (main, first ^ usize::from(*linkage == Linkage::Attribute || has_agent))
}

/// Whether some words are free of "his" and its like, which hold of one subject and not of the next.
fn fits_anyone(clauses: &&Clauses) -> bool {
    let points =
        |word: &str| WordClass::DETERMINER.has(word) && !["a", "an", "the"].contains(&word);
    !clauses.statement.phrasing.words.split(' ').any(|word| points(word) || pronoun(word).is_some())
}

fn key_of<'a>(pair: &'a AttestedPair) -> PollKey<'a> {
    (&pair.kind, pair.args.map(|arg| &*arg.role))
}

/// A pair that is in several types gives each sense mostly to the type that has it most.
pub fn hold<'a>(attested: &'a [AttestedPair<'a>]) -> BTreeMap<PollKey<'a>, Poll<'a>> {
    let pairs = || attested.iter().filter(|pair| pair.is_evidence());
    let unordered = |pair: &'a AttestedPair| BTreeSet::from_iter(&pair.entities);
    let source = |pair: &'a AttestedPair, own: &Clauses<'a>| {
        (key_of(pair), &own.statement.phrasing, &own.sightings.example)
    };
    let (mut rivals, mut listed) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, f64>::new());
    for pair in pairs() {
        rivals.entry(unordered(pair)).or_default().push(pair);
        pair.clauses.iter().for_each(|own| *listed.entry(source(pair, own)).or_default() += 1.0);
    }
    let mut polls: BTreeMap<PollKey, Poll> = BTreeMap::new();
    for _ in 0..ROUNDS {
        let earlier = std::mem::take(&mut polls);
        for pair in pairs() {
            let total: f64 = pair.clauses.iter().map(|own| own.sightings.count as f64).sum();
            let (poll, rivals) =
                (polls.entry(key_of(pair)).or_default(), &rivals[&unordered(pair)]);
            poll.pairs += 1;
            for own in pair.clauses.iter().filter(fits_anyone) {
                let (main, side) = sense(own.first, &own.statement.phrasing);
                let claim = |rival: &&'a AttestedPair| {
                    let Some(poll) = earlier.get(&key_of(rival)) else { return 1.0 };
                    let side = side ^ usize::from(rival.entities != pair.entities);
                    let votes = poll.senses.get(&(main.clone(), side));
                    votes.map_or(0.0, |votes| votes.weight) / (poll.weight + 1.0) + f64::EPSILON
                };
                let share = claim(&pair) / rivals.iter().map(claim).sum::<f64>();
                let weight =
                    share * own.sightings.count as f64 / total / listed[&source(pair, own)];
                poll.weight += weight;
                poll.senses.entry((main, side)).or_default().add(pair, own, weight);
            }
        }
    }
    polls
}

impl<'a> Votes<'a> {
    fn add(&mut self, pair: &'a AttestedPair, clauses: &Clauses<'a>, weight: f64) {
        let phrasing = &clauses.statement.phrasing;
        (self.weight, self.clauses) =
            (self.weight + weight, self.clauses + clauses.sightings.count);
        self.pairs.insert(&pair.entities);
        *self.subjects.entry(&pair.entities[1]).or_default() += clauses.sightings.count;
        self.sentences.insert(&clauses.sightings.example);
        let blank = || WordingVotes {
            lemma: &phrasing.verb,
            content: content(phrasing),
            ..WordingVotes::default()
        };
        let wording = self
            .wordings
            .entry((clauses.first, phrasing.linkage, &phrasing.words))
            .or_insert_with(blank);
        wording.weight += weight;
        wording.sentences.insert(&clauses.sightings.example);
        if let Some(is_past) = phrasing.is_past {
            wording.tenses[usize::from(is_past)] += weight;
        }
    }
}
