//! Gives every value a concept. The paper drops a case that has a word outside WordNet. Here such a word
//! goes below its parent or type in the KB, is taken for its phrase's head, or joins its sort of word.

use foldhash::HashMap;
use framewright_core::case::Kind;
use framewright_core::fold::{hash, term_key};

use super::values::{Distinct, Uses};
use crate::english::names;
use crate::english::phrases::{self, Sort};
use crate::english::{is_plain, nouns};
use crate::kb::knowledge_base::Kb;
use crate::model::cases::{Taxonomy, Word};
use crate::model::lexicon::{ConceptKind, Entries};

const ROOT: u32 = 0;
/// A KB's taxonomy may have a cycle.
const MAX_CLIMB: usize = 32;
/// WordNet's word for each [`Sort`], in their order, and last for qualities, which only a tag can tell.
const SORTS: [Option<&str>; 6] = [Some("person"), None, None, Some("number"), None, None];
const QUALITY: usize = SORTS.len() - 1;

#[derive(Default)]
struct Entry {
    concept: u32,
    is_in_wordnet: bool,
    /// Whether WordNet writes its commonest sense with a capital.
    is_listed_name: bool,
    uses: Uses,
}

/// A taxonomy that is still growing, whose concepts are numbered as they come.
pub struct Tree {
    parents: Vec<u32>,
    entries: Vec<Entry>,
    by_key: HashMap<u64, usize>,
    sorts: Vec<u32>,
}

impl Tree {
    /// Starts with WordNet's synsets, and its nouns in the order of their senses.
    pub fn new(hypernyms: &[Option<usize>], nouns: &[(String, usize)]) -> Tree {
        // WordNet 3 has one top, "entity", which is then the root itself.
        let has_one_top = hypernyms.iter().filter(|parent| parent.is_none()).count() == 1;
        let concept = |synset: usize| match hypernyms[synset] {
            None if has_one_top => ROOT,
            _ => synset as u32 + 1,
        };
        let parents = hypernyms.iter().map(|parent| parent.map_or(ROOT, concept));
        let (entries, by_key, sorts) = Default::default();
        let mut tree =
            Tree { parents: [ROOT].into_iter().chain(parents).collect(), entries, by_key, sorts };
        for (noun, synset) in nouns {
            let key = term_key(noun);
            if tree.entry(&key).is_none() {
                let is_listed_name =
                    noun.starts_with(char::is_uppercase) && is_plain(&noun[nouns::head(noun)]);
                let concept = concept(*synset);
                tree.name(
                    &key,
                    Entry { concept, is_in_wordnet: true, is_listed_name, ..Entry::default() },
                );
            }
        }
        for noun in SORTS {
            let concept = noun.and_then(|noun| tree.concept(noun));
            let concept = concept.unwrap_or_else(|| tree.add_child(ROOT));
            tree.sorts.push(concept);
        }
        tree
    }

    /// Adds the KB's entities with all their words.
    pub fn add_kb(&mut self, kb: &Kb, entries: &Entries) {
        let mut placed = HashMap::default();
        let concepts = entries.concepts.iter().map(|(_, concept)| concept);
        for known in concepts.filter(|concept| concept.kind == ConceptKind::Entity) {
            let name = kb.ontology.identify(&known.name).unwrap_or(&known.name);
            let words = known.label.clone().unwrap_or_else(|| names::phrase(&known.name));
            let concept =
                self.place(kb, (name, &words), known.class.as_deref(), &mut placed, MAX_CLIMB);
            let own = known.entries.iter().filter(|entry| !entry.source.is_relative());
            for key in own.map(|entry| &entry.row.noun).chain([&words]).map(|noun| term_key(noun)) {
                let is_in_wordnet = self.entry(&key).is_some_and(|entry| entry.is_in_wordnet);
                self.name(&key, Entry { concept, is_in_wordnet, ..Entry::default() });
            }
        }
    }

    /// The concept of a class of the KB. WordNet has the last word on an ordinary noun, and the KB on
    /// a symbol: ATM is no cash machine.
    fn place(
        &mut self,
        kb: &Kb,
        (name, words): (&str, &str),
        class: Option<&str>,
        placed: &mut HashMap<String, u32>,
        climb: usize,
    ) -> u32 {
        let ontology = &kb.ontology;
        let listed = self.concept(&term_key(words)).filter(|_| Sort::of(words) == Sort::Term);
        if let Some(concept) = placed.get(name).copied().or(listed) {
            return concept;
        }
        let mut parents = ontology.node(name).into_iter().flat_map(|node| &node.parents);
        let parent = parents.find_map(|parent| {
            Some((parent, ontology.words(parent)?))
                .filter(|_| climb > 0 && !ontology.is_top(parent))
        });
        let above = match (parent, class) {
            (Some((parent, words)), _) => self.place(kb, (parent, &words), None, placed, climb - 1),
            (None, class) => {
                let by_head = |words: &str| phrases::keys(words).find_map(|key| self.concept(&key));
                let found = class.and_then(|class| by_head(&names::phrase(class).to_lowercase()));
                found.or_else(|| by_head(words)).unwrap_or(self.sorts[Sort::of(words) as usize])
            }
        };
        let concept = self.add_child(above);
        placed.insert(name.to_owned(), concept);
        concept
    }

    /// The concept of a value of the corpus, which is made if need be, and whether WordNet has it.
    pub fn add_value(&mut self, Distinct { words, kind, uses }: &Distinct) -> (u32, bool) {
        let known = phrases::keys(words).find_map(|key| self.by_key.get(&hash(&key)));
        let index = known.copied().unwrap_or_else(|| {
            let sort = match Sort::of(words) {
                Sort::Term if *kind == Kind::Quality => QUALITY,
                sort => sort as usize,
            };
            let concept = self.add_child(self.sorts[sort]);
            // Its head alone, so that every phrase with that head finds it.
            let key = phrases::keys(words).last().unwrap_or_default();
            self.name(&key, Entry { concept, ..Entry::default() })
        });
        let entry = &mut self.entries[index];
        entry.uses.add(*uses);
        (entry.concept, entry.is_in_wordnet)
    }

    fn entry(&self, key: &str) -> Option<&Entry> {
        self.by_key.get(&hash(key)).map(|&index| &self.entries[index])
    }

    fn concept(&self, key: &str) -> Option<u32> {
        self.entry(key).map(|entry| entry.concept)
    }

    fn name(&mut self, key: &str, entry: Entry) -> usize {
        self.by_key.insert(hash(key), self.entries.len());
        self.entries.push(entry);
        self.entries.len() - 1
    }

    fn add_child(&mut self, parent: u32) -> u32 {
        self.parents.push(parent);
        self.parents.len() as u32 - 1
    }

    /// The taxonomy, and the number that each concept has in it.
    pub fn finish(&self) -> (Taxonomy, Vec<u32>) {
        let (parents, numbers) = breadth_first(&self.parents);
        let word = |entry: &Entry| Word {
            concept: numbers[entry.concept as usize],
            habit: entry.uses.habit(entry.is_listed_name),
        };
        let mut words: Vec<(u64, Word)> =
            self.by_key.iter().map(|(&key, &index)| (key, word(&self.entries[index]))).collect();
        words.sort_unstable_by_key(|&(key, _)| key);
        let sorts = self.sorts.iter().map(|&concept| numbers[concept as usize]).collect();
        (Taxonomy { parents, words, sorts }, numbers)
    }
}

/// The parents under new numbers, and each concept's new number. One in a cycle counts as the root.
pub fn breadth_first(parents: &[u32]) -> (Vec<u32>, Vec<u32>) {
    let mut children: Vec<u32> = (1..parents.len() as u32).collect();
    children.sort_by_key(|&child| parents[child as usize]);
    let (mut order, mut numbers) = (vec![ROOT], vec![ROOT; parents.len()]);
    let mut next = 0;
    while let Some(&concept) = order.get(next) {
        numbers[concept as usize] = next as u32;
        let first = children.partition_point(|&child| parents[child as usize] < concept);
        order.extend(
            children[first..].iter().take_while(|&&child| parents[child as usize] == concept),
        );
        next += 1;
    }
    (order.iter().map(|&concept| numbers[parents[concept as usize] as usize]).collect(), numbers)
}
