//! Tests of the rules of matching.

use super::*;
use crate::conllu::tests::with_sentence;
use crate::{Term, TermKind, Terms};

/// The terms found, each as `head's form=term`.
fn found(events: &[&str], entities: &[&str], words: &str) -> Vec<String> {
    let none: [&str; 0] = [];
    let events = events.iter().map(|text| match text.strip_prefix("to ") {
        Some(verb) => Term::verb(verb, [format!("{verb}ing")]),
        None => Term::noun(TermKind::Event, text, none),
    });
    let entities =
        entities.iter().map(|text| Term::noun(TermKind::Entity, text, [format!("{text}s")]));
    let terms = Terms::new(events.chain(entities).chain([Term::verb("occur", none)]));
    let words = &format!("{words} occur/VB/0/root");
    with_sentence(words, |sentence| {
        let matcher = Matcher::new(&terms);
        let mut search = Search::new(&matcher);
        let found = search.find(sentence.words).unwrap();
        let mentions = (0..sentence.words.len())
            .flat_map(|head| [found.event(head), found.entity(head)])
            .flatten();
        let named = mentions.map(|mention| {
            let form = String::from_utf8_lossy(sentence.words[mention.head as usize].form);
            format!("{form}={}", terms[mention.term].key)
        });
        named.filter(|name| name != "occur=occur").collect()
    })
}

#[test]
fn hyphens_and_spaces_are_alike() {
    assert_eq!(found(&[], &["TGF-beta"], "TGF-Beta/NN/0/root"), ["TGF-Beta=tgf beta"]);
    assert_eq!(
        found(&[], &["TGF-beta"], "TGF/NN/3/nn -/HYPH/0/punct beta/NN/0/root"),
        ["beta=tgf beta"]
    );
    assert_eq!(found(&[], &["TGF beta"], "tgf/NN/0/root beta/NN/1/dep"), ["tgf=tgf beta"]);
}

#[test]
fn only_whole_words_match() {
    assert!(
        found(
            &["to transport"],
            &["ion"],
            "co-transport/VB/0/root cation/NN/1/dobj ion-free/JJ/2/amod"
        )
        .is_empty()
    );
}

#[test]
fn a_lemma_or_a_listed_form_matches() {
    assert_eq!(
        found(&["to bind"], &["ion"], "bound/bind/VBD/0/root ions/NNS/1/dobj"),
        ["bound=bind", "ions=ion"]
    );
}

#[test]
fn the_longest_term_wins_for_each_head_and_kind() {
    let found = found(
        &["transport"],
        &["protein", "transport", "protein transport"],
        "protein/NN/2/nn transport/NN/0/root",
    );
    assert_eq!(found, ["protein=protein", "transport=transport", "transport=protein transport"]);
}

#[test]
fn words_of_two_phrases_are_no_term() {
    let words = "in/IN/5/prep cell/NN/1/pobj membrane/NN/4/nn ions/NNS/5/nsubj move/VB/0/root";
    assert!(found(&[], &["cell membrane"], words).is_empty());
}

#[test]
fn a_particle_may_stand_apart() {
    let words = "took/take/VBD/0/root it/PRP/1/dobj up/RP/1/prt";
    assert_eq!(found(&["to take", "to take up"], &[], words), ["took=take up"]);
}

#[test]
fn short_capitals_keep_their_case() {
    let words = "No/no/DT/2/det NO/no/NN/0/root CATs/NNS/2/conj cat/NN/2/conj";
    assert_eq!(found(&[], &["NO", "CAT"], words), ["NO=NO", "CATs=CAT"]);
}

#[test]
fn the_tag_decides_between_a_verb_and_a_noun() {
    let events = ["to bind", "binding"];
    assert_eq!(found(&events, &[], "binding/NN/0/root"), ["binding=binding"]);
    assert_eq!(found(&events, &[], "binding/VBG/0/root"), ["binding=bind"]);
}
