//! The sections of a model that hold its cases, and the verbs that they know.

use framewright_core::case::Attribute;
use framewright_core::fold::{fold, hash};
use framewright_core::store::Store;

use super::retrieve::Hit;
use super::similarity::Similarity;
use crate::english::{is_preposition, nouns, verbs};
use crate::error::Error;
use crate::generate::blend::Blend;
use crate::input::InputError;
use crate::model::LazySection;
use crate::model::cases::{ArchivedNet, ArchivedTaxonomy, CaseSources, Net, Taxonomy};

pub struct CaseBase<'m> {
    pub(super) net: &'m ArchivedNet,
    pub(super) taxonomy: &'m ArchivedTaxonomy,
    pub(super) sources: LazySection<'m, CaseSources>,
    pub(super) blend: Blend<'m>,
    pub similarity: Similarity,
}

/// An error unless the model has cases.
pub fn require_cases(store: &Store) -> Result<(), InputError> {
    let cause = "this model has no cases; build it with --cases";
    if store.has::<Net>() { Ok(()) } else { Err(InputError::new(store.path().display(), cause)) }
}

impl<'m> CaseBase<'m> {
    pub fn new(store: &'m Store, blend: Blend<'m>) -> Result<CaseBase<'m>, Error> {
        require_cases(store)?;
        Ok(CaseBase {
            net: store.section::<Net>()?,
            taxonomy: store.section::<Taxonomy>()?,
            sources: LazySection::new(store),
            blend,
            similarity: Similarity::default(),
        })
    }

    pub(super) fn verb_index(&self, verb: &str) -> Option<u32> {
        self.net
            .verbs
            .binary_search_by(|own| own.name.as_str().cmp(verb))
            .ok()
            .map(|index| index as u32)
    }

    pub(super) fn verb_of(&self, hit: &Hit) -> u32 {
        self.net.shapes[hit.shape as usize].verbs.value(hit.case)
    }

    /// The verb of the cases in a phrase such as "negatively regulate" or "bind to".
    pub(super) fn verb_of_phrase(&self, phrase: &str) -> Option<u32> {
        let (_, verb, rest) = verbs::split_at_verb(phrase);
        self.verb_index(&format!("{verb}{rest}")).or_else(|| self.verb_index(verb))
    }

    /// The verb of a LEX such as `remind_of`.
    pub(super) fn verb_of_lex(&self, lex: &str) -> Option<&'m str> {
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

    pub(super) fn verb_of_noun(&self, noun: &str) -> Option<&'m str> {
        let nouns = &self.net.action_nouns;
        let index =
            nouns.binary_search_by_key(&hash(&fold(noun)), |entry| entry.0.to_native()).ok()?;
        Some(self.net.verbs[nouns[index].1.to_native() as usize].name.as_str())
    }
}
