//! Says where a cycle closes.

use foldhash::{HashMap, HashSet};

use super::content::Content;
use super::statement::{Effect, Passage};
use crate::syntax::{
    Attachment, Clause, ClauseForm, Dependent, Determiner, Modifier, NounPhrase, Phrase, Tag,
    VerbPhrase,
};

/// A reader does not remember a longer way back.
const LONGEST_LOOP: usize = 12;

/// ", closing the cycle" where material flows round, and otherwise ", closing a feedback loop".
pub fn closing(is_flow: bool) -> Dependent<'static> {
    let cycle = match is_flow {
        true => NounPhrase::new(Determiner::Definite, "cycle"),
        false => NounPhrase::new(Determiner::Indefinite, "feedback loop"),
    };
    let closes = VerbPhrase::new("close").with(Modifier::complement(cycle));
    Modifier::complement(Clause::without_subject(ClauseForm::Gerund, closes))
        .attached(Attachment::Supplementary)
}

/// Marks each fact by which a subject controls a thing that, as the text has told, controls that
/// subject. The cycles of a pathway are in its edges, and are marked when it is drafted.
pub fn close_loops_of_facts(passages: &mut [Passage], content: &Content) {
    let (mut controllers, mut closed) = (HashMap::<Tag, Tag>::default(), HashSet::default());
    for passage in passages {
        let Passage::Statement(statement) = passage else { continue };
        let (Some(subject), count) = (statement.subject.tag(), statement.claims.len()) else {
            continue;
        };
        for (index, claim) in statement.claims.iter_mut().enumerate() {
            let are_facts = claim
                .items
                .iter()
                .all(|&item| content.event(item).is_fact() && content.event(item).args.len() == 2);
            let is_control = are_facts && claim.effect != Effect::None && claim.is_stated();
            let objects =
                claim.said.predicate.dependents.iter().filter_map(|own| own.modifier.phrase());
            let objects: Vec<Tag> = objects
                .flat_map(Phrase::items)
                .filter_map(Phrase::tag)
                .filter(|_| is_control)
                .collect();
            let above =
                std::iter::successors(controllers.get(&subject), |tag| controllers.get(tag));
            if let [object] = objects[..]
                && index + 1 == count
                && object != subject
                && above.take(LONGEST_LOOP).any(|&tag| tag == object)
                && closed.insert(object)
            {
                claim.said.predicate.dependents.push(closing(false));
            }
            for object in objects {
                controllers.entry(object).or_insert(subject);
            }
        }
    }
}
