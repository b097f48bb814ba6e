//! The realiser on trees alone.

use super::features::{Modality, Tense};
use super::*;
use crate::english::phrases::pronoun;

fn bare(noun: &str) -> NounPhrase<'_> {
    NounPhrase::new(Determiner::None, noun)
}

fn the(noun: &str) -> NounPhrase<'_> {
    NounPhrase::new(Determiner::Definite, noun)
}

fn a(noun: &str) -> NounPhrase<'_> {
    NounPhrase::new(Determiner::Indefinite, noun)
}

fn plural(phrase: NounPhrase) -> NounPhrase {
    NounPhrase { number: Number::Plural, ..phrase }
}

fn verb<'t>(verb: &'t str, object: impl Into<Phrase<'t>>) -> VerbPhrase<'t> {
    VerbPhrase::new(verb).with(Modifier::complement(object))
}

fn relative(predicate: VerbPhrase) -> Modifier {
    Modifier::Relative(Box::new(Clause::without_subject(ClauseForm::Finite, predicate)))
}

fn text(clause: Clause) -> String {
    realise(&clause).text
}

#[test]
fn the_verbs_follow_tense_voice_polarity_and_modality() {
    use {Modality::*, Tense::*};
    for (verb, tense, modality, is_passive, is_negated, expected) in [
        ("take up", Present, Actual, false, false, "takes up"),
        ("take up", Past, Actual, false, false, "took up"),
        ("take up", Past, Actual, false, true, "did not take up"),
        ("take up", Past, Actual, true, true, "was not taken up"),
        ("directly bind", Present, Actual, false, true, "does not directly bind"),
        ("directly bind", Present, Actual, true, false, "is directly bound"),
        ("bind", Present, Possible, false, false, "may bind"),
        ("bind", Present, Possible, true, true, "may not be bound"),
        ("bind", Past, Possible, false, true, "may not have bound"),
        ("bind", Past, Possible, true, false, "may have been bound"),
        ("be active", Present, Actual, false, true, "is not active"),
        ("never be active", Past, Actual, false, false, "was never active"),
        ("be active", Past, Possible, false, false, "may have been active"),
    ] {
        let predicate = VerbPhrase { modality, is_passive, is_negated, ..VerbPhrase::new(verb) };
        let clause = Clause { tense, ..Clause::new(bare("ATM"), predicate) };
        assert_eq!(text(clause), format!("ATM {expected}."));
    }
}

#[test]
fn a_clause_that_is_not_finite_keeps_its_negation_and_its_hedge() {
    use {ClauseForm::*, Modality::*};
    for (form, modality, is_passive, expected) in [
        (Gerund, Actual, false, "not cutting"),
        (Gerund, Possible, true, "possibly not being cut"),
        (Infinitive, Actual, true, "not to be cut"),
        (BareInfinitive, Actual, false, "not cut"),
    ] {
        let cut = VerbPhrase { modality, is_passive, is_negated: true, ..VerbPhrase::new("cut") };
        let inner = Clause { form, ..Clause::new(pronoun("they").unwrap(), cut) };
        assert_eq!(
            text(Clause::new(bare("ATM"), verb("see", inner))),
            format!("ATM sees them {expected}.")
        );
    }
}

#[test]
fn the_verb_agrees_with_the_features_of_its_subject() {
    let speaker = || Phrase::from(pronoun("me").unwrap());
    let subjects: [(Phrase, &str); 6] = [
        (a("ion").into(), "An ion is"),
        (plural(a("nucleus")).into(), "Nuclei are"),
        (plural(NounPhrase::new(Determiner::Count(2), "ion")).into(), "Two ions are"),
        (speaker(), "I am"),
        (Coordination::of([bare("ATM").into(), speaker()]).into(), "ATM and I are"),
        (
            Coordination::of([bare("ATM").into(), bare("complex I").into()]).into(),
            "ATM and complex I are",
        ),
    ];
    for (subject, expected) in subjects {
        let predicate = VerbPhrase { is_passive: true, ..VerbPhrase::new("move") };
        assert_eq!(text(Clause::new(subject, predicate)), format!("{expected} moved."));
    }
}

#[test]
fn the_article_fits_the_word_that_follows_it() {
    let subject = NounPhrase { premodifier: Some(Box::new(bare("mRNA").into())), ..a("pathway") };
    assert_eq!(text(Clause::new(subject, VerbPhrase::new("occur"))), "An mRNA pathway occurs.");
}

#[test]
fn verbs_may_share_a_subject_and_an_object() {
    let mut clause = Clause::new(bare("MYD88"), VerbPhrase::new("recruit"));
    clause.predicates.push(verb("activate", bare("IRAK4")));
    assert_eq!(text(clause.clone()), "MYD88 recruits and activates IRAK4.");
    let both = Coordination::of([bare("A").into(), bare("B").into()]);
    clause.predicates[0] = verb("recruit", both);
    clause.predicates[1].stands_apart = true;
    assert_eq!(text(clause), "MYD88 recruits A and B, and activates IRAK4.");
}

#[test]
fn a_relative_clause_agrees_with_its_noun_and_a_supplement_has_both_its_commas() {
    let cuts = || relative(verb("cut", bare("DNA")));
    let subject = plural(the("enzyme")).with(cuts());
    assert_eq!(
        text(Clause::new(subject, VerbPhrase::new("move"))),
        "The enzymes that cut DNA move."
    );
    let supplemented = || bare("Cas9").with(cuts().attached(Attachment::Supplementary));
    let mut clause = Clause::new(supplemented(), verb("bind", supplemented()));
    assert_eq!(text(clause.clone()), "Cas9, which cuts DNA, binds Cas9, which cuts DNA.");
    clause.sequel = Some(Box::new(Clause::new(pronoun("it").unwrap(), VerbPhrase::new("move"))));
    assert!(text(clause).ends_with("which cuts DNA; it moves."));
}

#[test]
fn an_apposition_may_name_a_thing_or_describe_it() {
    let named = the("kinase").with(Modifier::Apposition(bare("ATM").into()));
    let described = Modifier::Apposition(a("oncogene").into()).attached(Attachment::Supplementary);
    let mut clause = Clause::new(named, verb("bind", bare("MDM2").with(described)));
    clause.fronted.push(Modifier::after("in", the("nucleus")));
    assert_eq!(text(clause), "In the nucleus, the kinase ATM binds MDM2, an oncogene.");
}

#[test]
fn a_span_counts_characters_and_leaves_out_the_article_and_the_marks() {
    let tagged = |tag, phrase| NounPhrase { tag: Some(Tag(tag)), ..phrase };
    let other = NounPhrase::new(Determiner::Word("another".into()), "cell");
    let inner = tagged(1, the("α-helix")).with(Modifier::after("of", tagged(2, other)));
    let list =
        Coordination::of([tagged(0, a("β-sheet")), inner, bare("E. coli sp.")].map(Phrase::from));
    let sentence = realise(&Clause::new(bare("ATM"), verb("bind", list)));
    assert_eq!(sentence.text, "ATM binds a β-sheet, the α-helix of another cell and E. coli sp.");
    let words = [0, 1, 2].map(|tag| {
        let [start, end] = sentence.span(Tag(tag));
        sentence.text.chars().take(end).skip(start).collect::<String>()
    });
    assert_eq!(words, ["β-sheet", "α-helix of another cell", "another cell"]);
}

#[test]
fn only_ordinary_words_get_a_capital() {
    let first = |words, is_name| {
        let mut subject = bare(words);
        subject.noun.is_name = is_name;
        text(Clause { subject: Some(subject.into()), ..Clause::default() })
    };
    for symbol in ["p53", "mTOR", "cAMP", "c-myc", "α-actinin", "t tubules"] {
        assert_eq!(first(symbol, false), format!("{symbol}."));
    }
    assert_eq!(
        [first("water", false), first("insulin", true), first("ras", true)],
        ["Water.", "Insulin.", "ras."]
    );
}
