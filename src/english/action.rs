//! Reads a relation that is named by the noun of an action: "phosphorylation", "chemical inhibition".

use framewright_core::Slot;

use super::WordClass;
use super::nouns::{self, NounClass};
use super::verbs::{self, Traits};
use super::vocabulary::{Use, Uses};
use super::words::split_last_word;

/// Endings of adjectives that have an adverb, and what the adverb adds.
const ADVERBS: [(&str, &str); 4] = [("al", "ly"), ("ct", "ly"), ("ic", "ally"), ("ive", "ly")];

/// The verb phrase of a name that says what its subject does to its object. The name as it was `given`
/// has any hyphen, as in "ADP-ribosylation".
pub fn verb(name: &str, given: &str) -> Option<String> {
    let (modifier, noun) = name.rsplit_once(' ').unwrap_or(("", name));
    let verb = verbs::of_noun(noun).filter(|verb| is_done_to_another(noun, verb))?;
    match adverb(modifier) {
        _ if modifier.is_empty() => Some(verb),
        Some(adverb) => Some(format!("{adverb} {verb}")),
        None => {
            let group = given.strip_suffix(noun)?.strip_suffix('-')?;
            (group.eq_ignore_ascii_case(modifier) && verbs::is_modification(&verb))
                .then(|| format!("{group}-{verb}"))
        }
    }
}

/// A verb phrase for a name of any other process between two things. It is true whichever of them acts,
/// since the "treatment" in a row may be its subject or its object.
pub fn link(name: &str) -> Option<String> {
    let noun = split_last_word(name).1;
    let is_process = match verbs::of_noun(noun) {
        _ if nouns::head(name).end < name.len() || WordClass::BODY.has(noun) => false,
        Some(verb) => match verbs::traits(&verb).unwrap_or_default() {
            Traits { partner: Some(_), .. } => true,
            Traits { intransitive: true, .. } => false,
            // Most nouns of verbs that are counted name an attribute, as "occupation" does.
            _ => !nouns::is_count(noun) || verbs::is_made_as_verb(&verb),
        },
        None => {
            nouns::technical_class(noun) == Some(NounClass::Process) && !Uses::of(noun).is_common()
        }
    };
    is_process.then(|| format!("be linked to _ by {name}"))
}

/// Whether a name is that of one who acts on another. Tables use "inhibitor" for either side.
pub fn is_doer(name: &str) -> bool {
    let traits = verbs::of_doer(&name[nouns::head(name)]).and_then(|verb| verbs::traits(&verb));
    traits.is_some_and(|traits| traits.control.is_some())
}

fn is_done_to_another(noun: &str, verb: &str) -> bool {
    let traits = verbs::traits(verb).unwrap_or_default();
    traits.control.is_some() && !nouns::is_count(noun) && noun != verb
        || traits.partner == Some(Slot::Dobj)
        || verbs::is_modification(verb)
}

fn adverb(adjective: &str) -> Option<String> {
    let (_, added) = ADVERBS.iter().find(|(ending, _)| adjective.ends_with(ending))?;
    Uses::of(adjective).is_mostly(Use::Adjective).then(|| format!("{adjective}{added}"))
}
