//! What holds of a participant: "active BRAF", "AKT1 phosphorylated on T308".

use crate::english::verbs::{self, VerbForm};
use crate::english::{names, nouns};
use crate::event::State;
use crate::syntax::{Attachment, Coordination, Modifier, NounPhrase, Phrase};

/// Where the words of a state stand.
enum Words {
    Before(String),
    /// Directly after the name, as a mutation is.
    Beside(String),
    After(String),
}

/// A noun phrase with the states of its participant, which are no part of its span.
pub fn with_states<'t>(mut phrase: NounPhrase<'t>, states: &[State]) -> Phrase<'t> {
    let (mut beside, mut after) = (Vec::new(), Vec::<String>::new());
    for state in states {
        match words_of(state) {
            Words::Before(words) => phrase.adjectives.push(words.into()),
            Words::Beside(words) => beside.push(words),
            Words::After(words) => after.push(words),
        }
    }
    if beside.is_empty() && after.is_empty() {
        return phrase.into();
    }
    let mut whole = Coordination::of([phrase.into()]);
    whole
        .dependents
        .extend((!beside.is_empty()).then(|| Modifier::Fixed(beside.join("/").into()).into()));
    for (index, words) in after.iter().enumerate() {
        // "Phosphorylated on T308 and S473" has its first words once.
        let lead = |words: &str| words.rsplit_once(' ').map(|(lead, _)| lead.to_owned());
        let repeats = index > 0 && lead(words).is_some() && lead(words) == lead(&after[index - 1]);
        let words = if repeats { words.rsplit(' ').next().unwrap_or(words) } else { words };
        // "Bound to A, B and C"
        let goes_on = after.get(index + 1).is_some_and(|next| lead(next) == lead(&after[index]));
        let attachment = match index {
            0 => Attachment::Integrated,
            _ if repeats && goes_on => Attachment::Supplementary,
            _ => Attachment::Coordinated,
        };
        whole.dependents.push(Modifier::Fixed(words.to_owned().into()).attached(attachment));
    }
    whole.into()
}

fn words_of(state: &State) -> Words {
    let not = |is_negated: &bool| if *is_negated { "not " } else { "" };
    match state {
        State::Modified { modification, site, negated } => {
            let given = names::words_of_key(modification);
            let verb =
                verbs::of_noun(&given).map(|verb| verbs::inflect(&verb, VerbForm::Participle));
            let participle =
                verb.or_else(|| Some(given.clone()).filter(|word| verbs::is_participle(word)));
            match (participle, site) {
                (Some(word), None) => {
                    Words::Before(if *negated { format!("un{word}") } else { word })
                }
                (Some(word), Some(site)) => {
                    Words::After(format!("{}{word} on {}", not(negated), names::tidy(site)))
                }
                (None, _) => {
                    let site = site
                        .as_ref()
                        .map(|site| format!(" at {}", names::tidy(site)))
                        .unwrap_or_default();
                    Words::After(format!(
                        "{} {given}{site}",
                        if *negated { "without" } else { "with" }
                    ))
                }
            }
        }
        State::Mutated { mutation } if mutation.trim().is_empty() => {
            Words::Before("mutated".into())
        }
        State::Mutated { mutation } if mutation.contains(' ') => {
            Words::After(format!("with {}", names::tidy(mutation)))
        }
        State::Mutated { mutation } => Words::Beside(names::tidy(mutation)),
        State::Bound { bound, negated } => {
            Words::After(format!("{}bound to {}", not(negated), names::tidy(bound)))
        }
        State::Active { active, activity } => {
            let kind = match activity.as_deref() {
                None => String::new(),
                Some("transcription") => "transcriptionally ".into(),
                Some("catalytic") => "catalytically ".into(),
                Some("gtpbound") => "GTP-bound ".into(),
                Some(kind @ ("gef" | "gap")) => format!("{}-", kind.to_uppercase()),
                Some(kind) => format!("{}-", names::tidy(kind)),
            };
            Words::Before(format!("{kind}{}", if *active { "active" } else { "inactive" }))
        }
        State::Located { location } => {
            let place = names::phrase(location);
            let head = &place[nouns::head(&place)];
            let article = if nouns::is_noun(head) { "the " } else { "" };
            Words::After(format!("in {article}{place}"))
        }
        State::Described(words) if words.trim().contains(' ') => Words::After(names::tidy(words)),
        State::Described(words) => Words::Before(names::tidy(words)),
    }
}
