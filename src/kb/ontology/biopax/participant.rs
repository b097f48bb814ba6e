//! A physical entity as it takes part: its name, its state, its number and its place.

use foldhash::HashSet;

use super::elements::Element;
use super::features;
use super::notes::Notes;
use crate::event::ids::NAME;
use crate::event::{Arg, InvalidEvent, MAX_PARTICIPANTS, State};

/// More members than this cannot be followed in a sentence.
const MOST_MEMBERS: usize = 6;
/// How deep the members of members are searched for names. This also ends a cycle.
const DEEPEST: usize = 2;
const NUMBERS: [&str; 8] = ["two", "three", "four", "five", "six", "seven", "eight", "nine"];
/// The endings of a name that say that it is a complex.
const COMPLEX_NOUNS: [&str; 8] =
    ["complex", "dimer", "trimer", "tetramer", "pentamer", "hexamer", "octamer", "oligomer"];

/// What is said of an entity that has no name.
const CLASS_NOUNS: [(&str, &str); 5] = [
    ("Protein", "protein"),
    ("Complex", "complex"),
    ("SmallMolecule", "small molecule"),
    ("Rna", "RNA"),
    ("Pathway", "pathway"),
];

#[derive(Clone)]
pub struct Participant<'e> {
    pub element: Element<'e>,
    pub name: String,
    /// Its name as a noun phrase: "the A:B complex".
    phrase: String,
    pub states: Vec<State>,
    pub place: Option<&'e str>,
    pub count: f64,
}

impl<'e> Participant<'e> {
    pub fn new(element: Element<'e>, notes: &mut Notes) -> Participant<'e> {
        let (name, phrase) = words(element, 0).unwrap_or_else(|| {
            let known = CLASS_NOUNS.iter().find(|(class, _)| *class == element.class());
            let class = known.map_or("entity", |(_, noun)| noun);
            notes.review.push("a participant has no name".into());
            (format!("unnamed {class}"), format!("an unnamed {class}"))
        });
        let states = features::states(element, &name, notes);
        let place = element.term("cellularLocation");
        Participant { element, name, phrase, states, place, count: 1.0 }
    }

    /// The participants under one property of an interaction, with their stoichiometry.
    pub fn all(
        interaction: Element<'e>,
        property: &'static str,
        notes: &mut Notes,
    ) -> Result<Vec<Participant<'e>>, String> {
        let elements = interaction.all(property)?;
        if elements.len() > MAX_PARTICIPANTS {
            return Err(InvalidEvent::Participants.to_string());
        }
        let mut all: Vec<_> = elements.into_iter().map(|e| Participant::new(e, notes)).collect();
        for stoichiometry in interaction.links("participantStoichiometry") {
            let entity = stoichiometry.link("physicalEntity");
            let Some(own) = all.iter_mut().find(|own| Some(own.element) == entity) else {
                continue;
            };
            // Paxtools writes the least float for an unknown number.
            match stoichiometry.text("stoichiometricCoefficient").map(str::parse::<f64>) {
                Some(Ok(count)) if (1e-9..1e9).contains(&count) => own.count = count,
                _ => notes.review.push(format!("the number of {} is not known", own.name)),
            }
        }
        Ok(all)
    }

    pub fn is_counted(&self) -> bool {
        self.count != 1.0
    }

    pub fn is_small(&self) -> bool {
        self.element.class() == "SmallMolecule"
    }

    /// Whether nothing but their places could tell two participants apart in a sentence.
    pub fn is_like(&self, other: &Participant) -> bool {
        (&self.name, &self.states, self.count) == (&other.name, &other.states, other.count)
    }

    /// Whether its words run on, so that what follows it in a list would seem to belong to it.
    pub fn is_long(&self) -> bool {
        !self.states.is_empty()
            || self.phrase.starts_with("either ")
            || self.phrase.contains(" and ")
    }

    /// Makes its place one of its states.
    pub fn locate(&mut self) {
        self.states
            .extend(self.place.take().map(|place| State::Located { location: place.into() }));
    }

    /// Whether its number is shown by repeating it, which lets the verb agree.
    pub fn is_repeated(&self) -> bool {
        self.number_word().is_some() && !self.is_ion() && !self.is_long()
    }

    pub fn args(&self, role: &str) -> Vec<Arg> {
        let (phrase, times) = match self.is_repeated() {
            true => (self.phrase.clone(), self.count as usize),
            false => (self.counted_phrase(), 1),
        };
        vec![Arg { state: self.states.clone(), ..named(role, &self.name, phrase) }; times]
    }

    /// One argument with these words before it. They are in its name, so that no lexicon drops them.
    pub fn arg_after(&self, role: &str, words: &str) -> Arg {
        let phrase = format!("{words} {}", self.counted_phrase());
        Arg { state: self.states.clone(), ..named(role, &phrase, phrase.clone()) }
    }

    fn is_ion(&self) -> bool {
        self.is_small() && self.phrase.ends_with(['+', '-'])
    }

    fn number_word(&self) -> Option<&'static str> {
        (2..)
            .zip(NUMBERS)
            .find(|&(number, _)| f64::from(number) == self.count)
            .map(|(_, word)| word)
    }

    fn counted_phrase(&self) -> String {
        let (count, phrase) = (self.count, &self.phrase);
        match self.number_word() {
            _ if !self.is_counted() => phrase.clone(),
            _ if self.is_ion() => format!("{count} {phrase}"),
            Some(word) => format!("{word} molecules of {phrase}"),
            None => format!("{count} molecules of {phrase}"),
        }
    }
}

/// An argument that is written as `phrase`.
pub fn named(role: &str, name: &str, phrase: String) -> Arg {
    let mut arg = Arg { class: Some(NAME.into()), ..Arg::new(role, name) };
    arg.words.called = (phrase != name).then_some(phrase);
    arg
}

/// The name of an entity or a pathway and its noun phrase, from its own name or those of its members.
fn words(element: Element, depth: usize) -> Option<(String, String)> {
    let name = element.name().or_else(|| element.link("entityReference")?.name());
    let members = |property| {
        let members: Vec<Element> = element.links(property).take(MOST_MEMBERS + 1).collect();
        let is_sayable = depth < DEEPEST && (1..=MOST_MEMBERS).contains(&members.len());
        let phrase = |&member: &Element| {
            let mut notes = Notes::default();
            let (name, phrase) = words(member, depth + 1)?;
            // A member's state cannot be said, and without it this would be another entity.
            features::states(member, &name, &mut notes).is_empty().then_some(phrase)
        };
        is_sayable.then(|| members.iter().map(phrase).collect::<Option<Vec<String>>>())?
    };
    // Reactome names a set by a list of its members, which would be read as "and".
    let is_list = name.as_ref().is_none_or(|name| name.contains(", "));
    if is_list && let Some(members) = members("memberPhysicalEntity") {
        let either = if members.len() > 1 { "either " } else { "" };
        let phrase = format!("{either}{}", listed(&members, "or"));
        return Some((name.unwrap_or_else(|| phrase.clone()), phrase));
    }
    let Some(name) = name else {
        let phrase = format!("complex of {}", listed(&members("component")?, "and"));
        return Some((phrase.clone(), format!("a {phrase}")));
    };
    let shown = if is_list { format!("\"{name}\"") } else { name.clone() };
    let has_noun = COMPLEX_NOUNS.iter().any(|noun| name.to_lowercase().ends_with(noun));
    let phrase = match element.class() {
        "Pathway" => format!("the pathway \"{name}\""),
        _ if is_list && element.link("memberPhysicalEntity").is_some() => {
            format!("a member of the set {shown}")
        }
        // In "A:B dimer" the noun may belong to B alone.
        "Complex" if name.ends_with("complex") || has_noun && !name.contains(':') => {
            format!("the {shown}")
        }
        "Complex" if name.contains(':') => format!("the {shown} complex"),
        _ => shown,
    };
    Some((name, phrase))
}

fn listed(phrases: &[String], conjunction: &str) -> String {
    match phrases {
        [others @ .., last] if !others.is_empty() => {
            format!("{} {conjunction} {last}", others.join(", "))
        }
        _ => phrases.concat(),
    }
}

/// What an entity is made of, in whatever state or place: the references of its parts and members.
pub fn constituents(entity: Element<'_>) -> HashSet<Element<'_>> {
    let (mut found, mut waiting) = (HashSet::default(), vec![entity]);
    while let Some(next) = waiting.pop() {
        if found.insert(next) {
            let properties = ["component", "memberPhysicalEntity", "entityReference"];
            waiting.extend(properties.into_iter().flat_map(|property| next.links(property)));
        }
    }
    found
}
