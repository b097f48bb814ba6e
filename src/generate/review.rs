//! The reasons to read a sentence before it is published.

use super::event_words::WordSource;
use super::plan::Plan;
use super::scene::{Participant, Scene};
use crate::event::ids::{IDENTIFIER, is_code};
use crate::event::words::Mention;

/// What the source, the words and the plan of an event leave in doubt, with the events inside it.
pub fn reasons(scene: &Scene, plan: &Plan) -> Vec<String> {
    let (event, mut reasons) = (scene.event, scene.event.review.clone());
    let mut ids = Vec::new();
    if scene.words.source != WordSource::User
        && scene.words.learnt.is_none()
        && is_code(event.label())
    {
        ids.push(event.label());
    } else if scene.words.source == WordSource::Guess {
        reasons.push(format!("the words for {:?} are a guess", event.label()));
    }
    if plan.verb.is_some() && event.lacks_verb() {
        reasons.push("the verb is a guess".into());
    }
    for &arg in &plan.guessed {
        reasons
            .push(format!("the place of the role {:?} is a guess", event.args[arg].role_label()));
    }
    // A fact's reader has said which of its other fields narrow it.
    if event.negated && event.is_labelled() && !event.is_fact() && !event.unsaid.is_empty() {
        reasons.push("the denial leaves something out, and so denies more than its source".into());
    }
    for (index, (arg, participant)) in event.args.iter().zip(&scene.participants).enumerate() {
        match participant {
            Participant::Entity(noun) => {
                let is_id = arg.class.as_deref() == Some(IDENTIFIER) || is_code(arg.label());
                // The user's lexicon may have words for it.
                ids.extend((is_id && noun.singular.contains(':')).then(|| arg.label()));
                collect_ids(&arg.words.of, &mut ids);
            }
            Participant::Event(nested) => {
                let own = plan.nested.iter().find(|(own, _)| *own == index);
                reasons.extend(self::reasons(&nested.0, own.map_or(&nested.1, |(_, plan)| plan)));
            }
        }
    }
    let labels =
        event.args.iter().filter(|arg| arg.filler.entity().is_some()).map(|arg| arg.label());
    let obsolete =
        labels.chain([event.label()]).filter_map(|label| label.strip_prefix("obsolete "));
    reasons.extend(obsolete.map(|term| format!("the term {term:?} is obsolete")));
    reasons.extend(ids.into_iter().map(|id| format!("{id} has no label")));
    reasons
}

fn collect_ids<'e>(mentions: &'e [Mention], ids: &mut Vec<&'e str>) {
    for mention in mentions {
        ids.extend((mention.class.as_deref() == Some(IDENTIFIER)).then_some(&*mention.name));
        collect_ids(&mention.of, ids);
    }
}
