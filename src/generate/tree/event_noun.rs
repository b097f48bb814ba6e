//! An event as a noun phrase: "the digestion of starch".

use super::dependents::{Opening, opening_of};
use super::phrasing::Phrasing;
use crate::english::nouns::{self, NounClass};
use crate::english::verbs;
use crate::generate::event_words::is_faculty;
use crate::generate::plan::{Placement, is_prenominal};
use crate::syntax::{Determiner, Modifier, NounPhrase, Number};

impl<'t> Phrasing<'t> {
    /// The event's noun with these dependents.
    pub fn event_noun(&mut self, dependents: &[&'t Placement]) -> NounPhrase<'t> {
        let (before, after): (Vec<&Placement>, Vec<&Placement>) =
            dependents.iter().partition(|placement| is_prenominal(placement.slot));
        let title = self.scene.event.words.as_ref().and_then(|words| words.title.as_deref());
        let is_specific = title.is_some()
            || after.iter().any(|placement| match opening_of(placement.slot) {
                Opening::Outcome(_) => true,
                Opening::Preposition(words) => words == "of",
            });
        let determiner = if is_specific { Determiner::Definite } else { self.determiner_alone() };
        let mut phrase = NounPhrase::new(determiner, self.noun.clone());
        if nouns::singular(&self.noun).is_some() {
            (phrase.number, phrase.noun.plural) = (Number::Plural, Some(self.noun.clone()));
        }
        phrase.premodifier = self.list(&before).map(Box::new);
        phrase.dependents.extend(title.map(|title| Modifier::Title(title.into()).into()));
        phrase.dependents.extend(self.dependents(&after, None));
        phrase
    }

    /// A nested event that is no clause. One that does not happen is "the absence of" that.
    pub fn nested_noun(&mut self) -> NounPhrase<'t> {
        let mut phrase = self.event_noun(&self.placements(|_| true));
        phrase.adjectives.extend(self.scene.event.modality.map(|_| "possible".into()));
        if self.scene.event.negated {
            NounPhrase::new(Determiner::Definite, "absence").with(Modifier::after("of", phrase))
        } else {
            phrase
        }
    }

    /// The determiner of the noun where no dependent singles it out.
    fn determiner_alone(&self) -> Determiner<'t> {
        let (noun, head) = (&*self.noun, nouns::head(&self.noun));
        let class = match nouns::listed_class(&noun[head.clone()]) {
            // The noun of a verb is mostly the action, though "a migration" can be counted.
            None if verbs::of_noun(&noun[head.clone()]).is_none() => {
                nouns::known_class(&noun[head.clone()])
            }
            listed => listed,
        };
        let is_countable =
            self.verb.is_none() && matches!(class, Some(NounClass::Count | NounClass::Unique));
        // "A molecular function" and "a grass fire", but "the apoptotic process of T cells", "the Calvin
        // cycle" and "the Wacker process".
        let is_one_of_many = nouns::is_vague(&noun[head.clone()])
            && noun.split(' ').count() <= 2
            && !noun.ends_with("cycle")
            || nouns::listed_class(&noun[head.clone()]).is_none() && !self.is_nested;
        let is_vague = self.scene.event.is_labelled()
            && is_one_of_many
            && !noun.starts_with(char::is_uppercase);
        // "Creating a mixture" is a clause.
        let is_gerund = noun.split_once("ing a").is_some_and(|(verb, rest)| {
            !verb.contains(' ') && (rest.starts_with(' ') || rest.starts_with("n "))
        });
        if is_gerund {
            Determiner::None
        } else if noun[head.end..].starts_with(" of ") && !is_faculty(noun)
            || is_countable && !is_vague
        {
            Determiner::Definite
        } else if is_countable {
            Determiner::Indefinite
        } else {
            Determiner::None
        }
    }
}
