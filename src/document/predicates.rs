//! The predicates that a paragraph has and a single sentence lacks.

use super::referents::Referents;
use super::statement::{Effect, Setting};
use crate::english::verbs;
use crate::event::Arg;
use crate::generate::is_faculty;
use crate::generate::tree::{self, RelationPhrase, Subject};
use crate::syntax::{Determiner, IntoOwned, Modality, Modifier, NounPhrase, Phrase, VerbPhrase};

/// An annotation that is only possible is a prediction. Its term is words, whose remark a comma must close.
pub fn as_annotation(predicate: &mut VerbPhrase) {
    if predicate.modality == Modality::Possible {
        predicate.modality = Modality::Predicted;
    }
    for phrase in predicate.dependents.iter_mut().filter_map(|own| own.modifier.phrase_mut()) {
        if let Phrase::Noun(term) = phrase {
            term.noun.is_name = false;
        }
    }
}

/// What a verb does to its object, by the table of verbs.
pub fn effect_of(predicate: &VerbPhrase) -> Effect {
    let (adverbs, verb, _) = verbs::split_at_verb(&predicate.verb);
    match verbs::traits(verb).and_then(|traits| traits.control).filter(|_| !predicate.is_passive) {
        Some(sign) if sign < 0 || adverbs.contains("negatively") => Effect::Lowers,
        Some(_) => Effect::Drives,
        None => Effect::None,
    }
}

/// "Activates TIRAP" for "directly positively regulates the signaling adaptor activity of TIRAP". The
/// enabler stands for its function only if that `is_told`, and it has no other.
pub fn relating(
    relation: RelationPhrase,
    arg: &Arg,
    is_told: bool,
    referents: &Referents,
) -> VerbPhrase<'static> {
    let is_enough = |enablers: &Phrase| {
        tree::is_unknown_function(arg.label())
            || is_told
                && enablers
                    .items()
                    .iter()
                    .all(|own| own.tag().is_some_and(|tag| referents.get(tag).functions.len() == 1))
    };
    let brief = relation.brief.filter(|_| relation.enablers.is_some() || is_faculty(arg.label()));
    let enablers = relation.enablers.filter(is_enough);
    let words = brief.unwrap_or(&relation.words);
    tree::with_object(VerbPhrase::default(), words, enablers.unwrap_or(relation.object)).owned()
}

/// The predicate of an event of which nothing is known but its setting.
pub fn happening(role: Subject, Setting { places, process }: Setting) -> VerbPhrase<'static> {
    let verb = match (role, places.is_empty(), process.clone()) {
        (Subject::Actor, true, Some(process)) => {
            return VerbPhrase::new("take part").with(Modifier::after("in", process));
        }
        (Subject::Actor, true, None) => {
            return VerbPhrase::new("have").with(Modifier::complement(NounPhrase::new(
                Determiner::Indefinite,
                "molecular function",
            )));
        }
        (Subject::Actor, ..) => "act",
        _ => "occur",
    };
    let setting =
        places.into_iter().chain(process.map(|process| Modifier::after("as part of", process)));
    setting.fold(VerbPhrase::new(verb), VerbPhrase::with)
}
