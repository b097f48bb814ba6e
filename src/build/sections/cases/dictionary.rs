//! What the cases need of WordNet and of the table of verbs.

use std::path::Path;

use foldhash::HashMap;
use framewright_core::fold::{fold, hash};

use super::taxonomy::Tree;
use crate::build::discard::discard;
use crate::english::verbs::{self, VerbForm};
use crate::english::{nouns, verb_table};
use crate::input::InputError;
use crate::lexicon::merge::wordnet::{Digest, WordNet};
use crate::model::cases::Verb;

pub struct Dictionary {
    pub tree: Tree,
    /// Sorted.
    pub verbs: Vec<String>,
    /// Nouns, each with the verb behind it.
    derivations: Vec<(String, String)>,
    has_wordnet: bool,
}

impl Dictionary {
    pub fn load(wordnet: Option<&Path>) -> Result<Dictionary, InputError> {
        let database = wordnet.map(WordNet::open).transpose()?;
        let digest = database.as_ref().map(WordNet::digest);
        let Digest { hypernyms, nouns: words, mut verbs, derivations } = digest.unwrap_or_default();
        verbs.extend(verb_table::listed().keys().map(|&verb| verb.to_owned()));
        verbs.sort_unstable();
        verbs.dedup();
        let tree = Tree::new(&hypernyms, &words);
        discard((database, words));
        Ok(Dictionary { tree, verbs, derivations, has_wordnet: wordnet.is_some() })
    }

    /// Without WordNet, only a word that is plainly a noun is doubted.
    pub fn is_verb(&self, word: &str) -> bool {
        self.verbs.binary_search_by(|own| own.as_str().cmp(word)).is_ok()
            || verbs::is_made_as_verb(word)
            || !self.has_wordnet && !nouns::is_happening(word)
    }

    /// The base of each form of each verb, for a corpus without lemmas. "Found" is of "find".
    pub fn base_forms(&self) -> HashMap<String, String> {
        let mut bases: HashMap<_, _> =
            self.verbs.iter().map(|verb| (verb.clone(), verb.clone())).collect();
        for verb in &self.verbs {
            let forms =
                [VerbForm::Singular, VerbForm::Past, VerbForm::Participle, VerbForm::Gerund];
            bases.extend(forms.map(|form| (verbs::inflect(verb, form), verb.clone())));
        }
        bases.extend(["am", "is", "are", "was", "were"].map(|form| (form.into(), "be".into())));
        bases
    }

    /// By the hash of a noun, the index of its verb among these sorted ones.
    pub fn action_nouns(&self, verbs: &[Verb]) -> Vec<(u64, u32)> {
        let of_pair = |(noun, verb): &(String, String)| {
            Some((hash(&fold(noun)), verbs.binary_search_by(|own| own.name.cmp(verb)).ok()? as u32))
        };
        let mut nouns: Vec<(u64, u32)> = self.derivations.iter().filter_map(of_pair).collect();
        nouns.sort_by_key(|&(noun, _)| noun);
        nouns.dedup_by_key(|&mut (noun, _)| noun);
        nouns
    }
}
