use super::*;
use crate::conllu::tests::with_sentence;
use crate::matcher::{Matcher, Search};
use crate::{Term, TermKind, Terms};

/// What a sentence states of the pair A and B, and of ligases.
fn stated(words: &str) -> Vec<String> {
    let terms = Terms::new(["A", "B"].map(|name| Term::noun(TermKind::Entity, name, [""; 0])));
    let pair = ["A", "B"].map(|name| terms.id(TermKind::Entity, name).unwrap());
    let terms = terms.seeking(Sought::new([pair], ["ligase", "DNA ligase"]));
    let matcher = Matcher::new(&terms);
    with_sentence(words, |sentence| {
        let (mut search, mut space, mut all) =
            (Search::new(&matcher), Default::default(), Vec::new());
        let (found, tree) =
            (search.find(sentence.words).unwrap(), Tree::new(sentence.words, &mut space));
        StatementFinder::new(terms.sought(), &matcher.sought).find(tree, found, &mut all);
        let text = |(Statement { topic, phrasing }, _)| match topic {
            Topic::Pair(first, _) => {
                let tense = if phrasing.is_past == Some(true) { " (past)" } else { "" };
                format!("{} {:?} {}{tense}", terms[first].key(), phrasing.linkage, phrasing.words)
            }
            Topic::Actor(actor) => format!("{actor}: {}", phrasing.verb),
            Topic::Filler(..) => unreachable!("there is no event term"),
        };
        all.into_iter().map(text).collect()
    })
}

#[test]
fn a_pair_is_found_through_apposition_coordination_and_relative_clauses() {
    for words in [
        "A/NN/2/nsubj cut/VBP/0/root B/NN/2/dobj",
        "the/DT/2/det enzyme/NN/4/nsubj A/NN/2/appos cut/VBP/0/root B/NN/4/dobj",
        "A/NN/2/nsubj cut/VBP/0/root C/NN/2/dobj and/CC/3/cc B/NN/3/conj",
        "A/NN/0/root which/WDT/3/nsubj cut/VBP/1/relcl B/NN/3/dobj",
        "A/NN/2/nsubj move/VBP/0/root far/RB/2/advmod and/CC/2/cc cut/VBP/2/conj B/NN/5/obj",
    ] {
        assert_eq!(stated(words), ["A Active cut"], "{words}");
    }
}

#[test]
fn nouns_prepositions_and_tense_are_kept_in_either_scheme() {
    for (words, expected) in [
        (
            "A/NN/3/nsubjpass was/VBD/3/auxpass born/VBN/0/root in/IN/3/prep B/NN/4/pobj",
            "A Passive be born in (past)",
        ),
        (
            "B/NN/2/nsubj be/VBZ/0/root the/DT/4/det capital/NN/2/attr of/IN/4/prep A/NN/5/pobj",
            "B Active be the capital of",
        ),
        (
            "B/NN/4/nsubj be/VBZ/4/cop the/DT/4/det capital/NN/0/root of/IN/6/case A/NN/4/nmod",
            "B Active be the capital of",
        ),
        (
            "B/NN/0/root ,/,/1/punct the/DT/4/det capital/NN/1/appos of/IN/4/prep A/NN/5/pobj",
            "B Active be the capital of",
        ),
        (
            "the/DT/3/det main/JJ/3/amod port/NN/6/nsubj of/IN/3/prep A/NN/4/pobj be/VBZ/0/root B/NN/6/attr",
            "A Attribute main port",
        ),
        (
            "A/NN/2/nsubj have/VBP/0/root B/CD/4/nummod members/NNS/2/dobj",
            "A Active have _ members",
        ),
    ] {
        assert_eq!(stated(words), [expected], "{words}");
    }
}

#[test]
fn what_is_denied_hedged_or_asked_is_no_evidence() {
    for words in [
        "A/NN/4/nsubj do/VBP/4/aux not/RB/4/neg cut/VB/0/root B/NN/4/dobj",
        "A/NN/3/nsubj may/MD/3/aux cut/VB/0/root B/NN/3/dobj",
        "we/PRP/2/nsubj suggest/VBP/0/root A/NN/4/nsubj cut/VBP/2/ccomp B/NN/4/dobj",
        "A/NN/2/nsubj fail/VBP/0/root to/TO/4/aux cut/VB/2/xcomp B/NN/4/dobj",
        "do/VBP/3/aux A/NN/3/nsubj cut/VB/0/root B/NN/3/dobj ?/./3/punct",
        "no/DT/2/det ligase/NN/3/nsubj cut/VBP/0/root C/NN/3/dobj",
        "A/NN/2/compound inhibitors/NNS/3/nsubj cut/VBP/0/root B/NN/3/dobj",
    ] {
        assert_eq!(stated(words), [""; 0], "{words}");
    }
}

#[test]
fn an_actor_acts_by_its_noun_or_by_a_name_beside_it() {
    let named =
        "DNA/NN/2/compound ligase/NN/3/compound LIG4/NN/4/nsubj seal/VBP/0/root nicks/NNS/4/dobj";
    assert_eq!(stated(named), ["dna ligase: seal", "ligase: seal"]);
    let passive = "nicks/NNS/2/nsubjpass seal/VBN/0/root by/IN/2/agent ligases/NNS/3/pobj";
    assert_eq!(stated(passive), ["ligase: seal"]);
    let inhibitor = "ligase/NN/2/compound inhibitors/NNS/3/nsubj block/VBP/0/root repair/NN/3/dobj";
    assert_eq!(stated(inhibitor), [""; 0]);
}
