//! The verbs and the nouns that only the cases know.
//!
//! The values of a query whose roles are attributes are everyday words and not a KB's identifiers, so a
//! name keeps its capital, and a noun takes the article that it has in the cases.

use framewright_core::fold::fold;

use super::{CaseBase, query};
use crate::english::nouns::{self, NounClass};
use crate::english::phrases::{Sort, pronoun, split_determiner};
use crate::english::{names, verbs};
use crate::generate::scene::{Participant, Scene};
use crate::generate::wording::Wording;
use crate::lexicon::entity_noun::{EntityNoun, Style};
use crate::model::cases::{ArchivedHabit, ArchivedTaxonomy};

/// Stands for the verb until one is chosen. The corpus has no such word, so it favours no reading.
const UNKNOWN_VERB: &str = "?";
/// What a nested event is called if no verb is chosen for it.
const GENERAL_NOUN: &str = "activity";

impl CaseBase<'_> {
    /// The scene that this scorer reads.
    pub fn with_own_words<'e>(&self, mut scene: Scene<'e>, wording: &Wording) -> Scene<'e> {
        self.reword(&mut scene, wording);
        scene
    }

    fn reword(&self, scene: &mut Scene, wording: &Wording) {
        let event = scene.event;
        let verb = match &event.verb {
            Some(verb) => self.verb_of_lex(verb).filter(|_| verb.contains('_')),
            None if event.lacks_verb() => Some(UNKNOWN_VERB),
            None if wording.has_words_for(event)
                || verbs::of_noun(&fold(event.label())).is_some() =>
            {
                None
            }
            None => self.verb_of_lex(event.label()).or_else(|| self.verb_of_noun(event.label())),
        };
        if let Some(verb) = verb {
            scene.words.set_verb(verb);
        }
        if event.lacks_verb() {
            scene.words.noun = GENERAL_NOUN.into();
        }
        let is_literal = query::is_literal(event);
        for (arg, participant) in event.args.iter().zip(&mut scene.participants) {
            match participant {
                Participant::Event(nested) => self.reword(&mut nested.0, wording),
                Participant::Entity(phrase) if is_literal && !wording.knows(arg) => {
                    restyle(phrase, arg.label(), self.taxonomy)
                }
                Participant::Entity(_) => {}
            }
        }
    }
}

/// Corrects the phrase that was made of `name` as if that were an identifier.
fn restyle(phrase: &mut EntityNoun, name: &str, taxonomy: &ArchivedTaxonomy) {
    let given = names::tidy(name);
    let as_given = |words: String, is_plural: bool, style: Style| EntityNoun {
        plural: is_plural.then(|| words.clone()),
        ..EntityNoun::uncounted(words, if is_plural { Style::NamedPlural } else { style })
    };
    // "Athens" is in WordNet as it stands, and "Stalinists" only as a singular.
    let is_plural = |words: &str| {
        let head = &words[nouns::head(words)];
        let is_known = |word: &str| taxonomy.word(&word.to_lowercase()).is_some();
        nouns::singular(head).is_some_and(|singular| {
            head.starts_with(char::is_lowercase) || !is_known(head) && is_known(&singular)
        })
    };
    let habit = taxonomy.phrase(&given).map(|word| word.habit);
    let is_name = matches!(Sort::of(&given), Sort::Person | Sort::Name)
        && !given.contains(['_', '-'])
        && matches!(habit, None | Some(ArchivedHabit::Name | ArchivedHabit::DefiniteName));
    let head = &phrase.singular[nouns::head(&phrase.singular)];
    let is_listed = nouns::listed_class(head).is_some_and(|class| class != NounClass::Count);
    let is_mass_by_ending = nouns::class_by_ending(head) == Some(NounClass::Mass);
    if let Some(pronoun) = pronoun(&given) {
        *phrase = as_given(pronoun.object.into(), false, Style::Pronoun(pronoun));
    } else if let Some((determiner, rest)) = split_determiner(&given) {
        let noun = as_given(rest.into(), is_plural(rest), Style::Bare);
        *phrase = EntityNoun { determiner: Some(determiner.into()), ..noun };
    } else if is_name {
        let is_definite = matches!(habit, Some(ArchivedHabit::DefiniteName));
        *phrase = as_given(
            given.clone(),
            is_plural(&given),
            if is_definite { Style::Definite } else { Style::Bare },
        );
    } else if !is_listed
        && !phrase.is_name
        && phrase.style != Style::NamedPlural
        && Sort::of(head) == Sort::Term
    {
        phrase.style = match habit {
            Some(ArchivedHabit::Bare) if nouns::listed_class(head).is_none() => Style::Bare,
            Some(ArchivedHabit::Indefinite) => Style::Indefinite,
            Some(ArchivedHabit::Definite) => Style::Definite,
            // "The" is right before a mass noun too, and outside biology a "train" is no protein.
            _ if phrase.style == Style::Indefinite || is_mass_by_ending => Style::Definite,
            _ => phrase.style,
        };
    }
}
