//! Says an event's links: "as part of growth; this activity regulates the activity of p53".

use super::Writer;
use crate::english::{is_plain, nouns};
use crate::generate::plan::{Clause, Form};

impl<'w> Writer<'w, '_> {
    /// Writes the whole sentence, and returns its main verb.
    pub fn with_clauses(&mut self) -> &'w str {
        let (plan, words) = (self.plan, &self.scene.words);
        let (phrases, predicates): (Vec<&Clause>, Vec<&Clause>) =
            plan.clauses.iter().partition(|clause| clause.words.starts_with("as "));

        // One subject serves all the verbs if it is the event's noun.
        let is_subject = plan.form == Form::Nominal;
        let has_main_clause = !is_subject
            || predicates.is_empty()
            || !phrases.is_empty()
            || !plan.placements.is_empty();
        let verb = if has_main_clause {
            self.main_clause()
        } else {
            self.noun(&[]);
            &predicates[0].words
        };
        for phrase in phrases {
            if plan.placements.last().is_some_and(|last| last.slot.is_participial()) {
                self.text.mark(',');
            }
            self.text.words(&phrase.words);
            self.linked(&phrase.args);
        }
        let continues = is_subject
            && has_main_clause
            && !plan.placements.iter().any(|placement| placement.slot.is_participial());
        if has_main_clause && !continues && !predicates.is_empty() {
            self.text.mark(';');
            let head = Some(&words.noun[nouns::head(&words.noun)]).filter(|head| is_plain(head));
            self.text.words("this");
            self.text.words(if words.is_faculty() { "activity" } else { head.unwrap_or("event") });
        }
        let is_plural = is_subject && (continues || !has_main_clause) && self.is_plural_noun();
        let earlier = usize::from(continues);
        for (index, predicate) in predicates.iter().enumerate() {
            // After a list or several verbs, a bare "and" would seem to go on with it.
            if index > 0
                && index + 1 == predicates.len()
                && (index > 1 || predicates[0].args.len() > 1)
            {
                self.text.mark(',');
            }
            self.separator(earlier + index, earlier + predicates.len());
            self.verb(&predicate.words, is_plural, false);
            self.linked(&predicate.args);
        }
        verb
    }
}
