//! The ways in which two claims can stand in one sentence, as far as their own forms tell.

use super::plan::Claims;
use super::statement::{Claim, Effect};
use crate::english::phrases::Sort;
use crate::syntax::{Attachment, Dependent, Determiner, Modality, Modifier, Phrase};

/// The phrase that a claim ends with.
pub fn last_phrase(claim: &Claim) -> Option<&Phrase<'static>> {
    let last = claim
        .said
        .predicate
        .dependents
        .last()
        .filter(|own| own.attachment == Attachment::Integrated)?;
    last.modifier.phrase()
}

/// The named place that is all that a claim says of its subject: "is spoken in Peru".
pub fn place_of(claim: &Claim) -> Option<&Phrase<'static>> {
    let predicate = &claim.said.predicate;
    let is_whole = predicate.verb.starts_with("be ")
        && predicate.verb.ends_with(" in")
        && predicate.dependents.len() == 1;
    let is_name = |place: &&Phrase| matches!(place, Phrase::Noun(own) if Sort::of(&own.noun.singular) == Sort::Name);
    last_phrase(claim)
        .filter(is_name)
        .filter(|_| is_whole && claim.is_stated() && claim.said.attribute.is_none())
}

/// Whether a claim can follow another after "and". A denial or a hedge would seem to go on
/// over a verb that has none of its own.
pub fn can_follow(last: &Claim, next: &Claim) -> bool {
    let (one, other) = (&last.said.predicate, &next.said.predicate);
    last.aspect == next.aspect
        && (last.is_stated() || !next.is_stated())
        && (one.modality != Modality::Predicted || other.modality == one.modality && one.is_negated == other.is_negated && !one.is_negated)
        && (last.said.attribute.is_none() || next.said.attribute.is_some())

        // Two lists after one verb were parted for their length.
        && (one.verb != other.verb || one.is_negated != other.is_negated || one.modality != other.modality || last.said.attribute != next.said.attribute || last.is_joint)
}

/// Whether two claims have one verb, an object and the same prepositions, so that the second needs no verb:
/// "acetylates A on K1 and B on K2".
pub fn is_parallel(last: &Claim, next: &Claim) -> bool {
    let (one, other) = (&last.said.predicate, &next.said.predicate);
    let is_alike = |(one, other): (&Dependent, &Dependent)| match (&one.modifier, &other.modifier) {
        (Modifier::Complement(one), Modifier::Complement(other)) => {
            one.tag().is_some() && other.tag().is_some()
        }
        (Modifier::Prepositional(one, _), Modifier::Prepositional(other, _)) => one == other,
        _ => false,
    };
    [last, next].iter().all(|own| own.is_stated() && !own.is_joint && own.said.attribute.is_none())
        && (&one.verb, one.is_passive, one.tense) == (&other.verb, other.is_passive, other.tense)
        && one.dependents.len() == other.dependents.len()
        && matches!(
            &one.dependents[..],
            [Dependent { modifier: Modifier::Complement(_), .. }, _, ..]
        )
        && one.dependents.iter().zip(&other.dependents).all(is_alike)
}

/// Whether an attribute can be a relative clause on a named subject, which needs no pronoun.
pub fn can_stand_aside(own: &Claims, claim: &Claim) -> bool {
    claim.said.attribute.is_some()
        && own.aside.is_none()
        && own.relative.is_empty()
        && !own.may_be_pronoun
        && own.main.iter().all(|own| own.said.attribute.is_none())
        && matches!(&own.subject, Phrase::Noun(subject) if subject.dependents.is_empty() && subject.determiner != Determiner::Indefinite)
}

/// Whether a claim repeats a verb of its subject, or opens a second sentence on that subject's effects.
pub fn adds_to(own: &Claims, claim: &Claim, joins: bool) -> bool {
    let is_alike = |last: &Claim| {
        let (one, other) = (&last.said.predicate, &claim.said.predicate);
        (one.modality, one.is_negated) == (other.modality, other.is_negated)
            && last.said.attribute.is_none()
            && (one.verb == other.verb
                || !joins && last.effect != Effect::None && claim.effect != Effect::None)
    };
    claim.said.attribute.is_none() && own.main.iter().any(is_alike)
}
