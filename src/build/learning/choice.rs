//! Chooses the wording of one type from its poll: the best sense first, and then its commonest wording.
//! The type's name limits both.

use std::collections::BTreeMap;

use framewright_pipeline::counts::Linkage;

use super::polls::{LIGHT_VERBS, Poll, Sense, Votes, Wording, WordingVotes};
use super::thresholds::*;
use crate::english::forms::{are_forms, content_words};
use crate::english::predicate::Predicate;
use crate::english::{WordClass, counted, verbs};
use crate::event::ids::is_code;
use crate::event::{Event, SUBJECT};
use crate::lexicon::fact_name;
use crate::model::learnt::Relation;

/// What a type's name allows.
pub enum Name {
    /// It is a code, which says nothing.
    None,
    /// A verb phrase, which says the relation already, so that only its tense is left to learn.
    Verb(String),
    /// The content words of a noun.
    Noun(Vec<String>),
}

impl Name {
    /// `None` for an event whose name is English. That says more than any two of its participants do.
    pub fn of(event: &Event) -> Option<Name> {
        let words = fact_name::words(event);
        if is_code(event.label()) || !words.split(' ').any(fact_name::is_word) {
            return Some(Name::None);
        }
        let mut content = content_words(&words);
        content.retain(|word| word != "has");
        let has_sign = content.iter().any(|word| WordClass::POLARITY.has(word) || word == "not");
        (event.is_fact() && !has_sign).then(|| match fact_name::read(event).0 {
            Predicate::Verb { words, .. } if !words.starts_with("have ") => Name::Verb(words),
            _ => Name::Noun(content),
        })
    }
}

/// The choice for one type.
pub struct Choice<'c> {
    pub poll: &'c Poll<'c>,
    pub roles: [&'c str; 2],
    pub name: Name,
    pub is_fact: bool,
    /// Whether a word tells this type from the others.
    pub is_telling: &'c dyn Fn(&str) -> bool,
}

/// A sense with the best of its wordings that are allowed, and their weight.
struct Entry<'c> {
    sense: &'c Sense,
    votes: &'c Votes<'c>,
    wording: (&'c Wording<'c>, &'c WordingVotes<'c>),
    weight: f64,
}

impl<'c> Choice<'c> {
    pub fn relation(&self) -> Option<Relation> {
        let is_nameless = matches!(self.name, Name::None);
        let ranked = self.ranked(Some(SURE_SHARE));
        if let Some(control) = self.control(ranked.first()).filter(|_| is_nameless) {
            return Some(control);
        }
        let leads = ranked.get(1).is_none_or(|next| ranked[0].weight >= CLEAR_LEAD * next.weight);
        let ranked = if leads || is_nameless { ranked } else { self.ranked(None) };
        self.relation_of(ranked.first()?, leads)
    }

    /// By subject, the wording that its own clauses speak for, where that is not the `usual` one. A
    /// language is spoken in a country, but a book is written in it.
    pub fn exceptions(&self, usual: Option<&Relation>) -> Vec<(String, Relation)> {
        let ranked =
            if matches!(self.name, Name::Noun(_)) { self.ranked(Some(0.0)) } else { Vec::new() };
        let mut by_subject: BTreeMap<&str, Vec<(u64, &Entry)>> = BTreeMap::new();
        for entry in &ranked {
            for (subject, &clauses) in &entry.votes.subjects {
                by_subject.entry(subject).or_default().push((clauses, entry));
            }
        }
        let exception = |(subject, mut own): (&str, Vec<(u64, &Entry)>)| {
            own.sort_by_key(|&(clauses, _)| std::cmp::Reverse(clauses));
            let is_usual =
                |entry: &Entry| usual.is_some_and(|usual| usual.words == entry.wording.0.2);
            let rival =
                own.iter().find(|(_, entry)| is_usual(entry)).map_or(0, |&(clauses, _)| clauses);
            let (clauses, entry) = own[0];
            let leads = clauses >= GUESSING_CLAUSES && clauses as f64 > CLEAR_LEAD * rival as f64;
            Some((subject.to_owned(), self.relation_of(entry, true).filter(|_| leads)?))
        };
        by_subject.into_iter().filter_map(exception).collect()
    }

    fn relation_of(&self, entry: &Entry, leads: bool) -> Option<Relation> {
        let is_nameless = matches!(self.name, Name::None);
        let &Entry { sense: (word, side), votes, wording, weight } = entry;
        let (
            &(first, linkage, words),
            WordingVotes { tenses: [present, past], lemma, content, .. },
        ) = wording;
        let is_usual = weight >= SURE_SHARE * self.poll.weight;
        if is_nameless
            && votes.support() < SEVERAL_PAIRS
            && (!is_usual || votes.clauses < GUESSING_CLAUSES)
        {
            return None;
        }
        let is_sure = leads && !word.is_empty() && self.is_sure(word, votes);
        // An event is told from its actor, and holds at any time.
        let is_turned =
            !self.is_fact && linkage == Linkage::Passive && first != *side && content.len() == 1;
        let (first, words) = if is_turned { (*side, *lemma) } else { (first, words) };
        Some(Relation {
            words: words.into(),
            is_noun: linkage == Linkage::Attribute,
            is_past: self.is_fact && *past > 0.0 && *past >= PAST_SHARE * (present + past),
            roles: [self.roles[first], self.roles[1 - first]].map(String::from),
            is_guess: is_nameless && !is_sure,
            lemma: (*lemma).into(),
            evidence: format!("{} of {}", votes.support(), counted(self.poll.pairs, "pair")),
        })
    }

    fn is_sure(&self, word: &str, votes: &Votes) -> bool {
        votes.weight >= SURE_SHARE * self.poll.weight
            && votes.support() >= SURE_PAIRS
            && (self.is_telling)(word)
    }

    /// The plain verb for a type in which one participant controls the other, if such verbs together
    /// outweigh the `best` sense, and the verbs of joining together. It has a sign only where few pairs
    /// have the opposite one.
    fn control(&self, best: Option<&Entry>) -> Option<Relation> {
        let of_side = |side: usize| {
            let senses = self.poll.senses.iter().filter(move |((_, own), _)| *own == side);
            senses.filter_map(|((word, _), votes)| Some((sign_of(word)?, word, votes)))
        };
        let weight = |side, signs: &[i8]| -> f64 {
            of_side(side)
                .filter(|(sign, ..)| signs.contains(sign))
                .map(|(.., votes)| votes.weight)
                .sum()
        };
        let [first, second] = [0, 1].map(|side| weight(side, &[-1, 0, 1]));
        let (side, all) = if first >= second { (0, first) } else { (1, second) };
        let support: usize = of_side(side).map(|(.., votes)| votes.support()).sum();
        let joins = |verb: &str| verbs::traits(verb).is_some_and(|traits| traits.partner.is_some());
        let joining = self.poll.senses.iter().filter(|((word, _), _)| joins(word));
        let rival = joining
            .map(|(_, votes)| votes.weight)
            .sum::<f64>()
            .max(best.map_or(0.0, |best| best.weight));
        if support < SEVERAL_PAIRS || all < CLEAR_LEAD * rival {
            return None;
        }
        let is_unopposed =
            |sign: i8| sign == 0 || weight(side, &[-sign]) < OPPOSED_SHARE * weight(side, &[sign]);
        let allowed = of_side(side).filter(|&(sign, ..)| is_unopposed(sign));
        let (_, verb, votes) = allowed.max_by(|a, b| a.2.weight.total_cmp(&b.2.weight))?;
        Some(Relation {
            words: verb.clone(),
            is_noun: false,
            is_past: false,
            roles: [self.roles[side], self.roles[1 - side]].map(String::from),
            is_guess: !self.is_sure(verb, votes),
            lemma: verb.clone(),
            evidence: format!("{} of {}", votes.support(), counted(self.poll.pairs, "pair")),
        })
    }

    /// The best first. Beside a name, a wording that it does not propose needs this share of the votes.
    fn ranked(&self, least_share: Option<f64>) -> Vec<Entry<'c>> {
        let entry = |(sense, votes): (&'c Sense, &'c Votes<'c>)| {
            let allowed = votes.wordings.iter().filter(|(wording, own)| {
                self.is_proposed(wording, &own.content)
                    || least_share
                        .is_some_and(|least| self.may_replace(sense, votes, wording, own, least))
            });
            let wording = allowed.clone().max_by(|a, b| a.1.weight.total_cmp(&b.1.weight))?;
            Some(Entry { sense, votes, wording, weight: allowed.map(|(_, own)| own.weight).sum() })
        };
        let mut ranked: Vec<Entry> = self.poll.senses.iter().filter_map(entry).collect();
        ranked.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        ranked
    }

    /// Whether a wording says what the name does, no more and no less.
    fn is_proposed(&self, &(first, linkage, words): &Wording, content: &[String]) -> bool {
        match &self.name {
            Name::None => false,
            Name::Verb(own) => {
                words == own
                    && linkage != Linkage::Attribute
                    && self.roles[first].eq_ignore_ascii_case(SUBJECT)
            }
            Name::Noun(own) => says(content, own) && says(own, content),
        }
    }

    /// Whether a wording may stand for the type, though its name does not propose it.
    fn may_replace(
        &self,
        (word, _): &Sense,
        votes: &Votes,
        wording: &Wording,
        own: &WordingVotes,
        least_share: f64,
    ) -> bool {
        let (_, linkage, words) = *wording;
        // What is said of one pair may be true of no other.
        let is_general =
            own.content.len() <= 1 || own.sentences.len() > 1 || self.poll.pairs < SEVERAL_PAIRS;
        let is_bare = LIGHT_VERBS.contains(&words);
        is_general
            && !is_bare
            && sign_of(word).is_none()
            && match &self.name {
                Name::None => self.is_fact || linkage != Linkage::Attribute,
                Name::Verb(_) => false,
                Name::Noun(name) => {
                    // "The number of" says less than "the ISSN number of" does.
                    let is_part = LIGHT_VERBS.contains(&own.lemma)
                        && !words.contains('_')
                        && says(name, &own.content);
                    votes.support() >= SEVERAL_PAIRS
                        && votes.weight >= least_share * self.poll.weight
                        && (self.is_telling)(word)
                        && !is_part
                }
            }
    }
}

/// Whether some words have each of some others, in any form.
fn says(words: &[String], others: &[String]) -> bool {
    let is_form = |a: &String, b: &String| {
        are_forms(a, b) || [verbs::of_past(a), verbs::of_noun(a)].contains(&Some(b.clone()))
    };
    others.iter().all(|other| words.iter().any(|word| is_form(other, word) || is_form(word, other)))
}

/// Whether a verb raises (1), lowers (-1) or otherwise controls (0) its object, if it does.
fn sign_of(verb: &str) -> Option<i8> {
    verbs::traits(verb)?.control
}
