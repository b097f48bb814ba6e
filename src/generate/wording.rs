//! Finds the words of an event and of its participants in a model, and makes its scene of them.

use framewright_core::store::{Store, StoreError};
use rkyv::Archived;

use super::event_words::EventWords;
use super::plan::Plan;
use super::unpack::unpack;
use crate::english::literals::Literal;
use crate::english::nouns;
use crate::event::roles::{self, Class};
use crate::event::words::Mention;
use crate::event::{Arg, Event, Filler, OBJECT, SUBJECT, Tense, ids};
use crate::lexicon::entity_noun::{EntityNoun, Given, Style};
use crate::lexicon::{self, RoleLexicon, fact_name};
use crate::model::lexicon::{ArchivedRow, Concept};
use crate::model::sections::{
    ArchivedDerivedVerbs, ArchivedNouns, ArchivedWords, DerivedVerbs, Nouns, Words, find, find_in,
};

use super::scene::{Participant, Scene};

/// The sections that words come from.
pub struct Wording<'m> {
    words: &'m ArchivedWords,
    nouns: &'m ArchivedNouns,
    derived: Option<&'m ArchivedDerivedVerbs>,
    pub roles: RoleLexicon<'m>,
    /// The tense of an event that has none, and whose words ask for none.
    pub tense: Tense,
}

impl<'m> Wording<'m> {
    pub fn new(store: &'m Store) -> Result<Wording<'m>, StoreError> {
        Ok(Wording {
            words: store.section::<Words>()?,
            nouns: store.section::<Nouns>()?,
            derived: store.optional_section::<DerivedVerbs>()?,
            roles: RoleLexicon::new(store)?,
            tense: Tense::Present,
        })
    }

    pub fn scene<'e>(
        &'e self,
        event: &'e Event,
        plan_nested: &dyn Fn(&Scene) -> Plan,
    ) -> Scene<'e> {
        let participants: Vec<Participant> = (event.args.iter())
            .map(|arg| match &arg.filler {
                Filler::Entity(name) => Participant::Entity(self.participant(name, arg, event)),
                Filler::Event(nested) => {
                    let scene = self.scene(nested, plan_nested);
                    let plan = plan_nested(&scene);
                    Participant::Event(Box::new((scene, plan)))
                }
            })
            .collect();
        let (key, rows) = (lexicon::key(&event.event), self.rows_of_event(event));
        let entities: Vec<_> = participants.iter().map(Participant::entity).collect();
        let words = EventWords::new(event, rows, &entities, &|word| self.derive(word));
        let tense = event.tense.unwrap_or(if words.is_past { Tense::Past } else { self.tense });
        let role_phrase = |arg: &Arg| {
            let role = roles::shipped_for(arg)
                .filter(|role| role.label.contains(' ') && !role.label.starts_with("has "));
            roles::clause_of(role.filter(|role| role.profile.class == Class::Undergoer)?.label)
        };
        let needs_phrases = event.is_labelled() && words.verb.is_none();
        let role_phrases = event.args.iter().filter(|_| needs_phrases).map(role_phrase).collect();
        Scene { event, words, key, participants, roles: self.roles, tense, role_phrases }
    }

    /// The event with the parts of its name as participants, unless the user has words for it.
    pub fn unpack(&self, event: &Event) -> Option<Event> {
        if self.has_words_for(event) { None } else { unpack(event, &|word| self.derive(word)) }
    }

    /// Whether the user has words for an event's type.
    pub fn has_words_for(&self, event: &Event) -> bool {
        self.rows_of_event(event).iter().any(|row| row.is_said)
    }

    /// Whether the user or an ontology has words for an entity.
    pub fn knows(&self, arg: &Arg) -> bool {
        arg.words.label.is_some() || !rows_of(&self.words.entities, arg.label(), None).is_empty()
    }

    fn rows_of_event(&self, event: &Event) -> &'m [ArchivedRow] {
        rows_of(&self.words.events, &event.event, event.words.as_ref().map(|words| &*words.label))
    }

    fn derive(&self, word: &str) -> Option<String> {
        find_in(self.derived.map(|verbs| &verbs.0), word).map(|verb| verb.to_string())
    }

    fn participant(&self, name: &str, arg: &Arg, event: &Event) -> EntityNoun {
        let words = &arg.words;
        if arg.role.eq_ignore_ascii_case(OBJECT) && fact_name::is_classification(event) {
            // "Lima is a city", whatever the noun is like elsewhere.
            let lower = Some(arg.label().to_lowercase()).filter(|own| nouns::is_common(own));
            let noun = self.entity(name, words.label.as_deref(), lower.as_deref(), &None);
            return EntityNoun { style: Style::Indefinite, ..noun };
        } else if let Some(noun) = self.as_given(arg, event) {
            return noun;
        }
        let mut phrase =
            self.entity(name, words.label.as_deref(), words.called.as_deref(), &arg.class);
        phrase.of = words.of.iter().map(|other| self.mention(other)).collect();
        match &words.determiner {
            // A reader that fixes the words of a name also settles its article.
            Some(determiner)
                if arg.class.as_deref() == Some(ids::NAME) && !determiner.is_empty() =>
            {
                EntityNoun { determiner: Some(determiner.clone()), ..phrase }
            }
            Some(determiner) => phrase.with_determiner(determiner),
            None => phrase,
        }
    }

    /// A date or a number, or a name in a fact. Such a name is text, whose capitals are meant.
    fn as_given(&self, arg: &Arg, event: &Event) -> Option<EntityNoun> {
        let (name, is_fact) = (arg.label(), event.is_fact());
        if self.knows(arg) {
            return None;
        }
        let is_subject = arg.role.eq_ignore_ascii_case(SUBJECT);
        let value = match name.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '"') {
            true if is_fact && !is_subject => fact_name::literal(arg, &fact_name::words(event)),
            true => Literal::read(name).filter(|value| matches!(value, Literal::Day(_))),
            false => None,
        };
        let unquoted = name
            .strip_prefix('"')
            .and_then(|name| name.strip_suffix('"'))
            .filter(|name| !name.trim().is_empty());
        match value {
            Some(value) => Some(EntityNoun::uncounted(value.into_words(), Style::Bare)),
            None if !is_fact
                || arg.class.is_some() && unquoted.is_none() && !name.contains('_') =>
            {
                None
            }
            None if unquoted.is_none()
                && name.starts_with(char::is_lowercase)
                && !name.contains('_') =>
            {
                None
            }
            None => Some(EntityNoun::proper(unquoted.unwrap_or(name))),
        }
    }

    fn mention(&self, mention: &Mention) -> EntityNoun {
        let noun = self.entity(&mention.name, mention.label.as_deref(), None, &mention.class);
        EntityNoun { of: mention.of.iter().map(|other| self.mention(other)).collect(), ..noun }
    }

    /// The user's words come before what the event's label has `called` it, and that before its label.
    fn entity(
        &self,
        name: &str,
        label: Option<&str>,
        called: Option<&str>,
        class: &Option<String>,
    ) -> EntityNoun {
        let rows = rows_of(&self.words.entities, name, label);
        let given = rows.iter().find(|row| row.is_said).map(|row| Given {
            noun: &row.noun,
            plural: &row.plural,
            is_mass: row.is_mass,
        });
        EntityNoun::new(called.or(label).unwrap_or(name), class.as_deref(), given, self.nouns)
    }
}

/// The user's rows for a concept, who may have named it by its label.
fn rows_of<'m>(
    concepts: &'m [Archived<(String, Concept)>],
    name: &str,
    label: Option<&str>,
) -> &'m [ArchivedRow] {
    let named = |name| lexicon::look_up(name, |key| find(concepts, key));
    named(name).or_else(|| named(label?)).map_or(&[], |concept| &concept.rows)
}
