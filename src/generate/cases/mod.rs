//! The scorer `cases`: the case-based choice of templates of Francisco, Hervás and Gervás (2007).
//!
//! An event is read as a `query` of attributes. Each value activates the nodes of the net by their
//! `similarity` to it, and `retrieve` collects that in the cases. The best of them `choose` a wording,
//! which is `adapt`ed to the query as a plan.

mod adapt;
mod choose;
mod phrases;
mod query;
mod retrieve;
mod similarity;
mod sources;
#[cfg(all(test, feature = "mining"))]
mod tests;
mod weights;

pub use similarity::Similarity;

use std::sync::OnceLock;

use framewright_core::case::Attribute;
use framewright_core::fold::{fold, hash};
use framewright_core::store::Store;

use super::blend::Blend;
use super::plan::Plan;
use super::scene::{Participant, Scene, Wording};
use super::{Attestation, Candidate, CaseSource, Explanation, realise};
use crate::english::{is_preposition, nouns, verbs};
use crate::error::InputError;
use crate::model::cases::{
    ArchivedCaseSources, ArchivedNet, ArchivedTaxonomy, CaseSources, Net, Taxonomy,
};
use crate::{Error, Event};
use retrieve::Hit;

/// Stands for the verb until one is chosen. The corpus has no such word, so it favours no reading.
const UNKNOWN_VERB: &str = "?";
/// What a nested event is called if no verb is chosen for it.
const GENERAL_NOUN: &str = "activity";

pub struct CaseBase<'m> {
    store: &'m Store,
    net: &'m ArchivedNet,
    taxonomy: &'m ArchivedTaxonomy,
    blend: Blend<'m>,
    pub similarity: Similarity,
    sources: OnceLock<&'m ArchivedCaseSources>,
}

/// An error unless the model has cases.
pub fn check(store: &Store) -> Result<(), InputError> {
    let cause = "this model has no cases; build it with --cases";
    if store.has::<Net>() { Ok(()) } else { Err(InputError::new(store.path().display(), cause)) }
}

impl<'m> CaseBase<'m> {
    pub fn new(store: &'m Store, blend: Blend<'m>) -> Result<CaseBase<'m>, Error> {
        check(store)?;
        let (net, taxonomy) = (store.section::<Net>()?, store.section::<Taxonomy>()?);
        Ok(CaseBase {
            store,
            net,
            taxonomy,
            blend,
            similarity: Similarity::default(),
            sources: OnceLock::new(),
        })
    }

    /// At least the `n` best candidates, if there are so many.
    pub fn candidates(
        &self,
        wording: &Wording,
        event: &Event,
        n: usize,
        explain: bool,
    ) -> Result<Vec<Candidate>, Error> {
        let sources =
            explain.then(|| super::cached::<CaseSources>(&self.sources, self.store)).transpose()?;
        let new_scene = || {
            let mut scene = wording.scene(event, &|nested: &Scene| self.blend.noun_phrase(nested));
            self.reword(&mut scene, wording);
            scene
        };
        let realise = |scene: &Scene, plan: Plan, used: &[Hit]| {
            let candidate = realise::sentence(scene, &plan, event.args.len());
            let explain = sources.map(|sources| explanation(sources, plan, used, &candidate.frame));
            Candidate { explain, ..candidate }
        };
        let scene = new_scene();
        let has_clause = scene.words.verb.is_some() || query::is_literal(event);
        let choices = if has_clause { self.choices(&scene, n) } else { Vec::new() };
        if choices.is_empty() && !event.lacks_verb() {
            let plans = self.blend.sentences(&scene, n, explain).into_iter();
            return Ok(plans.map(|plan| realise(&scene, plan, &[])).collect());
        }
        let mut candidates: Vec<Candidate> = Vec::new();
        for choice in &choices {
            let (mut scene, mut used) = (new_scene(), Vec::new());
            let plan = self.adapt(&mut scene, choice, &mut used);
            let candidate = realise(&scene, plan, &used);
            if candidates.iter().all(|other| other.text != candidate.text) {
                candidates.push(candidate);
            }
        }
        Ok(candidates)
    }

    /// Gives a scene the verbs and the noun phrases that only the cases know.
    fn reword(&self, scene: &mut Scene, wording: &Wording) {
        let event = scene.event;
        let verb = match &event.verb {
            Some(verb) => self.verb_of_lex(verb).filter(|_| verb.contains('_')),
            None if event.lacks_verb() => Some(UNKNOWN_VERB),
            None if wording.has_words_for(event)
                || verbs::of_noun(&fold(event.label())).is_some() =>
            {
                None
            }
            None => self.verb_of_lex(event.label()).or_else(|| self.verb_of_noun(event.label())),
        };
        verb.into_iter().for_each(|verb| scene.words.set_verb(verb));
        if event.lacks_verb() {
            scene.words.noun = GENERAL_NOUN.into();
        }
        let is_literal = query::is_literal(event);
        for (arg, participant) in event.args.iter().zip(&mut scene.participants) {
            match participant {
                Participant::Event(nested) => self.reword(&mut nested.0, wording),
                Participant::Entity(phrase) if is_literal && !wording.knows(arg) => {
                    phrases::restyle(phrase, arg.label(), self.taxonomy)
                }
                Participant::Entity(_) => {}
            }
        }
    }

    fn verb_index(&self, verb: &str) -> Option<u32> {
        self.net
            .verbs
            .binary_search_by(|own| own.name.as_str().cmp(verb))
            .ok()
            .map(|index| index as u32)
    }

    fn verb_of(&self, hit: &Hit) -> u32 {
        self.net.shapes[hit.shape as usize].verbs.value(hit.case)
    }

    /// The verb of the cases in a phrase such as "negatively regulate" or "bind to".
    fn verb_of_phrase(&self, phrase: &str) -> Option<u32> {
        let (_, verb, rest) = verbs::split_at_verb(phrase);
        self.verb_index(&format!("{verb}{rest}")).or_else(|| self.verb_index(verb))
    }

    /// The verb of a LEX such as `remind_of`.
    fn verb_of_lex(&self, lex: &str) -> Option<&'m str> {
        let lex = fold(lex);
        let ends = std::iter::once(lex.len()).chain(lex.rmatch_indices(' ').map(|(at, _)| at));
        let is_preposition = |word: &str| {
            Attribute::named(word).is_some_and(|own| !own.is_core()) || is_preposition(word)
        };
        let mut verbs = ends.filter(|&end| lex[end..].split_whitespace().all(is_preposition));
        let verb =
            verbs.find_map(|end| self.net.verbs.get(self.verb_index(&lex[..end])? as usize))?;
        // A tagger takes "photosynthesis" for a verb now and then.
        (verb.is_listed || !nouns::is_happening(&verb.name)).then_some(verb.name.as_str())
    }

    fn verb_of_noun(&self, noun: &str) -> Option<&'m str> {
        let nouns = &self.net.action_nouns;
        let index =
            nouns.binary_search_by_key(&hash(&fold(noun)), |entry| entry.0.to_native()).ok()?;
        Some(self.net.verbs[nouns[index].1.to_native() as usize].name.as_str())
    }
}

fn explanation(
    sources: &ArchivedCaseSources,
    plan: Plan,
    used: &[Hit],
    frame: &str,
) -> Explanation {
    let source = |hit: &Hit| {
        let activation = Some(choose::in_units(hit.activation()));
        Some(CaseSource { activation, ..sources.get(hit.shape, hit.case)? })
    };
    let cases: Vec<CaseSource> = used.iter().filter_map(source).collect();
    let example = cases.first().and_then(|case| {
        let (document, head) = (case.document.clone(), case.verb.clone());
        Some(Attestation { document, text: case.text.clone()?, head, frame: frame.to_owned() })
    });
    Explanation { factors: plan.factors, example, cases }
}
