//! A verb's whole clause: its dependents, and the subject or object that it shares with another
//! word through coordination, control or a relative clause.
//!
//! Every passive clause gets `auxpass`, and its subject is `nsubjpass`.

use framewright_core::{Slot, SlotSet};

use super::dependents::Dependent;
use super::labels::{Label, is_noun, is_past_participle};
use super::tree::Tree;

const RELATIVE_PRONOUNS: [&str; 3] = ["that", "which", "who"];
/// How many clauses up a subject is looked for.
const MAX_CLIMB: usize = 4;
const PASSIVE: SlotSet = SlotSet::of(&[Slot::Auxpass, Slot::Nsubjpass, Slot::Agent]);

/// Adds the shared arguments of `verb` to its dependents, and returns the clause's slots.
/// There are none where the verb heads no clause ("activated kinase") or an argument is unspoken.
pub fn complete(tree: Tree, verb: usize, dependents: &mut Vec<Dependent>) -> Option<SlotSet> {
    let label = tree.label(verb);
    if matches!(
        label,
        Label::Slot(_) | Label::Auxiliary | Label::Oblique | Label::Preposition | Label::Case
    ) {
        return None;
    }
    let parent = tree.words[verb].parent();
    let own: SlotSet = dependents.iter().map(|dependent| dependent.slot).collect();
    let has_subject = own.has(Slot::Nsubj) || own.has(Slot::Nsubjpass);
    let passive = own.has_any(PASSIVE) && !own.has(Slot::Nsubj)
        || !has_subject && !own.has(Slot::Dobj) && is_bare_passive(tree, verb);
    // "Gene silencing" and "DNA binding" are often parsed as a subject and its verb.
    let is_gerund =
        tree.words[verb].form.ends_with(b"ing") && tree.child(verb, Label::Auxiliary).is_none();
    if is_gerund && label != Label::NounClause && !own.has(Slot::Dobj) {
        return None;
    }
    let mut add = |slot, filler| dependents.push(Dependent { slot, child: verb, filler });
    if passive && !own.has(Slot::Auxpass) {
        add(Slot::Auxpass, verb);
    }
    if !has_subject && let Some(subject) = shared_subject(tree, verb) {
        add(if passive { Slot::Nsubjpass } else { Slot::Nsubj }, subject);
    }
    if !passive
        && !own.has(Slot::Dobj)
        && let Some(object) = shared_object(tree, verb)
    {
        add(Slot::Dobj, object);
    }
    if let (Label::RelativeClause, Some(noun)) = (label, parent) {
        match dependents.iter_mut().find(|dependent| is_relative_pronoun(tree, dependent.filler)) {
            Some(pronoun) => pronoun.filler = noun,
            // "The ions the pump moves" would pass for an intransitive clause.
            None if !passive && !own.has(Slot::Dobj) => return None,
            None => {}
        }
    }
    Some(dependents.iter().map(|dependent| dependent.slot).collect())
}

pub fn is_relative_pronoun(tree: Tree, word: usize) -> bool {
    RELATIVE_PRONOUNS.iter().any(|pronoun| tree.is(word, pronoun))
}

/// A past participle with no auxiliary of its own: "ions moved by pumps", "is cut and released".
pub fn is_bare_passive(tree: Tree, verb: usize) -> bool {
    let is_perfect = |verb| {
        tree.child(verb, Label::Auxiliary).is_some()
            && tree.child(verb, Label::Slot(Slot::Auxpass)).is_none()
    };
    let first_conjunct = tree.words[verb].parent().filter(|_| tree.label(verb) == Label::Conjunct);
    is_past_participle(&tree.words[verb])
        && !is_perfect(verb)
        && !first_conjunct.is_some_and(is_perfect)
}

fn shared_subject(tree: Tree, mut verb: usize) -> Option<usize> {
    for _ in 0..MAX_CLIMB {
        let parent = tree.words[verb].parent()?;
        let slot = |slot| tree.child(parent, Label::Slot(slot));
        let subject = || slot(Slot::Nsubj).or_else(|| slot(Slot::Nsubjpass));
        let found = match tree.label(verb) {
            Label::NounClause | Label::RelativeClause if is_noun(&tree.words[parent]) => {
                Some(parent)
            }
            Label::OpenComplement => slot(Slot::Dobj).or_else(subject),
            Label::Conjunct => subject(),
            _ => return None,
        };
        if found.is_some() {
            return found;
        }
        verb = parent;
    }
    None
}

/// The object in "binds and activates X", for the verb that does not have it. ClearNLP hangs it on the
/// last verb, and UD on the first.
fn shared_object(tree: Tree, verb: usize) -> Option<usize> {
    let object = |verb| tree.child(verb, Label::Slot(Slot::Dobj));
    let first = tree.words[verb].parent().filter(|_| tree.label(verb) == Label::Conjunct);
    let next = |&one: &usize| {
        let after_comma = usize::from(tree.is(one + 1, ","));
        tree.child(one, Label::Conjunct)
            .filter(|&next| next == one + 2 || next == one + 2 + after_comma)
    };
    let of_later = || std::iter::successors(next(&verb), next).take(MAX_CLIMB).find_map(object);
    first.and_then(object).filter(|&object| object > verb).or_else(of_later)
}

#[cfg(test)]
mod tests {
    use super::super::dependents;
    use super::*;
    use crate::conllu::tests::with_sentence;

    /// The arguments of the word "cut".
    fn clause(words: &str) -> Option<String> {
        with_sentence(words, |sentence| {
            let (mut space, mut found) = (Default::default(), Vec::new());
            let tree = Tree::new(sentence.words, &mut space);
            let verb = (0..sentence.words.len()).find(|&index| tree.is(index, "cut")).unwrap();
            dependents::read(tree, verb, &mut found);
            complete(tree, verb, &mut found)?;
            found.sort_by_key(|dependent| dependent.slot);
            let name = |d: &Dependent| {
                format!("{}={}", d.slot, String::from_utf8_lossy(sentence.words[d.filler].form))
            };
            Some(found.iter().map(name).collect::<Vec<_>>().join(" "))
        })
    }

    #[test]
    fn subjects_are_shared() {
        let clauses = [
            "A/NN/2/nsubj go/VB/0/root and/CC/2/cc cut/VB/2/conj B/NN/4/dobj",
            "A/NN/2/nsubj try/VB/0/root to/TO/4/aux cut/VB/2/xcomp B/NN/4/dobj",
            "A/NN/0/root that/WDT/3/nsubj cut/VB/1/relcl B/NN/3/dobj",
            "A/NN/2/nsubj cut/VB/0/root and/CC/2/cc eat/VB/2/conj B/NN/4/dobj",
            "A/NN/2/nsubj eat/VB/0/root and/CC/4/cc cut/VB/2/conj B/NN/2/obj",
            "A/NN/2/nsubj eat/VB/0/root ,/,/4/punct cut/VB/2/conj and/CC/6/cc mix/VB/2/conj B/NN/2/obj",
            "A/NN/2/nsubj cut/VB/0/root ,/,/2/punct eat/VB/2/conj and/CC/4/cc mix/VB/4/conj B/NN/6/dobj",
        ];
        for words in clauses {
            assert_eq!(clause(words).unwrap(), "nsubj=A dobj=B", "{words}");
        }
    }

    #[test]
    fn a_participle_after_a_noun_is_passive() {
        let words = "A/NN/0/root cut/VBN/1/acl on/IN/2/prep B/NN/3/pobj";
        assert_eq!(clause(words).unwrap(), "nsubjpass=A auxpass=cut prep_on=B");
    }

    #[test]
    fn an_attribute_or_an_unspoken_object_gives_no_clause() {
        assert_eq!(clause("cut/VBN/2/amod A/NN/0/root"), None);
        assert_eq!(clause("A/NN/0/root we/PRP/3/nsubj cut/VB/1/relcl"), None);
    }
}
