//! Gives each mention its form: the first with its kind, and a later one by its short name or a pronoun.

use framewright_core::sort::SharedSort;

use super::animacy::Animacy;
use super::referents::{Referent, Referents};
use crate::english::nouns;
use crate::english::phrases::{Agreement, Pronoun, pronoun};
use crate::generate::is_faculty;
use crate::generate::tree::{is_bare_name, with_kind};
use crate::syntax::{
    Clause, Coordination, Dependent, Determiner, Modifier, NounPhrase, Number, Phrase,
    PronounPhrase, Tag,
};

pub fn itself(tag: Option<Tag>) -> Phrase<'static> {
    let pronoun = Pronoun {
        subject: "itself",
        object: "itself",
        agreement: Agreement::ThirdSingular,
        is_person: false,
    };
    Phrase::Pronoun(PronounPhrase { pronoun, tag })
}

/// "It", for the thing with this tag.
pub fn it(tag: Option<Tag>) -> Phrase<'static> {
    Phrase::Pronoun(PronounPhrase {
        pronoun: pronoun("it").expect("the table of pronouns has it"),
        tag,
    })
}

/// Makes "itself" of an object that is the subject, and "its own activity" of the subject's activity.
pub fn with_reflexives(
    dependents: &mut [Dependent<'static>],
    subject: &Phrase<'static>,
    referents: &Referents,
) {
    let is_one_thing = matches!(subject, Phrase::Noun(own) if own.number == Number::Singular && own.determiner != Determiner::Indefinite);
    if !is_one_thing || referents.animacy(subject) != Animacy::Thing {
        return;
    }
    // A thing that is on both sides of a reaction is named on both.
    let [only] = dependents else { return };
    let items = match only.modifier.phrase_mut() {
        Some(Phrase::Coordination(list)) if list.dependents.is_empty() => &mut list.items[..],
        Some(phrase) => std::slice::from_mut(phrase),
        None => return,
    };
    items.order_by_key(|item| item == subject);
    for item in items {
        if item == subject {
            *item = itself(subject.tag());
        } else if let Phrase::Noun(own) = item
            && is_faculty(&own.noun.singular)
            && matches!(&own.dependents[..], [owner] if owner.modifier.phrase() == Some(subject))
        {
            (own.determiner, own.dependents) = (Determiner::Possessive(subject.tag()), Vec::new());
            own.adjectives.insert(0, "own".into());
        }
    }
}

/// Changes the mentions of a sentence in the order in which they are read.
pub fn refer(clause: &mut Clause<'static>, referents: &mut Referents) {
    clause.fronted.iter_mut().for_each(|modifier| in_modifier(modifier, referents));
    if let Some(subject) = &mut clause.subject {
        in_phrase(subject, referents);
    }
    for predicate in &mut clause.predicates {
        in_dependents(&mut predicate.dependents, referents);
    }
    if let Some(sequel) = &mut clause.sequel {
        refer(sequel, referents);
    }
}

fn in_dependents(dependents: &mut [Dependent<'static>], referents: &mut Referents) {
    dependents.iter_mut().for_each(|own| in_modifier(&mut own.modifier, referents));
}

fn in_modifier(modifier: &mut Modifier<'static>, referents: &mut Referents) {
    match modifier {
        Modifier::Complement(phrase)
        | Modifier::Prepositional(_, phrase)
        | Modifier::Apposition(phrase) => in_phrase(phrase, referents),
        Modifier::Relative(clause) => refer(clause, referents),
        Modifier::Fixed(_) | Modifier::Title(_) => {}
    }
}

/// The kind that has yet to introduce a phrase.
fn pending_kind(phrase: &Phrase, referents: &Referents) -> Option<String> {
    let own = referents.get(phrase.tag()?);
    (!own.is_introduced && !own.kinds.is_empty()).then(|| own.kinds.join(" and "))
}

fn in_phrase(phrase: &mut Phrase<'static>, referents: &mut Referents) {
    let kind = pending_kind(phrase, referents);
    match phrase {
        Phrase::Pronoun(_) => {}
        Phrase::Clause(clause) => refer(clause, referents),
        Phrase::Coordination(list) => in_list(list, referents),
        Phrase::Noun(noun) => {
            if let Some(own) = noun.tag.map(|tag| referents.get_mut(tag)) {
                let ending = own.protonation.as_deref();
                if let Some(neutral) = ending.and_then(|end| noun.noun.singular.strip_suffix(end)) {
                    noun.noun.singular = neutral.to_owned().into();
                }
                if std::mem::replace(&mut own.is_introduced, true) {
                    shorten(noun, own);
                } else if let Some(remark) = &own.remark {
                    noun.noun.singular =
                        noun.noun.singular.replace(&format!(" ({remark})"), "").into();
                }
            }
            if let Some(premodifier) = &mut noun.premodifier {
                in_phrase(premodifier, referents);
            }
            in_dependents(&mut noun.dependents, referents);
            if let Some(kind) = kind {
                *phrase = with_kind(phrase.clone(), kind.into());
            }
        }
    }
}

/// A later mention has the short name, or else "the" for "a" if it is one actor throughout.
fn shorten(noun: &mut NounPhrase, referent: &Referent) {
    match &referent.short_name {
        Some(name) if noun.noun.singular.contains(&referent.name) => {
            (noun.noun.singular, noun.noun.is_name) = (name.clone().into(), true);
        }
        _ if noun.determiner == Determiner::Indefinite && !referent.functions.is_empty() => {
            noun.determiner = Determiner::Definite
        }
        _ => {}
    }
}

/// New names of one kind share it: "the kinases A and B". They come last, where the kind cannot seem
/// to hold of the others.
fn in_list(list: &mut Coordination<'static>, referents: &mut Referents) {
    if list.items.iter().all(is_bare_name) {
        list.items.sort_by_cached_key(|item| pending_kind(item, referents));
    }
    // "Phospholipase C" has no plural.
    let shared_kind = |item: &Phrase| {
        let is_plain = is_bare_name(item) && referents.get(item.tag()?).remark.is_none();
        pending_kind(item, referents)
            .filter(|kind| is_plain && kind[nouns::head(kind)].contains(char::is_lowercase))
    };
    let items: Vec<_> = list.items.drain(..).map(|item| (shared_kind(&item), item)).collect();
    for alike in items.chunk_by(|a, b| a.0.is_some() && a.0 == b.0) {
        let mut names = Coordination {
            conjunction: list.conjunction,
            ..Coordination::of(alike.iter().map(|own| own.1.clone()))
        };
        if let [(Some(kind), _), _, ..] = alike {
            names
                .items
                .iter()
                .filter_map(Phrase::tag)
                .for_each(|tag| referents.get_mut(tag).is_introduced = true);
            let kinds = NounPhrase {
                number: Number::Plural,
                ..NounPhrase::new(Determiner::Definite, kind.clone())
            };
            list.items.push(kinds.with(Modifier::Apposition(names.into())).into());
        } else {
            names.items.iter_mut().for_each(|item| in_phrase(item, referents));
            list.items.append(&mut names.items);
        }
    }
    in_dependents(&mut list.dependents, referents);
}
