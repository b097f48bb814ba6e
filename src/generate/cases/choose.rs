//! Chooses the cases for an event: the best of each wording, and others for what that one lacks.

use foldhash::HashMap;
use framewright_core::case::{Attribute, Kind};

use super::CaseBase;
use super::query::{Reading, readings};
use super::retrieve::{FULL, Hit, Probe, Signal, Verbs, bit, bits};
use super::weights::{
    GUESSED_SIGN, NEIGHBOURS, OTHER_PARTICIPANTS, OTHER_SUBJECT, SHARPNESS, UNIT, UNLISTED_VERB,
};
use crate::english::names;
use crate::english::phrases::{pronoun, split_determiner};
use crate::english::verbs::{self, COPULA};
use crate::event::Filler;
use crate::generate::scene::{Participant, Scene};
use crate::generate::{Factor, Source};

/// One way to word an event.
#[derive(Clone)]
pub struct Choice {
    pub reading: Reading,
    /// The verb, if retrieval chose it.
    pub verb: Option<String>,
    /// The case whose template is used, then those that lend a phrase. There is none if the verb has none.
    pub cases: Vec<Hit>,
    pub factors: Vec<Factor>,
}

impl Choice {
    pub fn score(&self) -> f64 {
        // Rounded, so that choices which tie by arithmetic tie here too.
        (self.factors.iter().map(|factor| factor.log).sum::<f64>() * 1e9).round() / 1e9 + 0.0
    }
}

/// The cases that give one sentence.
struct Poll {
    best: Hit,
    cases: usize,
    /// The sum of their votes, where that of the best is 1.
    votes: f64,
    /// What speaks against it, with the logarithms.
    doubts: Vec<(&'static str, f64)>,
}

fn log(units: i32) -> f64 {
    SHARPNESS * f64::from(units) / f64::from(UNIT)
}

impl CaseBase<'_> {
    /// The `n` best choices of each reading, best first.
    pub(super) fn choices(&self, scene: &Scene, n: usize) -> Vec<Choice> {
        let has_verb = !scene.event.lacks_verb();
        let verbs = match scene.words.verb.as_deref() {
            // The copula would assert that two participants are the same, so it must be asked for.
            _ if !has_verb => Some(Verbs::AllBut(self.verb_index(COPULA))),
            verb => verb.and_then(|verb| self.verb_of_phrase(verb)).map(Verbs::Only),
        };
        let mut choices = Vec::new();
        for reading in readings(scene, &self.blend, has_verb) {
            let prior = |name: &str, log| Factor::new(name.into(), log, Source::Prior);
            let factors = (!reading.is_literal)
                .then(|| prior("these attributes for the roles", reading.prior));
            let mut start =
                Choice { reading, verb: None, cases: Vec::new(), factors: Vec::from_iter(factors) };
            let retrieved =
                verbs.map(|verbs| self.retrieved(scene, &start, verbs, n)).unwrap_or_default();
            if retrieved.is_empty() && has_verb {
                start.factors.push(prior("no case has this verb", 0.0));
                choices.push(start);
            }
            choices.extend(retrieved);
        }
        choices.sort_by(|a, b| b.score().total_cmp(&a.score()));
        choices
    }

    fn retrieved(&self, scene: &Scene, start: &Choice, verbs: Verbs, n: usize) -> Vec<Choice> {
        let probes = self.probes(scene, &start.reading);
        let query: Vec<&Probe> = probes.iter().collect();
        let hits = self.net.retrieve(&query, verbs, NEIGHBOURS.max(n.saturating_mul(n)));
        // What a reading leaves out of the query has no activation, or leaving more out would pay.
        let perfect = FULL * (query.len() + start.reading.others.len()) as i32;
        let choice = |Poll { best, cases, votes, doubts }: Poll| {
            let mut choice = start.clone();
            let verb = &self.net.verbs[self.verb_of(&best) as usize].name;
            choice.verb = scene.event.lacks_verb().then(|| verb.to_string());
            choice.cases = self.cover(best, &query);
            let activation = format!(
                "activation {:.3} of {:.3}",
                in_units(best.activation()),
                in_units(perfect)
            );
            let agreement = format!("{cases} of the {} best cases agree", hits.len());
            choice.factors.extend([
                Factor::new(activation, log(best.activation() - perfect), Source::Corpus),
                Factor::new(agreement, votes.ln(), Source::Corpus),
            ]);
            let cost = (best.cost > 0)
                .then(|| ("slots that are added, dropped or of another form", log(-best.cost)));
            let priors = cost.into_iter().chain(doubts);
            choice
                .factors
                .extend(priors.map(|(name, log)| Factor::new(name.into(), log, Source::Prior)));
            choice
        };
        self.polls(&hits, scene, &start.reading).into_iter().take(n).map(choice).collect()
    }

    fn probes(&self, scene: &Scene, reading: &Reading) -> Vec<Probe> {
        let signal = |arg: usize| match &scene.participants[arg] {
            Participant::Event(nested) if is_nested_case(&nested.0, reading) => Signal::Nested,
            Participant::Event(nested) => self.signal(&nested.0.words.noun, None),
            Participant::Entity(phrase) => match concept_words(&phrase.words()) {
                Some(words) => self.signal(words, scene.event.args[arg].class.as_deref()),
                None => Signal::Silent,
            },
        };
        let values = reading.values.iter();
        values
            .map(|(attribute, placement)| Probe {
                attribute: *attribute,
                signal: signal(placement.args[0]),
            })
            .collect()
    }

    fn signal(&self, words: &str, class: Option<&str>) -> Signal {
        let class = class.map(|class| names::phrase(class).to_lowercase());
        let place = self.taxonomy.place(words, class.as_deref());
        Signal::Concept(self.taxonomy.propagate(place, self.similarity))
    }

    /// Groups the hits by their verb or, if that is given, by their way of wording the query.
    fn polls(&self, hits: &[Hit], scene: &Scene, reading: &Reading) -> Vec<Poll> {
        let (mut polls, mut places) = (Vec::<Poll>::new(), HashMap::default());
        for hit in hits {
            let (verb, is_chosen) = (self.verb_of(hit), scene.event.lacks_verb());
            let misfits = self.has_other_subject(hit, scene, reading);
            let wording = (!is_chosen).then(|| self.outline(Some(hit), reading));
            let place = *places.entry((verb, misfits, wording)).or_insert(polls.len());
            if place == polls.len() {
                let is_unlisted = is_chosen && !self.net.verbs[verb as usize].is_listed;
                let is_other = is_chosen && hit.activation() < FULL * reading.values.len() as i32;
                let traits = verbs::traits(&self.net.verbs[verb as usize].name).unwrap_or_default();
                let has_sign = traits.control.is_some_and(|sign| sign != 0);
                let doubts = [
                    is_other.then(|| ("a back-off to other participants", OTHER_PARTICIPANTS.ln())),
                    (is_other && has_sign)
                        .then(|| ("a sign that no case shows", GUESSED_SIGN.ln())),
                    is_unlisted.then(|| ("a verb that no dictionary has", UNLISTED_VERB.ln())),
                    misfits.then(|| {
                        ("a nested event with another kind of subject", OTHER_SUBJECT.ln())
                    }),
                ];
                polls.push(Poll {
                    best: *hit,
                    cases: 0,
                    votes: 0.0,
                    doubts: doubts.into_iter().flatten().collect(),
                });
            }
            let poll = &mut polls[place];
            poll.cases += 1;
            poll.votes += log(hit.fit.0 - poll.best.fit.0).exp();
        }
        let score = |poll: &Poll| {
            log(poll.best.fit.0)
                + poll.votes.ln()
                + poll.doubts.iter().map(|(_, log)| log).sum::<f64>()
        };
        polls.sort_by(|a, b| score(b).total_cmp(&score(a)));
        polls
    }

    /// Whether a case of a given verb has a finite clause where the query's nested event has no actor,
    /// or any case has another where it has one that the event itself lacks.
    fn has_other_subject(&self, hit: &Hit, scene: &Scene, reading: &Reading) -> bool {
        let args = &scene.event.args;
        self.template(hit).gaps.iter().filter(|gap| gap.nested != 0).any(|gap| {
            let placement = Attribute::from_code(gap.attribute).and_then(|own| reading.get(own));
            let Some(Filler::Event(nested)) = placement.map(|own| &args[own.args[0]].filler) else {
                return false;
            };
            match nested
                .args
                .iter()
                .find(|arg| Attribute::named(&arg.role) == Some(Attribute::ACTOR))
            {
                None => gap.nested == Kind::Clause as u8 && !scene.event.lacks_verb(),
                Some(actor) => {
                    gap.nested != Kind::Clause as u8
                        && args.iter().all(|arg| arg.filler != actor.filler)
                }
            }
        })
    }

    /// The case, and others for the attributes that it lacks: of the same verb, or else of any.
    fn cover(&self, first: Hit, query: &[&Probe]) -> Vec<Hit> {
        let attributes = |hit: &Hit| self.net.shapes[hit.shape as usize].attributes.to_native();
        let (mut cases, mut rest) = (vec![first], query.to_vec());
        rest.retain(|probe| attributes(&first) & bit(probe.attribute) == 0);
        for verbs in [Verbs::Only(self.verb_of(&first)), Verbs::AllBut(None)] {
            while let Some(hit) = self.lender(&rest, verbs) {
                rest.retain(|probe| attributes(&hit) & bit(probe.attribute) == 0);
                cases.push(hit);
            }
        }
        cases
    }

    /// The best case that has one of these attributes.
    fn lender(&self, rest: &[&Probe], verbs: Verbs) -> Option<Hit> {
        self.net.retrieve_among(rest, verbs, 1, bits(rest)[0]).pop()
    }
}

/// The words by which a phrase is found in the taxonomy. A pronoun has none.
fn concept_words(words: &str) -> Option<&str> {
    pronoun(words).is_none().then(|| split_determiner(words).map_or(words, |(_, rest)| rest))
}

pub fn in_units(units: i32) -> f64 {
    f64::from(units) / f64::from(UNIT)
}

/// Whether a nested event may be a clause. One of a KB is a noun phrase, as with every other scorer.
pub fn is_nested_case(nested: &Scene, outer: &Reading) -> bool {
    nested.event.lacks_verb() || outer.is_literal && nested.words.verb.is_some()
}
