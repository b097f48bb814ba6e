//! What an event is to others, said outside its own frame: "as part of growth", "; this activity
//! regulates p53".

use std::borrow::Cow;

use super::phrasing::Phrasing;
use crate::english::{is_plain, nouns};
use crate::event::roles::DiscourseWords;
use crate::generate::event_words::is_faculty;
use crate::syntax::{Clause, Determiner, Modifier, NounPhrase, Phrase, VerbPhrase};

/// Words with the arguments that they are said of.
pub type Worded<'t> = (&'t str, &'t [usize]);

/// The relations of a plan, by the kind of their words.
#[derive(Default)]
pub struct Relations<'t> {
    pub phrases: Vec<Worded<'t>>,
    pub verbs: Vec<Worded<'t>>,
    pub converses: Vec<Worded<'t>>,
}

/// A verb phrase with its object, which stands at any gap in its words: "regulate _ in another organism".
pub fn with_object<'t>(
    mut predicate: VerbPhrase<'t>,
    words: &'t str,
    object: Phrase<'t>,
) -> VerbPhrase<'t> {
    let (verb, after) =
        words.split_once(" _ ").map_or((words, None), |(verb, after)| (verb, Some(after)));
    predicate.verb = verb.into();
    predicate.dependents.push(Modifier::Complement(object).into());
    predicate.dependents.extend(after.map(|after| Modifier::Fixed(after.into()).into()));
    predicate
}

impl<'t> Phrasing<'t> {
    pub fn relations(&self) -> Relations<'t> {
        let mut relations = Relations::default();
        for relation in &self.plan.relations {
            let (list, words) = match self.scene.words_of(relation.predicate) {
                Some(DiscourseWords::Preposition(words)) => (&mut relations.phrases, words),
                Some(DiscourseWords::Verb(words)) => (&mut relations.verbs, words),
                Some(DiscourseWords::Converse(words)) => (&mut relations.converses, words),
                None => continue,
            };
            list.push((words, &relation.args));
        }
        relations
    }

    pub fn relating_predicates(&mut self, verbs: &[Worded<'t>]) -> Vec<VerbPhrase<'t>> {
        let relating = |&(verb, args): &Worded<'t>| {
            with_object(self.predicate(verb), verb, self.related(args).into())
        };
        verbs.iter().map(relating).collect()
    }

    /// "CCNB1 contributes to this activity"
    pub fn converse(&mut self, (verb, args): Worded<'t>, event: NounPhrase<'t>) -> Clause<'t> {
        let subject = self.related(args).into();
        self.clause_of(Some(subject), vec![with_object(self.predicate(verb), verb, event.into())])
    }

    /// How a second clause calls the event: "this activity".
    pub fn reference(&self) -> NounPhrase<'t> {
        let head = Some(&self.noun[nouns::head(&self.noun)]).filter(|head| is_plain(head));
        let noun = match head {
            _ if is_faculty(&self.noun) => "activity",
            Some(head) if !self.scene.event.is_fact() && nouns::singular(head).is_none() => head,
            _ => "event",
        };
        NounPhrase::new(Determiner::Word("this".into()), Cow::Owned(noun.to_owned()))
    }
}
