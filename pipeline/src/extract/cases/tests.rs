//! The cases of the paper's examples, of each kind of shared argument, and of PropBank's verbs.

use framewright_core::case::{Attribute, Record};

use super::*;
use crate::conllu::tests::with_sentence;
use crate::conllu::{Block, Content, Reader};

/// Each case as `lex ATTRIBUTE=value ... | template`.
fn cases(words: &str) -> Vec<String> {
    with_sentence(words, |sentence| {
        let (mut maker, mut space) = (CaseMaker::default(), Default::default());
        maker.draw(sentence, "d", Tree::new(sentence.words, &mut space), None);
        let show = |case: Case| {
            let values = case.values().map(|value| {
                let words = if value.kind.is_nested() { "NC" } else { value.words };
                format!(" {}={words}", value.attribute.name())
            });
            format!("{}{} | {}", case.lex(), values.collect::<String>(), case.template())
        };
        maker
            .drawn
            .iter()
            .flat_map(|drawn| Record::parse(&drawn.record).cases())
            .map(show)
            .collect()
    })
}

#[test]
fn the_papers_examples_give_its_cases_in_every_scheme() {
    let start = "The/DT/2/det events/event/NNS/3/nsubj reminded/remind/VBD/0/root";
    for rest in [
        "Mr/NNP/5/compound Ivanov/NNP/3/dobj of/IN/3/prep 1937/CD/6/pobj",
        "Mr/NNP/3/obj Ivanov/NNP/4/flat of/IN/7/case 1937/CD/3/obl",
        "Mr/NNP/5/nn Ivanov/NNP/3/dobj of/IN/_/_ 1937/CD/3/prep_of",
    ] {
        assert_eq!(
            cases(&format!("{start} {rest}")),
            ["remind_of ACTOR=event OBJECT=Mr Ivanov OF=1937 | _ reminded _ of _"]
        );
    }
    assert_eq!(
        cases(
            "President/NN/2/nsubj accused/accuse/VBD/0/root Georgia/NNP/2/dobj of/IN/2/prep terrorism/NN/4/pobj"
        ),
        ["accuse_of ACTOR=president OBJECT=Georgia OF=terrorism | _ accused _ of _"]
    );
    assert_eq!(
        cases("Leaders/leader/NNS/2/nsubj behave/VBP/0/root like/IN/2/prep Stalinists/NNPS/3/pobj"),
        ["behave_like ACTOR=leader LIKE=Stalinists | _ behave like _"]
    );
    assert_eq!(
        cases("foetuses/foetus/NNS/2/nsubj become/VBP/0/root viable/JJ/2/acomp"),
        ["become ACTOR=foetus OBJECT=viable | _ become _"]
    );
}

#[test]
fn a_nested_case_is_a_value_and_a_case_of_its_own() {
    let start = "President/NN/2/nsubj accuses/accuse/VBZ/0/root Georgia/NNP/2/dobj";
    for rest in [
        "of/IN/2/prep acting/act/VBG/4/pcomp like/IN/5/prep Stalinists/NNPS/6/pobj",
        "of/IN/5/mark acting/act/VBG/2/advcl like/IN/7/case Stalinists/NNPS/5/obl",
        "of/IN/_/_ acting/act/VBG/2/prepc_of like/IN/_/_ Stalinists/NNPS/5/prep_like",
    ] {
        assert_eq!(
            cases(&format!("{start} {rest}")),
            [
                "accuse_of ACTOR=president OBJECT=Georgia OF=NC | _ accuses _ of _",
                "act_like ACTOR=Georgia LIKE=Stalinists | _ acting like _"
            ]
        );
    }
}

#[test]
fn the_actor_and_the_object_are_found_outside_the_clause() {
    for words in [
        "b/NN/3/nsubjpass is/VBZ/3/auxpass cut/VBN/0/root by/IN/3/agent a/NN/4/pobj",
        "b/NN/0/root cut/VBN/1/acl by/IN/4/case a/NN/2/obl",
        "a/NN/2/nsubj go/VB/0/root and/CC/2/cc cut/VB/2/conj b/NN/4/dobj",
        "a/NN/2/nsubj eat/VB/0/root and/CC/4/cc cut/VB/2/conj b/NN/2/obj",
        "a/NN/2/nsubj try/VB/0/root to/TO/4/aux cut/VB/2/xcomp b/NN/4/dobj",
        "c/NN/2/nsubj ask/VB/0/root a/NN/2/obj to/TO/5/mark cut/VB/2/xcomp b/NN/5/obj",
        "a/NN/2/nsubj use/VB/0/root c/NN/2/obj to/TO/5/mark cut/VB/2/xcomp b/NN/5/obj",
        "a/NN/2/nsubj win/VB/0/root c/NN/2/dobj by/IN/2/prep cutting/cut/VBG/4/pcomp b/NN/5/dobj",
        "a/NN/0/root that/WDT/3/nsubj cut/VB/1/relcl b/NN/3/dobj",
        "a/NN/0/root that/WDT/3/nsubj try/VB/1/relcl to/TO/5/aux cut/VB/3/xcomp b/NN/5/dobj",
        "b/NN/0/root which/WDT/4/dobj a/NN/4/nsubj cut/VB/1/relcl",
        "b/NN/0/root a/NN/3/nsubj cut/VB/1/relcl",
        "a/NN/2/poss ability/NN/0/root to/TO/4/aux cut/VB/2/acl b/NN/4/dobj",
    ] {
        let found = cases(words);
        let is_it = |case: &String| {
            case.starts_with("cut ") && case.contains(" ACTOR=a ") && case.contains(" OBJECT=b ")
        };
        assert!(found.iter().any(is_it), "{words}: {found:?}");
    }
}

#[test]
fn templates_keep_the_voice_the_particle_and_prepositions_of_two_words() {
    let words = "b/NN/3/nsubjpass was/VBD/3/auxpass taken/take/VBN/0/root up/RP/3/prt \
        because/IN/3/prep of/IN/5/pcomp c/NN/5/pobj by/IN/3/agent a/NN/8/pobj";
    assert_eq!(
        cases(words),
        ["take_up_because_of OBJECT=b BECAUSE_OF=c ACTOR=a | _ was taken up because of _ by _"]
    );
    assert_eq!(cases("activated/VBN/2/amod kinase/NN/0/root"), [""; 0]);
}

/// The words that have a label in each predicate's column, for each sentence.
fn propbank_roles(block: &str, predicate: usize, label: &str) -> Vec<usize> {
    let rows = block.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let words: Vec<_> = rows.filter(|row| row[0].parse::<usize>().is_ok()).collect();
    let is_predicate =
        |row: &&Vec<&str>| row.get(10).is_some_and(|sense| !matches!(*sense, "_" | ""));
    if !is_predicate(&&words[predicate]) {
        return Vec::new();
    }
    let column = 11 + words[..predicate].iter().filter(is_predicate).count();
    (0..words.len()).filter(|&word| words[word].get(column) == Some(&label)).collect()
}

#[test]
#[ignore = "needs the reference data"]
fn nine_in_ten_of_propbanks_verbs_have_their_arguments_in_place() {
    let data =
        std::env::var("FRAMEWRIGHT_DATA").expect("FRAMEWRIGHT_DATA names the reference data");
    let file = std::fs::File::open(format!("{data}/schemes/ewt-test.propbank.conllu.gz")).unwrap();
    let text = std::io::read_to_string(flate2::read::GzDecoder::new(file)).unwrap();
    let (mut arguments, mut space) = (Arguments::default(), Default::default());
    // Right and all, of the even sentences and of the odd.
    let mut halves = [[0; 2]; 2];
    for (number, block) in text.split_inclusive("\n\n").enumerate() {
        let mut reader = Reader::new(block.as_bytes());
        let Some(Block { content: Content::Sentence(sentence), .. }) = reader.next_block() else {
            continue;
        };
        let tree = Tree::new(sentence.words, &mut space);
        for verb in (0..tree.words.len()).filter(|&word| tree.words[word].upos() == b"VERB") {
            let [first, second] = ["ARG0", "ARG1"].map(|label| propbank_roles(block, verb, label));
            if first.is_empty() || second.is_empty() {
                continue;
            }
            arguments.read(tree, verb);
            let has = |is_actor: bool, heads: &[usize]| {
                let mut all = arguments.all.iter();
                all.any(|own| {
                    (own.attribute == Attribute::ACTOR) == is_actor && heads.contains(&own.head)
                })
            };
            let is_right = heads_clause(tree, verb) && has(true, &first) && has(false, &second);
            halves[number % 2][0] += usize::from(is_right);
            halves[number % 2][1] += 1;
        }
    }
    let [right, all] = [0, 1].map(|column| halves[0][column] + halves[1][column]);
    println!("{right} of {all} verbs are right; even and odd sentences: {halves:?}");
    assert!(all > 1000 && 10 * right >= 9 * all);
}
