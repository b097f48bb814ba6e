//! The verb and the noun of an event: the caller's, the lexicon's, or else those of its name.

use framewright_core::Slot;

use crate::english::phrases::mentions;
use crate::english::predicate::Predicate;
use crate::english::verbs::{self, Traits, VerbForm};
use crate::english::{WordClass, leading_preposition, names, spaced};
use crate::event::roles::{self, Class};
use crate::event::{Arg, Event};
use crate::lexicon::entity_noun::EntityNoun;
use crate::lexicon::{Derive, EventName, fact_name};
use crate::model::lexicon::ArchivedRow;

pub struct EventWords {
    /// `None` if the event has no verb, or none that says all that its name does.
    pub verb: Option<String>,
    pub noun: String,
    /// What the table of verbs says of the verb, if it lists it.
    pub traits: Option<Traits>,
    /// Whether the event joins or parts two things, whatever verb it is given.
    pub is_reciprocal: bool,
    /// Slots that the event's name asks for: each for the argument that it names after that
    /// preposition, or for any place.
    pub named_slots: Vec<(Slot, Option<usize>)>,
    /// All its words that the corpus was searched for.
    pub counted: Vec<String>,
    pub source: WordSource,
    /// Whether its name says that it is past: "was born in".
    pub is_past: bool,
    pub learnt: Option<LearntUse>,
}

/// What the corpus has settled for one event.
pub struct LearntUse {
    /// By argument, its slot in the active clause, if that is settled.
    pub slots: Vec<Option<Slot>>,
    /// Whether the words are a whole predicate, as those of a fact are, which leaves nothing to score.
    pub is_whole: bool,
    /// Whether the type's name introduces the actor, and so need not be said again.
    pub introduces: bool,
    /// The noun for the actor, under which the corpus has the verb.
    pub actor: Option<String>,
    /// What was learnt and from how much, for people to read.
    pub evidence: String,
    /// There is none if only the slots were learnt.
    pub word: Option<LearntWord>,
}

/// A learnt word, with what a row of a lexicon table needs to put another in its place.
pub struct LearntWord {
    pub words: String,
    pub is_noun: bool,
    /// The word under which the corpus is quoted for it.
    pub lemma: String,
    /// The counts behind it. There are none if it is the user's correction.
    pub evidence: Option<String>,
    /// What follows the counts in the row's source.
    pub notes: Vec<String>,
}

/// Where the verb and the noun of an event came from.
#[derive(Clone, Copy, PartialEq)]
pub enum WordSource {
    /// The caller or the lexicon gave them.
    User,
    Name,
    /// The corpus chose them.
    Corpus,
    /// The name is not known to be English, or the corpus has too little to be sure.
    Guess,
}

impl EventWords {
    /// `participants` has the noun of each argument that is an entity.
    pub fn new(
        event: &Event,
        rows: &[ArchivedRow],
        participants: &[Option<&EntityNoun>],
        derived: &Derive,
    ) -> EventWords {
        let said = |column: usize| {
            let cells = rows.iter().filter(|row| row.is_said).map(|row| words(row)[column]);
            { cells }.find(|word| !word.is_empty()).map(str::to_owned)
        };
        let counted =
            rows.iter().flat_map(words).filter(|word| !word.is_empty()).map(String::from).collect();
        let is_users = event.verb.is_some() || rows.iter().any(|row| row.is_said);
        if event.is_fact() {
            let verb = event.verb.as_deref().map(names::tidy).or_else(|| said(0));
            return EventWords { counted, ..EventWords::of_fact(event, verb, said(1)) };
        }
        let name = EventName::of_event(event, derived);
        // A word that is derived, and not the lexicon's own, must not be one of its `match` words.
        let may_say = |word: &String| {
            !rows.iter().any(|row| !row.is_said && words(row).contains(&word.as_str()))
        };
        // To express p53 is to express a gene.
        let undergoes = |arg: &Arg| {
            roles::shipped_for(arg).is_some_and(|role| role.profile.class == Class::Undergoer)
        };
        let is_implied = |word: &String| {
            *word == name.before
                && WordClass::GENERAL_OBJECT.has(word)
                && event.args.iter().any(undergoes)
        };
        let (mut verb, mut noun) = match (said(0), said(1)) {
            // "Digests" stands for `Cellulose-Digestion` only if cellulose is said anyway.
            (None, None)
                if name
                    .others
                    .iter()
                    .all(|word| is_spoken(word, participants) || is_implied(word)) =>
            {
                let verb = name.verb.clone().filter(may_say);
                let noun = Some(name.head.clone()).filter(|noun| verb.is_none() || may_say(noun));
                (verb, noun)
            }
            (None, None) => (None, Some(name.noun.clone())),
            own => own,
        };
        let traits_of = |verb: &Option<String>| verb.as_deref().and_then(verbs::traits);
        let own_traits = traits_of(&verb);
        if let Some(given) =
            event.verb.as_deref().map(names::tidy).filter(|given| verb.as_ref() != Some(given))
        {
            (verb, noun) = (Some(given), None);
        }
        let noun = noun.unwrap_or_else(|| {
            let verb = verb.as_deref().unwrap_or_default();
            Some(verbs::noun(verb))
                .filter(may_say)
                .unwrap_or_else(|| verbs::inflect(verb, VerbForm::Gerund))
        });
        let traits = traits_of(&verb);
        EventWords {
            is_reciprocal: own_traits.iter().chain(&traits).any(|traits| traits.partner.is_some()),
            named_slots: named_slots(event, &name, verb.as_deref(), participants),
            counted,
            source: match (is_users, name.is_guess || verb.is_none() && is_nameless(event)) {
                (true, _) => WordSource::User,
                (_, true) => WordSource::Guess,
                _ => WordSource::Name,
            },
            is_past: false,
            learnt: None,
            traits,
            verb,
            noun,
        }
    }

    /// The words of a fact: the user's `verb` or `noun`, or else those of its predicate's name.
    fn of_fact(event: &Event, verb: Option<String>, noun: Option<String>) -> EventWords {
        let (predicate, source) = match (verb, noun) {
            (Some(words), _) => (Predicate::Verb { words, is_past: false }, WordSource::User),
            (None, Some(noun)) => (Predicate::Noun(noun), WordSource::User),
            (None, None) => {
                let (predicate, is_guess) = fact_name::read(event);
                (predicate, if is_guess { WordSource::Guess } else { WordSource::Name })
            }
        };
        let (verb, noun, is_past) = match predicate {
            Predicate::Verb { words, is_past } => {
                (Some(words.clone()), verbs::noun(&words), is_past)
            }
            Predicate::Noun(noun) | Predicate::Has(noun) => (None, noun, false),
        };
        let traits = verb.as_deref().and_then(verbs::traits);
        let (is_reciprocal, named_slots, counted, learnt) = Default::default();
        EventWords {
            verb,
            noun,
            traits,
            is_reciprocal,
            named_slots,
            counted,
            source,
            is_past,
            learnt,
        }
    }

    /// Takes a verb that the name does not give.
    pub fn set_verb(&mut self, verb: &str) {
        if self.verb.as_deref() != Some(verb) {
            (self.verb, self.noun, self.traits) =
                (Some(verb.into()), verbs::noun(verb), verbs::traits(verb));
        }
    }
}

/// Whether an event's noun names what its actor is able to do: "the kinase activity of ATM".
pub fn is_faculty(noun: &str) -> bool {
    WordClass::FACULTY.words().any(|faculty| noun.ends_with(faculty))
}

/// Whether a type is called `m1` or the like, which is no word.
fn is_nameless(event: &Event) -> bool {
    let label = event.label();
    label.ends_with(|c: char| c.is_ascii_digit())
        && !label.split(|c: char| !c.is_alphabetic()).any(fact_name::is_word)
}

fn words(row: &ArchivedRow) -> [&str; 2] {
    [&row.verb, &row.noun]
}

fn is_spoken(word: &str, participants: &[Option<&EntityNoun>]) -> bool {
    let mut phrases = participants.iter().flatten();
    phrases.any(|phrase| mentions(&phrase.words(), word))
}

fn named_slots(
    event: &Event,
    name: &EventName,
    verb: Option<&str>,
    participants: &[Option<&EntityNoun>],
) -> Vec<(Slot, Option<usize>)> {
    let of_name = name.prepositions.iter().filter_map(|(slot, object)| {
        let slot = if *slot == Slot::PrepOf { Slot::Dobj } else { *slot };
        if object.is_empty() {
            return Some((slot, None));
        }
        let wanted = spaced(object);
        let is_named = |participant: &Option<&EntityNoun>| {
            participant.is_some_and(|phrase| spaced(&phrase.words()).ends_with(&wanted))
        };
        Some((slot, Some(participants.iter().position(is_named)?)))
    });
    let of_verb = verb.and_then(|verb| leading_preposition(&[verb.rsplit_once(' ')?.1]));
    let of_label = event.args.iter().enumerate().filter_map(|(index, arg)| {
        let words: Vec<&str> = arg.words.preposition.as_deref()?.split(' ').collect();
        Some((leading_preposition(&words)?.0, Some(index)))
    });
    // A clause has one actor. A cell that exports by means of another is where the export starts.
    let acts = |arg: &Arg| roles::shipped_for(arg).is_some_and(|role| role.profile.class.acts());
    let traits = verb.and_then(verbs::traits).unwrap_or_default();
    let beside_actor = |(slot, arg): (Slot, Option<usize>)| match slot {
        Slot::PrepBy if event.args.iter().any(acts) => {
            let slot = traits.emits.then_some(Slot::PrepFrom);
            Some((slot.or(traits.receives.then_some(Slot::PrepInto))?, arg))
        }
        _ => Some((slot, arg)),
    };
    let all = of_name.chain(of_label).chain(of_verb.map(|(slot, _)| (slot, None)));
    all.filter_map(beside_actor).collect()
}
