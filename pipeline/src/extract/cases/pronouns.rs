//! Finds the noun that "it" or "they" stands for, where the sentence leaves no doubt.

use framewright_core::Slot;

use crate::extract::labels::{Label, is_noun, is_plural};
use crate::extract::tree::Tree;

/// The earlier subject that a pronoun in the subject's place continues, if no other subject or object
/// of its number comes before: "When catalase is heated, it loses its shape".
pub fn antecedent(tree: Tree, pronoun: usize) -> Option<usize> {
    let is_subject = |word| matches!(tree.label(word), Label::Slot(Slot::Nsubj | Slot::Nsubjpass));
    let is_several = tree.is(pronoun, "they");
    if !is_several && !tree.is(pronoun, "it") || !is_subject(pronoun) {
        return None;
    }
    // In "it is known that" and "it takes time to", "it" stands for nothing.
    let is_clause = |child| {
        matches!(
            tree.label(child),
            Label::Complement | Label::OpenComplement | Label::ClausalSubject
        )
    };
    if !is_several && tree.children(tree.words[pronoun].parent()?).any(is_clause) {
        return None;
    }
    let is_rival = |&word: &usize| {
        (is_subject(word) || tree.label(word) == Label::Slot(Slot::Dobj))
            && is_noun(&tree.words[word])
            && (is_plural(&tree.words[word]) || tree.child(word, Label::Conjunct).is_some())
                == is_several
    };
    let mut nouns = (0..pronoun).filter(is_rival);
    nouns.next().filter(|&noun| is_subject(noun) && nouns.next().is_none())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::conllu::tests::with_sentence;

    #[test]
    fn only_a_plain_antecedent_is_taken() {
        let found = |object: &str, last: &str| {
            let words = format!(
                "A/NN/2/nsubj cut/VBZ/0/root {object} it/PRP/5/nsubj free/VBZ/2/conj {last}"
            );
            with_sentence(&words, |sentence| {
                antecedent(Tree::new(sentence.words, &mut Default::default()), 3)
            })
        };
        assert_eq!(found("bonds/NNS/2/dobj", "B/NN/5/dobj"), Some(0));
        assert_eq!(found("starch/NN/2/dobj", "B/NN/5/dobj"), None);
        assert_eq!(found("bonds/NNS/2/dobj", "go/VB/5/xcomp"), None);
    }
}
