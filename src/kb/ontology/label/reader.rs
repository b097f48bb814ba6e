//! Finds the participant that each part of a label is about.

use framewright_core::Slot;
use framewright_core::fold::fold;

use super::parts::Label;
use super::words::{is_adjective, is_eponym, is_means};
use crate::english::forms::{content_words, missing_words};
use crate::english::{WordClass, nouns, verbs};
use crate::event::Filler;
use crate::event::roles::Class;
use crate::kb::ontology::draft::Part;
use crate::kb::ontology::graph::Ontology;

/// Shipped roles that the label may show a participant to have.
const OBJECT: &str = "object";
const INPUT: &str = "has input";
const CAUSE: &str = "Cause";
/// The inputs of a planned process, among which are its instruments and reagents.
const ANY_INPUT: &str = "OBI:0000293";
pub const ELICIT: &str = "elicit";

/// What a label turned out to say.
#[derive(Default)]
pub struct Reading {
    /// The words before the head that no participant says.
    pub manner: Vec<String>,
    /// Those among them that name an undergoer.
    pub implied: Vec<String>,
    pub head: String,
    /// By part.
    pub called: Option<(usize, String)>,
    pub recast: Option<(usize, &'static str)>,
    pub prepositions: Vec<(usize, String)>,
    pub support: Option<&'static str>,
}

pub struct Reader<'r> {
    pub ontology: &'r Ontology,
    pub parts: &'r [Part],
    pub is_individual: bool,
}

impl Reader<'_> {
    pub fn with(&self, class: Class) -> impl Iterator<Item = usize> {
        (0..self.parts.len()).filter(move |&index| {
            self.parts[index].relation.class == Some(class)
                && !self.parts[index].relation.is_discourse
        })
    }

    fn is_synonym(&self, text: &str, part: usize) -> bool {
        let node = self.ontology.node(&self.parts[part].class);
        node.is_some_and(|node| node.synonyms.iter().any(|synonym| fold(synonym) == fold(text)))
    }

    /// Whether any of the words is in a participant's label, or they are its synonym.
    fn mentions(&self, words: &[&str], part: usize) -> bool {
        let text = words.join(" ");
        missing_words(&text, self.parts[part].arg.label()).len() < content_words(&text).len()
            || self.is_synonym(&text, part)
    }

    /// Whether these participants say every one of the words, or the words are a name of the only one.
    fn account_for(&self, words: &[&str], parts: &[usize]) -> bool {
        let text = words.join(" ");
        let labels: Vec<&str> = parts.iter().map(|&part| self.parts[part].arg.label()).collect();
        let is_general = |word: &String| self.is_individual && WordClass::GENERAL_OBJECT.has(word);
        missing_words(&text, &labels.join(" ")).iter().all(is_general)
            || matches!(*parts, [only] if self.is_synonym(&text, only))
    }

    /// `None` if the label has a part that the participants do not say, or if none is in its core.
    pub fn read(&self, label: &Label, genus_head: Option<&str>, is_genus: bool) -> Option<Reading> {
        let mut reading = Reading { head: label.head.clone(), ..Reading::default() };
        let mut object = self.without_route(&label.before)?;
        if let Some(cause) = self.with(Class::Cause).next()
            && let Some(end) = object
                .iter()
                .position(|word| is_means(word))
                .filter(|&end| self.mentions(&object[..=end], cause))
        {
            let is_mediator = object[end].ends_with("mediated");
            reading.support = is_mediator.then_some("mediate");
            object.drain(..=end);
        }
        object.retain(|&word| word != "transmembrane" || self.with(Class::Path).next().is_none());
        for (slot, preposition, words) in &label.phrases {
            match slot {
                _ if words.is_empty() => reading.head = format!("{} {preposition}", reading.head),
                Slot::PrepOf if self.objects(label).is_empty() => return None,
                Slot::PrepOf => {
                    reading.manner.extend(object.iter().map(|&word| word.to_owned()));
                    object = words.clone();
                }
                Slot::PrepTo if label.kind == "elicited" => {
                    let cause =
                        self.with(Class::Undergoer).chain(self.with(Class::Input)).next().filter(
                            |&cause| !self.is_individual && self.account_for(words, &[cause]),
                        )?;
                    reading.called = self.called(words, cause).map(|called| (cause, called));
                    (reading.recast, reading.support) = (Some((cause, CAUSE)), Some(ELICIT));
                }
                Slot::PrepBy if genus_head.is_some() && words.last().copied() == genus_head => {}
                _ => {
                    let part = self.part_after(*slot, words)?;
                    reading.prepositions.push((part, preposition.clone()));
                }
            }
        }
        if reading.support == Some(ELICIT) {
            reading.manner.extend(object.iter().map(|&word| word.to_owned()));
            return Some(reading);
        }
        self.read_object(label, &object, is_genus, reading)
    }

    /// The words before the head, less any "Golgi to endosome".
    fn without_route<'l>(&self, before: &[&'l str]) -> Option<Vec<&'l str>> {
        let Some(to) = before.iter().position(|&word| word == "to") else {
            return Some(before.to_vec());
        };
        let (_, goal) = self.with(Class::Source).next().zip(self.with(Class::Goal).next())?;
        let rest = before.get(to + 2..)?;
        Some(
            rest.iter()
                .copied()
                .skip_while(|word| !is_means(word) && self.mentions(&[word], goal))
                .collect(),
        )
    }

    /// The participant that a phrase of the label is about. A class's "into mitochondrion" is its
    /// goal whatever that is called.
    fn part_after(&self, slot: Slot, words: &[&str]) -> Option<usize> {
        let takes = |&part: &usize| {
            let class = self.parts[part].relation.class;
            class
                .is_some_and(|class| class.is_location() && class.profile().probability(slot) > 0.0)
        };
        let parts =
            || (0..self.parts.len()).filter(|&part| !self.parts[part].relation.is_discourse);
        let is_named = |&part: &usize| self.mentions(words, part);
        let by_role = || parts().find(|part| takes(part) && self.parts[*part].defines);
        parts().filter(takes).find(is_named).or_else(by_role).or_else(|| {
            parts().rfind(|part| {
                is_named(part) && !self.parts[*part].relation.class.is_some_and(Class::is_location)
            })
        })
    }

    /// The participants that the head's object may be.
    fn objects(&self, label: &Label) -> Vec<usize> {
        let is_regulated = |part: &usize| {
            let relation = &self.parts[*part].relation;
            let verb = crate::event::roles::shipped_for(&self.parts[*part].arg)
                .and_then(|role| role.clause);
            relation.is_discourse
                && !self.is_individual
                && label.head.ends_with("regulation")
                && self.parts[*part].arg.words.clause.is_none()
                // The label's head is said in place of the relation, so it must have the same sign.
                && verb.is_some_and(|verb| match label.head.strip_suffix(" regulation") {
                    Some(sign) => verb == "regulate" || verb == format!("{sign}ly regulate"),
                    None => verb == "regulate",
                })
        };
        let has_output = self.with(Class::Output).next().is_some();
        let lists: [Vec<usize>; 4] = [
            (0..self.parts.len()).filter(is_regulated).collect(),
            self.with(Class::Undergoer).collect(),
            self.with(Class::Input).filter(|_| !has_output).collect(),
            self.with(Class::Output)
                .filter(|_| !self.is_individual && label.kind != "becomes")
                .collect(),
        ];
        lists.into_iter().find(|list| !list.is_empty()).unwrap_or_default()
    }

    /// Reads the words that name what the event happens to.
    fn read_object(
        &self,
        label: &Label,
        words: &[&str],
        is_genus: bool,
        mut reading: Reading,
    ) -> Option<Reading> {
        let objects = self.objects(label);
        let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect::<Vec<_>>();
        let is_object = |words: &[&str]| objects.iter().any(|&part| self.mentions(words, part));
        let is_manner = |at: usize| {
            is_adjective(words[at])
                && words.get(at + 1) != Some(&"acid")
                && (is_means(words[at]) && at + 1 == words.len() || !is_object(&words[at..=at]))
        };
        let start = words
            .iter()
            .rposition(|word| is_means(word) && !is_object(&[word]))
            .map_or(0, |at| at + 1);
        let follows_of = label.phrases.iter().any(|(slot, ..)| *slot == Slot::PrepOf);
        let start = (start..words.len()).find(|&at| !is_manner(at)).unwrap_or(words.len());
        let (manner, named) = words.split_at(if follows_of { 0 } else { start });
        // The genus's "cellular component" is only a more general word for the participant.
        let is_general = is_genus && !objects.is_empty() && !named.is_empty();
        reading
            .manner
            .extend(owned(manner).into_iter().filter(|word| !is_general || is_means(word)));
        let has = |class| self.with(class).next().is_some();
        let has_actor = has(Class::Actor) || has(Class::Cause);
        let traits = verbs::of_noun(&label.head).and_then(|verb| verbs::traits(&verb));
        let creates = traits.is_some_and(|traits| traits.creates);
        // A "glucose phosphorylation" does not phosphorylate the ATP that is its other input.
        let names_each = !named.is_empty()
            && (objects.len() == 1
                || self.with(Class::Undergoer).next().is_some()
                || objects.iter().all(|&part| self.mentions(named, part)));
        match objects[..] {
            [] if label.kind == "becomes" && has(Class::Output) => {
                reading.implied = if is_genus { owned(named) } else { Vec::new() };
                return (is_genus && !named.is_empty()).then_some(reading);
            }
            [] => {
                let moves = [Class::Source, Class::Goal, Class::Path].into_iter().any(has);
                if moves || label.kind == "holds" && has_actor {
                    reading.implied = owned(named);
                    // Nothing called Rupe is rearranged in a "Rupe rearrangement".
                    return named.last().is_none_or(|word| !is_eponym(word)).then_some(reading);
                }
                let is_bare =
                    has_actor || has(Class::Input) || has(Class::Output) || has(Class::Instrument);
                reading.manner.extend(owned(named));
                return (is_bare && !is_genus).then_some(reading);
            }
            _ if !names_each && !self.are_acted_on(&objects, label, is_genus) => return None,
            _ if named.is_empty() || is_general => {}
            // In "freezing of water" the water is the input, whatever the output is called.
            _ if self
                .with(Class::Input)
                .any(|input| !objects.contains(&input) && self.account_for(named, &[input]))
                && !creates =>
            {
                return None;
            }
            _ if !self.account_for(named, &objects) => return None,
            [only] if !creates && self.comes_of(named, only) => {
                reading.implied = owned(named);
                return traits.is_some().then_some(reading);
            }
            [only] if !self.is_individual => {
                reading.called = self.called(named, only).map(|called| (only, called));
            }
            _ => {}
        }
        let is_named = !named.is_empty()
            && (verbs::of_noun(label.head.rsplit(' ').next()?).is_some() || !self.is_individual);
        if let [only] = objects[..]
            && is_named
            && self.parts[only].relation.class != Some(Class::Undergoer)
        {
            // "Wind erosion" takes wind in, and does not erode it.
            let part = &self.parts[only];
            let is_sure = match part.relation.class {
                Some(Class::Input) => {
                    !is_general && (part.defines || self.is_individual || follows_of)
                }
                // A product does not undergo the "acetoacetic synthesis" that makes it.
                Some(Class::Output) => creates && reading.manner.is_empty() || follows_of,
                _ => true,
            };
            is_sure.then_some(())?;
            reading.recast = Some((only, OBJECT));
        }
        // Nothing undergoes an activity.
        if let [only] = objects[..]
            && label.head == "activity"
            && self.parts[only].relation.class != Some(Class::Output)
        {
            reading.recast = Some((only, INPUT));
        }
        Some(reading)
    }

    /// Whether the head's verb may take participants as its object that a class's label does not name.
    /// What a "hydroformylation" produces is not hydroformylated, and the input of an assay may be its tool.
    fn are_acted_on(&self, objects: &[usize], label: &Label, is_genus: bool) -> bool {
        let relation = &self.parts[objects[0]].relation;
        let traits = verbs::of_noun(&label.head).and_then(|verb| verbs::traits(&verb));
        let inputs = Vec::from_iter(self.with(Class::Input));
        let has_one_input =
            !is_genus && matches!(inputs[..], [only] if !self.parts[only].relation.is(ANY_INPUT));
        match relation.class {
            _ if self.is_individual => true,
            Some(Class::Input) => has_one_input || traits.is_some_and(|own| own.partner.is_some()),
            Some(Class::Output) => traits.is_some_and(|own| own.creates || has_one_input),
            // "Results in development of" says what happens, and "fasting" is not that.
            _ => {
                !relation.label().starts_with("results in ")
                    || missing_words(&label.head, relation.label()).is_empty()
            }
        }
    }

    /// Whether an output only comes of what the words name, as a blood clot does of blood.
    fn comes_of(&self, words: &[&str], output: usize) -> bool {
        let (part, last) = (&self.parts[output], words.last().copied().unwrap_or_default());
        part.relation.class == Some(Class::Output)
            && last.chars().all(char::is_lowercase)
            && nouns::listed_class(last) != Some(nouns::NounClass::Name)
            && part.arg.label().starts_with(&format!("{} ", words.join(" ")))
            && self.called(words, output).is_none()
    }

    /// The label's words for a participant, if they are its synonym and no mere short form: "Golgi"
    /// is only short for "Golgi apparatus".
    fn called(&self, words: &[&str], part: usize) -> Option<String> {
        let (arg, text) = (&self.parts[part].arg, words.join(" "));
        let is_short = missing_words(&text, arg.label()).is_empty();
        let is_entity = matches!(arg.filler, Filler::Entity(_));
        (is_entity && !is_short && self.is_synonym(&text, part)).then_some(text)
    }
}
