//! Shorter forms of one predicate, which say the same and can share a subject with others.

use super::reference::itself;
use super::referents::ANONYMOUS;
use crate::english::literals::Literal;
use crate::english::{is_plain, is_preposition, nouns, verbs};
use crate::event::{Event, OBJECT};
use crate::generate::tree::Body;
use crate::lexicon::fact_name;
use crate::syntax::{
    Attachment, Clause, ClauseForm, Coordination, Determiner, Modifier, NounPhrase, Number, Phrase,
    Tag, VerbPhrase,
};

/// "Converts A into B" for "catalyzes the conversion of A into B", and "converts itself" for "catalyzes
/// its own conversion".
pub fn without_catalysis(mut predicate: VerbPhrase<'static>) -> VerbPhrase<'static> {
    let (adverbs, "catalyze", rest) = verbs::split_at_verb(&predicate.verb) else {
        return predicate;
    };
    let object = predicate.dependents.first().and_then(|own| own.modifier.phrase());
    let own = match object {
        Some(Phrase::Noun(object)) if rest.is_empty() => {
            object.noun.singular.strip_prefix("its own ")
        }
        _ => None,
    };
    let noun = own.or(rest.strip_prefix(" the ").and_then(|rest| rest.strip_suffix(" of")));
    if let Some(verb) = noun.and_then(verbs::of_noun).filter(|verb| !verbs::is_intransitive(verb)) {
        let reflexive = own.and(object).map(|object| Modifier::Complement(itself(object.tag())));
        predicate.verb = format!("{adverbs}{verb}").into();
        if let Some(reflexive) = reflexive {
            predicate.dependents[0].modifier = reflexive;
        }
    }
    predicate
}

/// "Consuming ATP" for "with the consumption of ATP", in a reaction that happens.
pub fn with_participles(mut predicate: VerbPhrase<'static>) -> VerbPhrase<'static> {
    for dependent in predicate.dependents.iter_mut().filter(|_| !predicate.is_negated) {
        let Modifier::Prepositional(preposition, phrase) = &dependent.modifier else { continue };
        let mut items = phrase.items().to_vec();
        if let Some(Phrase::Noun(first)) = items.first_mut().filter(|_| preposition == "with")
            && let Some((noun, rest)) =
                first.noun.singular.strip_prefix("the ").and_then(|own| own.split_once(" of "))
            && let Some(verb) = verbs::of_noun(noun).filter(|_| nouns::is_happening(noun))
        {
            first.noun.singular = rest.to_owned().into();
            let does = VerbPhrase::new(verb).with(Modifier::complement(Coordination::of(items)));
            *dependent = Modifier::complement(Clause::without_subject(ClauseForm::Gerund, does))
                .attached(Attachment::Supplementary);
        }
    }
    predicate
}

/// "Lima is the capital of Peru" as "the capital of Peru is Lima", and "Lima is a city in Peru" as "Peru has
/// Lima as a city", if Peru is the fact's own subject. The text then stays on Peru.
pub fn with_owner_as_topic(body: Body, owner: Option<Tag>) -> Body {
    let Body::Verbs { subject, role, predicates } = &body else { return body };
    let [predicate] = &predicates[..] else { return body };
    let words: Vec<&str> = predicate.verb.split(' ').collect();
    if let [verbs::COPULA, article, noun @ .., preposition] = &words[..]
        && let [only] = &predicate.dependents[..]
        && let Some(object) =
            only.modifier.phrase().filter(|object| owner.is_some() && object.tag() == owner)
        && subject.tag() != owner
        && !noun.is_empty()
    {
        let (noun, value) = (noun.join(" "), Modifier::Complement(subject.clone()));
        let said = |verb: &'static str| VerbPhrase {
            verb: verb.into(),
            dependents: vec![value.into()],
            ..predicate.clone()
        };
        match (*article, *preposition) {
            ("the", "of") if nouns::singular(&noun).is_none() => {
                let noun = NounPhrase::new(Determiner::Definite, noun);
                return Body::Attribute {
                    owner: object.clone(),
                    noun,
                    predicate: said(verbs::COPULA),
                };
            }
            ("a" | "an", "of" | "in") if !noun.split(' ').any(is_preposition) => {
                let has = said("have").with(Modifier::Fixed(format!("as {article} {noun}").into()));
                return Body::Verbs { subject: object.clone(), role: *role, predicates: vec![has] };
            }
            _ => {}
        }
    }
    body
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
