//! Shorter forms of one predicate, which say the same and can share a subject with others.

use super::referents::ANONYMOUS;
use crate::english::literals::Literal;
use crate::english::{is_plain, is_preposition, nouns, verbs};
use crate::event::{Event, OBJECT};
use crate::lexicon::fact_name;
use crate::syntax::{Determiner, Modifier, NounPhrase, Number, Phrase, VerbPhrase};

/// "Converts A into B" for "catalyzes the conversion of A into B", and "converts itself" for "catalyzes
/// its own conversion".
pub fn without_catalysis(mut predicate: VerbPhrase<'static>) -> VerbPhrase<'static> {
    let (adverbs, "catalyze", rest) = verbs::split_at_verb(&predicate.verb) else {
        return predicate;
    };
    let (noun, object) = match rest.strip_prefix(" its own ") {
        Some(noun) => (Some(noun), " itself"),
        None => (rest.strip_prefix(" the ").and_then(|rest| rest.strip_suffix(" of")), ""),
    };
    if let Some(verb) = noun.and_then(verbs::of_noun).filter(|verb| !verbs::is_intransitive(verb)) {
        predicate.verb = format!("{adverbs}{verb}{object}").into();
    }
    predicate
}

/// "Has a mass of 5 kilograms" and "has 448 pages", for an attribute whose value is a quantity.
pub fn as_measure(
    event: &Event,
    noun: &NounPhrase,
    predicate: &VerbPhrase<'static>,
) -> Option<VerbPhrase<'static>> {
    let name = &*noun.noun.singular;
    let object = event.args.iter().find(|arg| arg.role.eq_ignore_ascii_case(OBJECT))?;
    let Literal::Quantity(quantity) = fact_name::literal(object, name)? else { return None };
    let value = predicate.dependents.first()?.modifier.phrase()?.clone();
    let measure = match name.strip_prefix("number of ") {
        Some(things)
            if nouns::singular(things).is_some() && quantity != "1" && !quantity.contains(' ') =>
        {
            NounPhrase {
                premodifier: Some(Box::new(value)),
                ..NounPhrase::new(Determiner::None, things.to_owned())
            }
        }
        _ if noun.number == Number::Plural
            || name.split(' ').any(is_preposition)
            || !nouns::is_noun(&name[nouns::head(name)]) =>
        {
            return None;
        }
        _ => NounPhrase::new(Determiner::Indefinite, name.to_owned())
            .with(Modifier::after("of", value)),
    };
    let dependents =
        vec![Modifier::complement(NounPhrase { tag: Some(ANONYMOUS), ..measure }).into()];
    Some(VerbPhrase { verb: "have".into(), dependents, ..predicate.clone() })
}

/// "Its language is English" for "its language is English language".
pub fn without_repeated_head(
    noun: &NounPhrase,
    mut predicate: VerbPhrase<'static>,
) -> VerbPhrase<'static> {
    let head = &noun.noun.singular[nouns::head(&noun.noun.singular)];
    if let Some(Phrase::Noun(value)) =
        predicate.dependents.first_mut().and_then(|own| own.modifier.phrase_mut())
        && value.determiner == Determiner::None
        && let Some((name, last)) = value.noun.singular.split_once(' ')
        && last == head
        && is_plain(name)
        && name.starts_with(char::is_uppercase)
    {
        value.noun.singular = name.to_owned().into();
    }
    predicate
}
