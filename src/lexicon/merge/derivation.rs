//! Finds verbs for the head words that the table of verbs lacks.
//!
//! Suffix rules and WordNet propose candidates before mining, and the counts choose among them. A
//! rule's candidate is only a guess until the corpus or WordNet has it as a verb.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::wordnet::WordNet;
use crate::english::{is_plain, nouns, verbs};
use crate::input::InputError;
use crate::input::table;

/// One sighting of a verb may be the parser's mistake.
const LEAST_SIGHTINGS: u64 = 2;
/// A shorter stem is a word by chance: "pig" in "pigment".
const SHORTEST_STEM: usize = 4;

struct Candidate {
    verb: String,
    /// Whether WordNet has it.
    is_attested: bool,
}

/// By head word, the likeliest first.
#[derive(Default)]
pub struct Candidates(BTreeMap<String, Vec<Candidate>>);

impl Candidates {
    pub fn of(
        mut heads: BTreeSet<String>,
        wordnet: Option<&Path>,
    ) -> Result<Candidates, InputError> {
        heads.retain(|head| {
            is_plain(head) && !nouns::is_vague(head) && verbs::of_noun(head).is_none()
        });
        // It takes a second to load.
        let wordnet = wordnet.filter(|_| !heads.is_empty()).map(WordNet::open).transpose()?;
        let rules: Vec<[&str; 2]> =
            table::built_in(include_str!("../../english/data/suffixes.tsv")).collect();
        let candidates = |head: String| {
            let mut verbs =
                wordnet.as_ref().map(|wordnet| wordnet.verbs_of_noun(&head)).unwrap_or_default();
            for [ending, replacements] in &rules {
                let stem = head.strip_suffix(ending).filter(|stem| stem.len() >= SHORTEST_STEM);
                let guesses = stem.into_iter().flat_map(|stem| {
                    replacements.split(' ').map(move |own| stem.to_owned() + &own[1..])
                });
                verbs.extend(guesses);
            }
            // A name may be the verb itself.
            let is_noun =
                nouns::listed_class(&head).is_some() || !verbs.is_empty() && !head.ends_with("ate");
            verbs.extend((!is_noun).then(|| head.clone()));
            let mut seen = BTreeSet::new();
            verbs.retain(|verb| is_plain(verb) && seen.insert(verb.clone()));
            let is_attested =
                |verb: &str| wordnet.as_ref().is_some_and(|wordnet| wordnet.is_verb(verb));
            (
                head,
                verbs
                    .into_iter()
                    .map(|verb| Candidate { is_attested: is_attested(&verb), verb })
                    .collect(),
            )
        };
        Ok(Candidates(heads.into_iter().map(candidates).collect()))
    }

    /// Each head word with each of its candidates.
    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0
            .iter()
            .flat_map(|(head, all)| all.iter().map(move |candidate| (&**head, &*candidate.verb)))
    }

    /// The verb of each head word that has one.
    pub fn choose(&self, sightings: impl Fn(&str) -> u64) -> BTreeMap<String, String> {
        let best = |(head, all): (&String, &Vec<Candidate>)| {
            let seen = all.iter().map(|candidate| (candidate, sightings(&candidate.verb)));
            let real = seen
                .filter(|(candidate, count)| candidate.is_attested || *count >= LEAST_SIGHTINGS);
            let (best, _) = real.rev().max_by_key(|&(_, count)| count)?;
            Some((head.clone(), best.verb.clone()))
        };
        self.0.iter().filter_map(best).collect()
    }
}
