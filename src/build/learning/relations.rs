//! Learns how a type joins two participants, from what the corpus says of the same two.
//!
//! Every distinct pair has one vote, which it shares among its wordings, so that one famous pair does
//! not decide. Wordings that differ only in voice, tense or preposition have one sense. The best sense
//! is chosen first, and then its commonest wording.

use std::collections::{BTreeMap, BTreeSet};

use framewright_pipeline::counts::{Linkage, Phrasing};

use super::pairs::AttestedPair;
use super::thresholds::*;
use crate::english::forms::{are_forms, content_words};
use crate::english::phrases::pronoun;
use crate::english::predicate::Predicate;
use crate::english::verbs::{self, COPULA};
use crate::english::{WordClass, counted};
use crate::event::ids::is_code;
use crate::event::{Event, OBJECT, SUBJECT};
use crate::kb::knowledge_base::Kb;
use crate::lexicon::merge::Lexicon;
use crate::lexicon::{fact_name, key};
use crate::model::learnt::Relation;
use crate::model::lexicon::Row;

/// The content words of a wording, and which of the pair acts or is described.
type Sense = (Vec<String>, usize);

/// Which of the pair comes first, and the words.
type Wording<'a> = (usize, Linkage, &'a str);

/// A type, and two of its roles.
type Slots<'a> = (&'a str, [&'a str; 2]);

#[derive(Default)]
struct Votes<'a> {
    weight: f64,
    pairs: BTreeSet<&'a [String; 2]>,
    wordings: BTreeMap<Wording<'a>, WordingVotes<'a>>,
}

#[derive(Default)]
struct WordingVotes<'a> {
    weight: f64,
    /// The weight of the present, and of the past.
    tenses: [f64; 2],
    lemma: &'a str,
}

/// The votes of one type's pairs.
#[derive(Default)]
struct Poll<'a> {
    senses: BTreeMap<Sense, Votes<'a>>,
    weight: f64,
    pairs: usize,
}

fn sense(first: usize, phrasing: &Phrasing) -> Sense {
    let Phrasing { verb, linkage, words, .. } = phrasing;
    let mut content = content_words(words);
    content.retain(|word| ![COPULA, "have"].contains(&&**word) && !WordClass::DETERMINER.has(word));
    if *linkage == Linkage::Passive && !content.is_empty() {
        content[0] = verb.clone();
    }
    // "The capital of A is B" is "B is the capital of A", and "A is cut by B" is "B cuts A".
    let is_turned =
        *linkage == Linkage::Attribute || *linkage == Linkage::Passive && words.ends_with(" by");
    (content, first ^ usize::from(is_turned))
}

/// Whether some words are free of "his" and its like, which hold of one subject and not of the next.
fn fits_anyone(phrasing: &Phrasing) -> bool {
    let is_pointing =
        |word: &str| WordClass::DETERMINER.has(word) && !["a", "an", "the"].contains(&word);
    !phrasing.words.split(' ').any(|word| is_pointing(word) || pronoun(word).is_some())
}

/// A pair that is in several types gives each wording mostly to the type that has it most.
fn polls<'a>(pairs: &[&'a AttestedPair<'a>]) -> BTreeMap<Slots<'a>, Poll<'a>> {
    let slots = |pair: &'a AttestedPair| (&*pair.kind, pair.args.map(|arg| &*arg.role));
    let unordered = |pair: &'a AttestedPair| BTreeSet::from_iter(&pair.entities);
    let mut rivals: BTreeMap<_, Vec<&AttestedPair>> = BTreeMap::new();
    pairs.iter().for_each(|&pair| rivals.entry(unordered(pair)).or_default().push(pair));
    let mut polls: BTreeMap<Slots, Poll> = BTreeMap::new();
    for _ in 0..ROUNDS {
        let earlier = std::mem::take(&mut polls);
        for &pair in pairs {
            let total: f64 = pair.clauses.iter().map(|own| own.sightings.count as f64).sum();
            let poll = polls.entry(slots(pair)).or_default();
            poll.pairs += 1;
            for own in pair.clauses.iter().filter(|own| fits_anyone(&own.statement.phrasing)) {
                let phrasing = &own.statement.phrasing;
                let claim = |rival: &&'a AttestedPair| {
                    let first = own.first ^ usize::from(rival.entities != pair.entities);
                    let Some(poll) = earlier.get(&slots(rival)) else { return 1.0 };
                    let votes = poll.senses.get(&sense(first, phrasing));
                    votes.map_or(0.0, |votes| votes.weight) / (poll.weight + 1.0) + f64::EPSILON
                };
                let share = match &rivals[&unordered(pair)][..] {
                    [_] => 1.0,
                    all => claim(&pair) / all.iter().map(claim).sum::<f64>(),
                };
                let weight = share * own.sightings.count as f64 / total;
                let votes = poll.senses.entry(sense(own.first, phrasing)).or_default();
                let wording = votes
                    .wordings
                    .entry((own.first, phrasing.linkage, &phrasing.words))
                    .or_default();
                (poll.weight, votes.weight, wording.weight) =
                    (poll.weight + weight, votes.weight + weight, wording.weight + weight);
                wording.lemma = &phrasing.verb;
                phrasing
                    .is_past
                    .into_iter()
                    .for_each(|is_past| wording.tenses[usize::from(is_past)] += weight);
                votes.pairs.insert(&pair.entities);
            }
        }
    }
    polls
}

/// What a type's name allows.
enum Name {
    /// It is a code, which says nothing.
    None,
    /// A verb phrase, which says the relation already, so that only its tense is left to learn.
    Verb(String),
    /// The content words of a noun.
    Noun(Vec<String>),
}

impl Name {
    /// `None` for an event whose name is English. That says more than any two of its participants do.
    fn of(event: &Event) -> Option<Name> {
        let words = fact_name::words(event);
        if is_code(event.label()) || !words.split(' ').any(fact_name::is_word) {
            return Some(Name::None);
        }
        let mut content = content_words(&words);
        content.retain(|word| word != "has");
        let has_sign = content.iter().any(|word| WordClass::POLARITY.has(word) || word == "not");
        (event.is_fact() && !has_sign).then(|| match fact_name::read(event).0 {
            Predicate::Verb { words, .. } if !words.starts_with("have ") => Name::Verb(words),
            _ => Name::Noun(content),
        })
    }
}

pub fn learn(kb: &Kb, lexicon: &Lexicon, attested: &[AttestedPair]) -> Vec<(String, Relation)> {
    let pairs: Vec<&AttestedPair> = attested.iter().filter(|pair| pair.is_evidence()).collect();
    let polls = polls(&pairs);
    let mut everywhere: BTreeMap<&Vec<String>, f64> = BTreeMap::new();
    for (sense, votes) in polls.values().flat_map(|poll| &poll.senses) {
        *everywhere.entry(&sense.0).or_default() += votes.weight;
    }
    let total: f64 = polls.values().map(|poll| poll.weight).sum();
    let types: BTreeMap<&str, &Event> =
        kb.all_events().map(|event| (&*event.event, event)).collect();
    let mut by_type: BTreeMap<&str, Vec<([&str; 2], &Poll)>> = BTreeMap::new();
    polls
        .iter()
        .for_each(|((kind, roles), poll)| by_type.entry(kind).or_default().push((*roles, poll)));

    let mut learnt: BTreeMap<String, Relation> = BTreeMap::new();
    for event in types.values() {
        let kind = key(&event.event);
        let fits = |(roles, _): &&([&str; 2], &Poll)| {
            !event.is_fact() || roles.map(str::to_lowercase) == [OBJECT, SUBJECT]
        };
        let own = by_type
            .get(&*kind)
            .and_then(|all| all.iter().filter(fits).max_by_key(|(_, poll)| poll.pairs));
        let Some(((roles, poll), name)) = own.and_then(|own| Some((own, Name::of(event)?))) else {
            continue;
        };
        let elsewhere = |content: &Vec<String>| {
            let here = (0..2).filter_map(|side| poll.senses.get(&(content.clone(), side)));
            (everywhere[content] - here.map(|votes| votes.weight).sum::<f64>())
                / (total - poll.weight + 1.0)
        };
        learnt.extend(
            choose(poll, *roles, &name, event.is_fact(), &elsewhere).map(|found| (kind, found)),
        );
    }
    for event in types.values().filter(|event| matches!(Name::of(event), Some(Name::None))) {
        back_off(kb, event, &mut learnt);
    }
    for (kind, relation) in &mut learnt {
        correct(relation, lexicon.corrections.get(kind));
    }
    learnt.into_iter().filter(|(_, relation)| !relation.words.is_empty()).collect()
}

/// `elsewhere` gives the share that some content words have with all other types.
fn choose(
    poll: &Poll,
    roles: [&str; 2],
    name: &Name,
    is_fact: bool,
    elsewhere: &dyn Fn(&Vec<String>) -> f64,
) -> Option<Relation> {
    let says = |words: &[String], others: &[String]| {
        let is_form = |a: &String, b: &String| {
            are_forms(a, b)
                || verbs::of_past(a).as_ref() == Some(b)
                || verbs::of_noun(a).as_ref() == Some(b)
        };
        others
            .iter()
            .all(|other| words.iter().any(|word| is_form(other, word) || is_form(word, other)))
    };
    let is_proposed = |content: &[String]| match name {
        Name::None => false,
        Name::Verb(own) => {
            let own = content_words(own);
            !content.is_empty() && says(&own, content)
        }
        Name::Noun(own) => says(content, own) && says(own, content),
    };
    let weight_of = |sign: i8| {
        let signed = poll.senses.iter().filter(|((content, _), _)| sign_of(content) == sign);
        signed.map(|(_, votes)| votes.weight).sum::<f64>()
    };
    let subject = roles.iter().position(|role| role.eq_ignore_ascii_case(SUBJECT));
    // A verb has said which of the two comes first.
    let keeps_direction = |votes: &Votes| {
        !matches!(name, Name::Verb(_))
            || votes.wordings.keys().any(|&(first, ..)| Some(first) == subject)
    };
    let is_allowed = |sense: &Sense, votes: &Votes| {
        let (content, sign) = (&sense.0, sign_of(&sense.0));
        let is_telling = votes.weight / poll.weight >= TELLING_LIFT * elsewhere(content);
        keeps_direction(votes)
            && match name {
                _ if is_proposed(content) => true,
                Name::None => sign == 0 || weight_of(-sign) < OPPOSED_SHARE * weight_of(sign),
                Name::Verb(_) => false,
                // A part of the name, or a bare "is" or "has", says less than the name does.
                Name::Noun(own) => {
                    sign == 0
                        && is_telling
                        && votes.pairs.len() >= SEVERAL_PAIRS
                        && !says(own, content)
                }
            }
    };
    let mut ranked: Vec<_> =
        poll.senses.iter().filter(|(sense, votes)| is_allowed(sense, votes)).collect();
    ranked.sort_by(|a, b| b.1.weight.total_cmp(&a.1.weight));
    let &((content, side), votes) = ranked.first()?;
    let leads = ranked.get(1).is_none_or(|(_, next)| votes.weight >= CLEAR_LEAD * next.weight);
    let (content, side, votes) = match name {
        Name::None => (content, side, votes),
        _ if leads || is_proposed(content) => (content, side, votes),
        _ => ranked
            .iter()
            .find(|(sense, _)| is_proposed(&sense.0))
            .map(|((content, side), votes)| (content, side, *votes))?,
    };

    let is_fit = |(first, linkage, words): &&Wording| match name {
        Name::Verb(own) => {
            Some(*first) == subject && *linkage != Linkage::Attribute && words == own
        }
        _ => is_fact || *linkage != Linkage::Attribute,
    };
    let wordings = votes.wordings.iter().filter(|(wording, _)| is_fit(wording));
    let (&(first, linkage, words), best) =
        wordings.max_by(|a, b| a.1.weight.total_cmp(&b.1.weight))?;
    let [present, past] = best.tenses;
    // An event is told from its actor, and holds at any time.
    let is_turned = !is_fact && linkage == Linkage::Passive && first != *side && content.len() == 1;
    let (first, words) = if is_turned { (*side, best.lemma) } else { (first, words) };
    let is_sure = leads
        && !content.is_empty()
        && votes.pairs.len() >= SURE_PAIRS
        && votes.weight >= SURE_SHARE * poll.weight
        && votes.weight / poll.weight >= TELLING_LIFT * elsewhere(content);
    Some(Relation {
        words: words.into(),
        is_noun: linkage == Linkage::Attribute,
        is_past: is_fact && past > 0.0 && past >= PAST_SHARE * (present + past),
        roles: [roles[first], roles[1 - first]].map(String::from),
        is_guess: matches!(name, Name::None) && !is_sure,
        lemma: best.lemma.into(),
        evidence: format!("{} of {}", votes.pairs.len(), counted(poll.pairs, "pair")),
    })
}

/// Whether some words raise (1) or lower (-1) their object, or neither.
fn sign_of(content: &[String]) -> i8 {
    let verb = |word: &String| {
        verbs::of_doer(word).or_else(|| verbs::of_noun(word)).unwrap_or(word.clone())
    };
    content.iter().filter_map(|word| verbs::traits(&verb(word))?.control).sum::<i8>().signum()
}

/// A type that has no name and no sure words takes those of its nearest ancestor that has.
fn back_off(kb: &Kb, event: &Event, learnt: &mut BTreeMap<String, Relation>) {
    let kind = key(&event.event);
    let Some(name) = kb.ontology.identify(&event.event) else { return };
    let sure = |name: &str| learnt.get(&key(kb.ontology.short(name))).filter(|own| !own.is_guess);
    if let Some((ancestor, relation)) =
        kb.ontology.lineage(name).find_map(|own| Some((own, sure(own)?)))
        && ancestor != name
    {
        let evidence =
            format!("{}, backed off to {}", relation.evidence, kb.ontology.short(ancestor));
        learnt.insert(kind, Relation { evidence, ..relation.clone() });
    }
}

/// Takes the user's words, if they changed the row that `inspect --lexicon` wrote.
fn correct(relation: &mut Relation, row: Option<&Row>) {
    let Some(row) = row else { return };
    let (words, is_noun) = if row.verb.is_empty() { (&row.noun, true) } else { (&row.verb, false) };
    if (words, is_noun) != (&relation.words, relation.is_noun) {
        (relation.words, relation.is_noun, relation.is_guess) = (words.clone(), is_noun, false);
        (relation.lemma, relation.evidence) =
            (verbs::split_at_verb(words).1.into(), "corrected".into());
    }
}
