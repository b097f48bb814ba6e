//! Merges statements, where the result says exactly what its parts do.

use foldhash::HashMap;
use framewright_core::sort::SharedSort;

use super::joining::last_phrase;
use super::statement::{Claim, Effect, Passage, Predication, Setting, Statement, has_referent};
use crate::english::{WordClass, is_preposition, nouns, verbs};
use crate::generate::is_faculty;
use crate::syntax::{
    Attachment, Conjunction, Coordination, Dependent, Determiner, Extent, Modality, Modifier,
    NounPhrase, Number, Phrase, Tag, VerbPhrase,
};

/// The most words of a predicate with a list. It leaves room for a subject in a sentence.
const MOST_PREDICATE_WORDS: usize = 28;
/// The most words of a list of subjects.
const MOST_SUBJECT_WORDS: usize = 14;

/// The passages of all blocks, in their order but for what is merged.
pub fn merge(blocks: Vec<Vec<Passage>>) -> Vec<Passage> {
    let subject_of = |block: &Vec<Passage>| match block.first() {
        Some(Passage::Statement(statement)) => statement.subject.tag(),
        _ => None,
    };
    let subjects: Vec<Option<Tag>> = blocks.iter().map(subject_of).skip(1).chain([None]).collect();
    let blocks = without_repeats(blocks).into_iter().zip(subjects);
    with_shared_predicates(blocks.flat_map(|(block, next)| with_shared_subjects(block, next)))
}

/// A claim that was made before only adds its items to the first.
fn without_repeats(mut blocks: Vec<Vec<Passage>>) -> Vec<Vec<Passage>> {
    let mut made: HashMap<(Phrase, Predication), HashMap<Setting, [usize; 3]>> = HashMap::default();
    let mut repeats = Vec::new();
    for (block, passages) in blocks.iter_mut().enumerate() {
        for (passage, own) in passages.iter_mut().enumerate() {
            let Passage::Statement(own) = own else { continue };
            let mut kept = 0;
            own.claims.retain(|claim| {
                let settings = made.entry((own.subject.clone(), claim.said.clone())).or_default();
                // With no setting, it says nothing that the same claim in any setting does not.
                let any = settings.values().min().filter(|_| own.setting.is_empty());
                if let Some(&first) = settings.get(&own.setting).or(any) {
                    repeats.push((first, claim.items.clone()));
                    return false;
                }
                own.is_repeat |= !settings.is_empty();
                settings.insert(own.setting.clone(), [block, passage, kept]);
                kept += 1;
                true
            });
        }
    }
    for ([block, passage, claim], items) in repeats {
        if let Passage::Statement(first) = &mut blocks[block][passage] {
            first.claims[claim].items.extend(items);
        }
    }
    for block in &mut blocks {
        block.retain(|own| !matches!(own, Passage::Statement(own) if own.claims.is_empty()));
    }
    blocks
}

/// "A binds B" and "A binds C" become "A binds B and C". What mentions the `next` subject comes last.
fn with_shared_subjects(block: Vec<Passage>, next: Option<Tag>) -> Vec<Passage> {
    if block.len() == 1 {
        return block;
    }
    let (mut shared, mut others, mut known) =
        (Vec::<Statement>::new(), Vec::new(), HashMap::default());
    for passage in block {
        match passage {
            Passage::Statement(own) if own.claims.len() == 1 && has_referent(&own.subject) => {
                let index = *known
                    .entry((own.subject.clone(), own.setting.clone()))
                    .or_insert(shared.len());
                match shared.get_mut(index) {
                    Some(first) => {
                        first.claims.extend(own.claims);
                        first.is_repeat |= own.is_repeat;
                    }
                    None => shared.push(own),
                }
            }
            other => others.push(other),
        }
    }
    for statement in &mut shared {
        let mut claims =
            with_paired_verbs(with_one_occasion(lists(std::mem::take(&mut statement.claims))));
        let firsts: HashMap<_, usize> = claims
            .iter()
            .enumerate()
            .rev()
            .map(|(at, own)| (own.said.predicate.verb.clone(), at))
            .collect();
        claims.sort_by_cached_key(|Claim { said, aspect, .. }| {
            let leads_on = next.is_some_and(|next| said.extent().tags.contains(&next));
            let is_classification =
                said.attribute.is_none() && said.predicate.verb == verbs::COPULA;
            // Those with one verb come together, and of them those with as many phrases.
            let shape = aspect
                .is_none()
                .then(|| (firsts[&said.predicate.verb], said.predicate.dependents.len()));
            (*aspect, !is_classification, leads_on, said.attribute.is_some(), shape)
        });
        statement.claims = claims;
    }
    shared.into_iter().map(Passage::Statement).chain(others).collect()
}

/// Claims of one subject that differ in one participant become one claim with a list.
pub fn lists(mut claims: Vec<Claim>) -> Vec<Claim> {
    let most = claims.iter().map(|claim| claim.said.predicate.dependents.len()).max().unwrap_or(0);
    for index in 0..most {
        let (mut merged, mut open) = (Vec::<Claim>::new(), HashMap::<_, (usize, usize)>::default());
        for claim in claims {
            let Some((rest, item)) = without_participant(&claim, index) else {
                merged.push(claim);
                continue;
            };
            let added = Extent::of_phrase(&item).words;
            match open
                .get_mut(&(rest.clone(), claim.aspect))
                .filter(|(_, words)| *words + added <= MOST_PREDICATE_WORDS)
            {
                Some((first, words)) => {
                    *words += added;
                    merged[*first].items.extend(claim.items);
                    add_participant(&mut merged[*first].said, index, item);
                }
                None => {
                    open.insert((rest, claim.aspect), (merged.len(), claim.said.extent().words));
                    merged.push(claim);
                }
            }
        }
        claims = merged;
    }
    claims
}

/// A claim with a gap at one of its dependents, and the participant that stood there, if others can join that.
fn without_participant(claim: &Claim, index: usize) -> Option<(Predication, Phrase<'static>)> {
    let dependents = &claim.said.predicate.dependents;
    let has_list =
        dependents.iter().filter_map(|own| own.modifier.phrase()).any(|own| own.items().len() > 1);
    if claim.is_joint || has_list || !is_listable(dependents.get(index)?.modifier.phrase()?) {
        return None;
    }
    let mut rest = claim.said.clone();
    let gap = rest.predicate.dependents[index].modifier.phrase_mut()?;
    let item = std::mem::replace(gap, Coordination::default().into());
    Some((rest, item))
}

/// A phrase with a state after it is not, since that state would seem to hold of its neighbours too.
fn is_listable(phrase: &Phrase) -> bool {
    matches!(phrase, Phrase::Noun(own) if own.tag.is_some() && !own.noun.singular.starts_with("either "))
}

fn add_participant(said: &mut Predication, index: usize, item: Phrase<'static>) {
    let VerbPhrase { dependents, is_negated, .. } = &mut said.predicate;
    if let Some(phrase) = dependents[index].modifier.phrase_mut() {
        add_item(phrase, item, if *is_negated { Conjunction::Or } else { Conjunction::And });
    }
    // "Has A and B as parts"
    if let Some(Modifier::Fixed(words)) = dependents.get_mut(index + 1).map(|own| &mut own.modifier)
        && let Some(noun) = words.strip_prefix("as a ").or(words.strip_prefix("as an "))
    {
        *words = format!("as {}", nouns::plural(noun)).into();
    }
    if let Some(noun) = said.attribute.as_mut().filter(|_| !*is_negated) {
        noun.number = Number::Plural;
    }
}

/// Adds an item to a list. What has words before or after its noun comes last, where those cannot seem
/// to belong to another item.
fn add_item(phrase: &mut Phrase<'static>, item: Phrase<'static>, conjunction: Conjunction) {
    let mut items = phrase.items().to_vec();
    if !items.iter_mut().any(|own| shares_function(own, &item, conjunction)) {
        items.push(item);
    }
    let noun =
        |own: &Phrase<'static>| if let Phrase::Noun(own) = own { Some(own.clone()) } else { None };
    items.sort_by_cached_key(|own| {
        noun(own).map(|own| {
            let runs_on = !own.dependents.is_empty()
                || own.noun.singular.split(' ').any(|word| word == "and" || is_preposition(word));
            (runs_on, !own.adjectives.is_empty())
        })
    });
    // The "or" of "learning or memory" must not seem to part two items.
    let has_parts = |(index, own): (usize, NounPhrase)| {
        let words = &own.noun.singular;
        words.contains(", ")
            || index + 1 < items.len()
                && words.starts_with(char::is_lowercase)
                && words.split(' ').any(|word| ["and", "or"].contains(&word))
    };
    let has_semicolons = items.iter().filter_map(noun).enumerate().any(has_parts);
    *phrase = match <[Phrase; 1]>::try_from(items) {
        Ok([only]) => only,
        Err(items) => Coordination {
            conjunction,
            has_semicolons: has_semicolons && items.len() > 2,
            ..Coordination::of(items)
        }
        .into(),
    };
}

/// "The kinase activity of A" takes in "the kinase activity of B" as "the kinase activity of A and B".
fn shares_function(
    own: &mut Phrase<'static>,
    other: &Phrase<'static>,
    conjunction: Conjunction,
) -> bool {
    let (Phrase::Noun(own), Phrase::Noun(other)) = (own, other) else { return false };
    let ([one], [another]) = (&mut own.dependents[..], &other.dependents[..]) else { return false };
    match (&mut one.modifier, &another.modifier) {
        (Modifier::Prepositional(words, owners), Modifier::Prepositional(same, owner))
            if words == same
                && own.noun == other.noun
                && own.adjectives == other.adjectives
                && is_faculty(&own.noun.singular)
                && owners.items().iter().chain([owner]).all(is_listable) =>
        {
            if !owners.items().contains(owner) {
                add_item(owners, owner.clone(), conjunction);
            }
            true
        }
        _ => false,
    }
}

/// The object of an active verb that states a fact and has no other dependent.
fn sole_object(said: &Predication) -> Option<&Phrase<'static>> {
    let own = &said.predicate;
    let is_plain = !own.is_passive
        && !own.is_negated
        && own.modality == Modality::Actual
        && own.paired_verb.is_none();
    match &own.dependents[..] {
        [only] if is_plain && !own.verb.contains(' ') && !["be", "have"].contains(&&*own.verb) => {
            match &only.modifier {
                Modifier::Complement(object) if has_referent(object) => Some(object),
                _ => None,
            }
        }
        _ => None,
    }
}

/// "Phosphorylates B" and "activates B" become "phosphorylates and activates B".
fn pair(first: &Claim, second: &mut Claim) -> bool {
    let are_same = |(a, b): (&Phrase, &Phrase)| {
        a.items().len() == b.items().len() && a.items().iter().all(|own| b.items().contains(own))
    };
    let fits = sole_object(&first.said).zip(sole_object(&second.said)).is_some_and(are_same)
        && first.said.predicate.tense == second.said.predicate.tense
        && first.said.predicate.verb != second.said.predicate.verb;
    if fits {
        second.said.predicate.paired_verb = Some(first.said.predicate.verb.clone());
        second.items.extend(&first.items);
        if first.effect == Effect::Lowers {
            second.effect = Effect::Lowers;
        }
    }
    fits
}

/// "Was born on May 1" and "was born in Lima" become "was born on May 1 in Lima".
fn with_one_occasion(claims: Vec<Claim>) -> Vec<Claim> {
    let (mut merged, mut open) = (Vec::<Claim>::new(), HashMap::default());
    for claim in claims {
        let VerbPhrase { verb, dependents, tense, .. } = &claim.said.predicate;
        let occasion = verb.rsplit_once(' ').filter(|(verb, preposition)| {
            verb.split(' ').any(|word| WordClass::ONCE.has(word))
                && ["in", "on", "at"].contains(preposition)
                && claim.is_stated()
        });
        match (occasion, &dependents[..]) {
            (
                Some((verb, preposition)),
                [Dependent { modifier: Modifier::Complement(phrase), .. }],
            ) => {
                match open
                    .remove(&(verb.to_owned(), *tense))
                    .and_then(|first| merged.get_mut::<usize>(first))
                {
                    Some(first) => {
                        first
                            .said
                            .predicate
                            .dependents
                            .push(Modifier::after(preposition.to_owned(), phrase.clone()).into());
                        first.items.extend(&claim.items);
                        continue;
                    }
                    None => open.insert((verb.to_owned(), *tense), merged.len()),
                }
            }
            _ => None,
        };
        merged.push(claim);
    }
    merged
}

/// Pairs the verbs of one subject that have the same object. An effect is said after its means.
fn with_paired_verbs(mut claims: Vec<Claim>) -> Vec<Claim> {
    claims.order_by_key(|claim| claim.effect != Effect::None);
    let (mut paired, mut open) = (Vec::<Claim>::new(), HashMap::default());
    for mut claim in claims {
        let object = sole_object(&claim.said).cloned();
        match object
            .as_ref()
            .and_then(|object| open.remove(object))
            .filter(|&first: &usize| pair(&paired[first], &mut claim))
        {
            Some(first) => paired[first] = claim,
            None => {
                open.extend(object.map(|object| (object, paired.len())));
                paired.push(claim);
            }
        }
    }
    paired
}

/// Joins what an actor does to the effects that this has: "phosphorylates and activates B", or "binds
/// GTP and thereby activates B".
pub fn join_effect(actions: &mut Vec<Claim>, effects: &mut [Claim]) {
    let Some(action) = actions.last() else { return };
    if effects.iter().any(|effect| effect.said == action.said) {
        actions.pop();
    } else if let Some(index) = effects.iter_mut().position(|effect| pair(action, effect)) {
        effects[..=index].rotate_right(1);
        actions.pop();
    } else if let Some(first) =
        effects.first_mut().filter(|_| sole_object(&action.said).is_some() && !action.is_joint)
        // Of several effects, some may come about in another way.
        && !matches!(last_phrase(first), Some(Phrase::Coordination(list)) if list.items.len() > 1)
    {
        first.said.predicate.connective = Some("thereby");
    }
}

/// "A binds C" and "B binds C" become "A and B bind C", where the one follows the other.
fn with_shared_predicates(passages: impl Iterator<Item = Passage>) -> Vec<Passage> {
    // With each, whether its subject is a list that was made here.
    let mut merged: Vec<(Passage, bool)> = Vec::new();
    for passage in passages {
        match (merged.last_mut(), passage) {
            (Some((Passage::Statement(last), is_list)), Passage::Statement(own))
                if (*is_list || is_listable(&last.subject)) && says_the_same(last, &own) =>
            {
                *is_list = true;
                last.is_repeat |= own.is_repeat;
                add_item(&mut last.subject, own.subject, Conjunction::And);
                last.claims
                    .iter_mut()
                    .zip(own.claims)
                    .for_each(|(claim, same)| claim.items.extend(same.items));
            }
            (_, passage) => merged.push((passage, false)),
        }
    }
    for (passage, _) in merged.iter_mut().filter(|(_, is_list)| *is_list) {
        if let Passage::Statement(own) = passage {
            for claim in own.claims.iter_mut().filter(|claim| seems_joint(claim)) {
                claim.said.predicate.connective = Some("each");
            }
        }
    }
    merged.into_iter().map(|(passage, _)| passage).collect()
}

fn says_the_same(last: &Statement, own: &Statement) -> bool {
    is_listable(&own.subject)
        && last.setting == own.setting
        && last
            .claims
            .iter()
            .map(|claim| &claim.said)
            .eq(own.claims.iter().map(|claim| &claim.said))
        && own.claims.iter().all(|claim| claim.said.attribute.is_none())
        && own.follows.is_none()
        // "Itself" has only one subject.
        && !own.claims.iter().flat_map(|claim| &claim.said.predicate.dependents).any(|own| matches!(own.modifier.phrase(), Some(Phrase::Pronoun(_))))
        && Extent::of_phrase(&last.subject).words + Extent::of_phrase(&own.subject).words
            < MOST_SUBJECT_WORDS
}

/// Whether several subjects would seem to do it together or to each other, or to be one thing.
fn seems_joint(claim: &Claim) -> bool {
    let predicate = &claim.said.predicate;
    let verb = verbs::split_at_verb(&predicate.verb).1;
    let first = predicate
        .dependents
        .first()
        .filter(|own| own.attachment == Attachment::Integrated)
        .map(|own| &own.modifier);
    let has_object = matches!(first, Some(Modifier::Complement(_)));
    let is_one = matches!(first.and_then(Modifier::phrase), Some(Phrase::Noun(own)) if own.determiner == Determiner::Indefinite);
    claim.is_joint
        || !has_object && verbs::traits(verb).is_some_and(|traits| traits.partner.is_some())
        || is_one && ["be", "act"].contains(&verb)
        || verb == verbs::COPULA
            && predicate.verb.split(' ').any(|word| ["a", "an", "the"].contains(&word))
}
