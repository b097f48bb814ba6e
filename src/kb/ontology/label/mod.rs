//! Reads an event's label against its participants.
//!
//! "Sulfate import across plasma membrane" has the core "import", because the participants say the
//! rest. A label with a part that none of them says is kept whole, as a noun, so nothing is lost.

mod parts;
mod reader;
mod words;

use framewright_core::fold::fold;

use super::draft::{Draft, Part};
use super::graph::Ontology;
use super::naming::{CHEMICAL, TAXON};
use super::relations::PART_OF;
use crate::english::forms::missing_words;
use crate::english::{names, nouns, verbs};
use crate::event::TypeWords;
use crate::event::roles::Class;
use parts::Label;
use reader::{ELICIT, Reader};
use words::is_means;

/// Fills in the core of `words`, and what the label says of each participant.
pub fn read(ontology: &Ontology, words: &mut TypeWords, is_labelled: bool, draft: &mut Draft) {
    // "Fusion involved in growth" is "fusion", where the sentence says that it is part of growth.
    let says_whole = |whole: &str| {
        let is_said = |part: &Part| {
            let own = part.arg.label();
            missing_words(whole, own).is_empty() && !own.contains(" involved in ")
        };
        draft.parts.iter().any(|part| part.relation.is(PART_OF) && is_said(part))
    };
    let own = words.label.split_once(" involved in ").filter(|(_, whole)| says_whole(whole));
    words.noun = own.map(|(own, _)| own.to_owned());
    let text = words.noun.clone().unwrap_or(words.label.clone());
    draft.parts.sort_by_cached_key(|part| {
        let last = fold(part.arg.label()).rsplit(' ').next().map(String::from).unwrap_or_default();
        (
            part.relation.role.clone(),
            fold(&words.label).find(&last).unwrap_or(usize::MAX),
            part.arg.clone(),
        )
    });
    drop_charges(&text, &mut draft.parts);
    let reader = Reader { ontology, parts: &draft.parts, is_individual: draft.is_individual };
    let genus = draft.genus.as_ref().map(|(genus, defines)| (Label::of(genus), *defines));
    let genus = genus.filter(|(genus, _)| {
        genus.head == "activity" || !genus.head.is_empty() && !nouns::is_vague(&genus.head)
    });
    let genus_head = genus.as_ref().map(|(genus, _)| genus.head.clone());
    // An identifier (`Move-Through`) is read as it is in any other format.
    if !is_labelled {
        (words.core, words.genus) = (Some(words.label.clone()), genus_head);
        return;
    }
    let label = Label::of(&text);
    if label.head.is_empty() {
        return;
    } else if label.kind == "function" {
        words.noun = Some(format!("{text} activity"));
        return;
    } else if draft.depth > 0 && draft.is_individual {
        return;
    }
    // What follows a comma is a remark, with a grammar of its own.
    let own = reader.read(&label, genus_head.as_deref(), false).filter(|_| !text.contains(", "));
    let of_genus = genus
        .filter(|(_, defines)| *defines)
        .and_then(|(genus, _)| reader.read(&genus, None, true));
    let mut reading = match (own, of_genus) {
        (Some(mut own), Some(genus)) => {
            let added: Vec<String> = genus
                .manner
                .into_iter()
                .filter(|word| is_means(word) && !own.manner.contains(word))
                .collect();
            own.manner.splice(..0, added);
            if own.implied.is_empty() && own.manner.is_empty() {
                own.implied = genus.implied;
            }
            own
        }
        // Without its remark, "catalytic activity, acting on a protein" would be all catalytic activity.
        (None, Some(genus)) if nouns::is_vague(&genus.head) && text.contains(", ") => return,
        (Some(reading), None) | (None, Some(reading)) => reading,
        (None, None) if label.kind == "elicited" => return leave_inputs_open(&mut draft.parts),
        (None, None) => return,
    };
    // "Process" alone says less than the label does.
    if nouns::is_vague(&reading.head)
        && reading.manner.is_empty()
        && reading.implied.is_empty()
        && reading.support != Some(ELICIT)
    {
        words.support = reading.support.map(String::from);
        return;
    }
    if !reading.implied.is_empty()
        && reading.manner.is_empty()
        && verbs::of_noun(&reading.head).is_some()
    {
        words.implied = Some(reading.implied.join(" "));
    }
    reading.manner.append(&mut reading.implied);
    reading.manner.push(reading.head);
    let has_object = reading.recast.is_some() || reader.with(Class::Undergoer).next().is_some();
    (words.core, words.genus) = (Some(reading.manner.join(" ")), genus_head.filter(|_| has_object));
    words.support = reading.support.map(String::from);
    // What elicits a response does not respond.
    if reading.support == Some(ELICIT) {
        words.noun = words.core.take();
    }
    if let Some((index, called)) = reading.called {
        let arg = &mut draft.parts[index].arg;
        // "Fungus" is no name, as "Fungi" is.
        arg.class.take_if(|class| class == TAXON && called.starts_with(char::is_lowercase));
        arg.words.called = Some(called);
    }
    if label.kind == "becomes" && words.implied.is_some() {
        let outputs =
            draft.parts.iter_mut().filter(|part| part.relation.class == Some(Class::Output));
        outputs.for_each(|part| part.arg.words.preposition = Some("into".into()));
    }
    if let Some((index, role)) = reading.recast {
        let words = &mut draft.parts[index].arg.words;
        (words.role_like, words.clause) = (Some(role.to_owned()), None);
    }
    for (index, preposition) in reading.prepositions {
        draft.parts[index].arg.words.preposition = Some(preposition);
    }
}

/// The input of a response may be what elicits it, so the response is not said to act on it.
fn leave_inputs_open(parts: &mut [Part]) {
    for part in parts.iter_mut().filter(|part| part.relation.class == Some(Class::Input)) {
        part.arg.words.clause.get_or_insert_with(|| "have _ as input".into());
    }
}

/// A chemical is called without its charge where the label calls it so: "glutamate homeostasis".
fn drop_charges(label: &str, parts: &mut [Part]) {
    for Part { arg, .. } in
        parts.iter_mut().filter(|part| part.arg.class.as_deref() == Some(CHEMICAL))
    {
        let neutral = names::without_protonation(arg.label());
        arg.words.called = neutral.filter(|neutral| label.contains(neutral)).map(String::from);
    }
}
