//! Tells, without parsing it, whether a change of terms can change what a sentence counts for.
//!
//! A term is found by the forms or the lemmas of a sentence's words. Every form is a part of the
//! sentence's text, and so is nearly every lemma; a unit lists the others. So a sentence that lacks a
//! word of each changed form, in its text and in those lemmas, is not affected.

use aho_corasick::AhoCorasick;
use foldhash::{HashMap, HashSet};
use framewright_core::fold::fold;

use crate::counts::Lemma;
use crate::{Term, TermId, Terms};

/// The new id of each old term, unless it is gone or has changed.
pub fn renumbering(old: &Terms, new: &Terms) -> Vec<Option<TermId>> {
    old.iter().map(|(_, term)| new.id_of(term)).collect()
}

/// The words of each form of a term.
pub fn phrases(term: &Term) -> impl Iterator<Item = Vec<String>> {
    let forms = term.verb_forms.iter().chain(&term.noun_forms);
    forms.map(|form| words(form))
}

pub fn words(phrase: &str) -> Vec<String> {
    fold(phrase).split(' ').map(String::from).collect()
}

/// The phrases of which a sentence needs one to be affected.
pub fn changed_phrases(old: &Terms, new: &Terms) -> Vec<Vec<String>> {
    let mut changed = Vec::new();
    for (terms, others) in [(old, new), (new, old)] {
        let own = terms.iter().filter(|(_, term)| others.id_of(term).is_none());
        let own: Vec<Vec<String>> = own.flat_map(|(_, term)| phrases(term)).collect();
        // The matcher reads a word by its lemma only if some term has that, so a word that comes or
        // goes matters by itself.
        let mut words: HashSet<&String> = own.iter().flatten().collect();
        if !words.is_empty() {
            for word in others.iter().flat_map(|(_, term)| phrases(term)).flatten() {
                words.remove(&word);
            }
        }
        changed.extend(words.into_iter().map(|word| vec![word.clone()]));
        changed.extend(own);
        changed.extend(sought_only_by(terms, others));
    }
    changed
}

/// The phrases of the actors and the pairs that `others` do not seek, though they have their terms.
fn sought_only_by(terms: &Terms, others: &Terms) -> Vec<Vec<String>> {
    let (ids, sought) = (renumbering(terms, others), others.sought());
    let actors = terms.sought().actors().iter().filter(|actor| !sought.has_actor(actor));
    let mut changed: Vec<Vec<String>> = actors.map(|actor| words(actor)).collect();
    for &[one, other] in terms.sought().pairs() {
        if ids[one.index()].zip(ids[other.index()]).is_some_and(|(a, b)| !sought.has_pair(a, b)) {
            for first in phrases(&terms[one]) {
                changed.extend(phrases(&terms[other]).map(|last| [first.clone(), last].concat()));
            }
        }
    }
    changed
}

/// Finds the sentences that may have all the words of one of some phrases.
pub struct Affected {
    /// The spellings that a word may hide behind.
    spellings: AhoCorasick,
    /// By spelling, the words that it stands for.
    words: Vec<Vec<usize>>,
    /// By word, the phrases in which it is the longest.
    phrases: Vec<Vec<Vec<usize>>>,
}

impl Affected {
    /// `None` if there are too many phrases to search for.
    pub fn new<'p>(phrases: &'p [Vec<String>], lemmas: &[(u64, Lemma)]) -> Option<Affected> {
        let (mut numbers, mut by_longest) = (HashMap::<&str, usize>::default(), Vec::new());
        for phrase in phrases {
            let mut words: Vec<&str> = phrase.iter().map(String::as_str).collect();
            words.sort_by_key(|word| word.len());
            let mut number = |word: &'p str| {
                let next = numbers.len();
                *numbers.entry(word).or_insert(next)
            };
            let words: Vec<usize> = words.into_iter().map(&mut number).collect();
            by_longest.resize(numbers.len(), Vec::new());
            by_longest[*words.last()?].push(words);
        }
        let mut spellings: HashMap<String, Vec<usize>> =
            numbers.iter().map(|(&word, &number)| (word.to_owned(), vec![number])).collect();
        for (_, Lemma { form, lemma }) in lemmas {
            for &number in fold(lemma).split(' ').filter_map(|word| numbers.get(word)) {
                let form = fold(form);
                let longest = form.split(' ').max_by_key(|word| word.len()).unwrap_or_default();
                spellings.entry(longest.to_owned()).or_default().push(number);
            }
        }
        let (spellings, words): (Vec<String>, _) = spellings.into_iter().unzip();
        let spellings =
            AhoCorasick::builder().ascii_case_insensitive(true).build(spellings).ok()?;
        Some(Affected { spellings, words, phrases: by_longest })
    }

    pub fn has(&self, sentence: &str) -> bool {
        let folded = (!sentence.is_ascii()).then(|| fold(sentence));
        let found = self.spellings.find_overlapping_iter(folded.as_deref().unwrap_or(sentence));
        let mut words: Vec<usize> =
            found.flat_map(|found| &self.words[found.pattern()]).copied().collect();
        words.sort_unstable();
        words.dedup();
        let is_whole =
            |phrase: &Vec<usize>| phrase.iter().all(|word| words.binary_search(word).is_ok());
        words.iter().any(|&word| self.phrases[word].iter().any(is_whole))
    }
}
