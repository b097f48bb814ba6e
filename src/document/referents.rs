//! The things that a group mentions, and what is known of each.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::animacy::{self, Animacy};
use super::content::{Content, INTO, acts};
use crate::english::forms::missing_words;
use crate::english::nouns::NounClass;
use crate::english::{is_plain, names, nouns};
use crate::event::{Arg, Event, Filler, roles};
use crate::generate::tree::{self, is_unknown_function};
use crate::syntax::{Phrase, Tag};

#[derive(Default)]
pub struct Referent {
    pub name: String,
    pub animacy: Animacy,
    /// Whether it is the subject of an event, and so a pronoun could be taken to mean it.
    pub is_actor: bool,
    pub is_place: bool,
    /// The distinct types of the known functions that it enables.
    pub functions: Vec<String>,
    /// The nouns that introduce it.
    pub kinds: Vec<String>,
    /// What it is called once it has been introduced, if that is shorter and no other's name.
    pub short_name: Option<String>,
    /// The words in brackets after its name, if they only tell it from namesakes that this text lacks.
    pub remark: Option<String>,
    /// The end of a chemical's name that only gives its protonation, if the text has no other form of it.
    pub protonation: Option<String>,
    pub is_introduced: bool,
}

/// The tag of whatever is no argument of an event, such as a participant that only a label names.
pub const ANONYMOUS: Tag = Tag(0);

/// A tag is the place of a referent.
pub struct Referents {
    tags: BTreeMap<Filler, Tag>,
    all: Vec<Referent>,
}

impl Referent {
    fn neutral_name(&self) -> &str {
        names::without_protonation(&self.name).unwrap_or(&self.name)
    }

    /// Its remark, if that is a noun which can introduce it instead: "the rocket Antares".
    fn gloss(&self) -> Option<&str> {
        self.remark.as_deref().filter(|remark| is_kind(remark))
    }
}

fn is_kind(remark: &str) -> bool {
    let head = &remark[nouns::head(remark)];
    !remark.contains(char::is_uppercase)
        && nouns::known_class(head).is_none_or(|class| class == NounClass::Count)
        && nouns::singular(head).is_none()
        && tree::can_introduce(remark)
}

impl Referents {
    pub fn new(content: &Content) -> Referents {
        let mut referents = Referents { tags: BTreeMap::new(), all: vec![Referent::default()] };
        for item in &content.items {
            for (depth, event) in item.event.and_nested().into_iter().enumerate() {
                event.args.iter().for_each(|arg| referents.add(arg, event, depth == 0));
            }
        }
        for own in referents.all.iter_mut().filter(|own| own.animacy == Animacy::Person) {
            own.short_name =
                surname(own.short_name.as_ref().unwrap_or(&own.name)).or(own.short_name.take());
        }
        let mut bearers: HashMap<String, usize> = HashMap::default();
        for own in &referents.all {
            let last_word = own.name.rsplit(' ').next().map(str::to_owned);
            let neutral = Some(own.neutral_name().to_owned());
            let mut names: Vec<String> =
                [Some(own.name.clone()), own.short_name.clone(), last_word, neutral]
                    .into_iter()
                    .flatten()
                    .collect();
            names.sort_unstable();
            names.dedup();
            names.into_iter().for_each(|name| *bearers.entry(name).or_default() += 1);
        }
        for own in &mut referents.all {
            own.short_name.take_if(|name| bearers[name] > 1);
            own.remark.take_if(|_| own.short_name.is_none());
            let (neutral, ending) = own.name.split_at(own.neutral_name().len());
            own.protonation = (!ending.is_empty() && bearers[neutral] == 1).then(|| ending.into());
            own.kinds.extend(own.gloss().map(str::to_owned));
        }
        referents
    }

    fn add(&mut self, arg: &Arg, event: &Event, is_told: bool) {
        let tag = match self.tags.get(&arg.filler) {
            Some(&tag) => tag,
            None => {
                let name = names::as_given(arg.label());
                let (short_name, remark) = match without_remark(arg, &name, event) {
                    Some((short, remark)) => (Some(short.to_owned()), Some(remark.to_owned())),
                    None => (is_called_complex(arg, &name).then(|| name.clone()), None),
                };
                self.all.push(Referent { short_name, remark, name, ..Referent::default() });
                *self.tags.entry(arg.filler.clone()).or_insert(Tag(self.all.len() - 1))
            }
        };
        let own = &mut self.all[tag.0];
        own.animacy = own.animacy.max(match arg.filler {
            Filler::Entity(_) => animacy::of_mention(arg, event),
            Filler::Event(_) => Animacy::Thing,
        });
        own.is_actor |= acts(arg, event);
        own.is_place = own.is_place || animacy::is_place(arg, event);
        // "Assemble into A:B" says that it is a complex.
        own.is_introduced |=
            arg.role == INTO && event.event.starts_with("assemble") && !own.name.contains(' ');
        if is_told
            && roles::is_enabler(arg)
            && !is_unknown_function(event.label())
            && !own.functions.contains(&event.event)
        {
            own.functions.push(event.event.clone());
        }
    }

    /// The names whose remarks or charges the text leaves out.
    pub fn shortened(&self) -> impl Iterator<Item = &str> {
        self.all
            .iter()
            .filter(|own| {
                own.remark.is_some() && own.gloss().is_none() || own.protonation.is_some()
            })
            .map(|own| &*own.name)
    }

    pub fn tag(&self, arg: &Arg) -> Tag {
        self.tags.get(&arg.filler).copied().unwrap_or(ANONYMOUS)
    }

    pub fn get(&self, tag: Tag) -> &Referent {
        &self.all[tag.0]
    }

    pub fn get_mut(&mut self, tag: Tag) -> &mut Referent {
        &mut self.all[tag.0]
    }

    pub fn animacy(&self, phrase: &Phrase) -> Animacy {
        phrase.tag().map_or(Animacy::Unknown, |tag| self.get(tag).animacy)
    }

    /// Notes that a kind must introduce a referent, unless its name says that already. Returns the words
    /// of a remark in brackets that are then left out.
    pub fn add_kind(&mut self, tag: Tag, kind: String) -> Vec<String> {
        let own = self.get_mut(tag);
        let noun =
            kind.rsplit_once(" (").filter(|_| kind.ends_with(')')).map_or(&*kind, |(noun, _)| noun);
        if missing_words(noun, &own.name).is_empty() {
            return missing_words(&kind, &own.name);
        } else if !own.kinds.contains(&kind) {
            own.kinds.push(kind);
        }
        Vec::new()
    }
}

/// Whether a name such as "BMP:BMPR" is said in full as "the BMP:BMPR complex".
fn is_called_complex(arg: &Arg, name: &str) -> bool {
    arg.words.called.as_deref() == Some(&format!("the {name} complex"))
}

/// A name in a fact and its remark, if that names its kind or only makes an identifier unique, as in
/// `Socialist_Party_(Netherlands)`. Other brackets may be part of the name.
fn without_remark<'n>(arg: &Arg, name: &'n str, event: &Event) -> Option<(&'n str, &'n str)> {
    let (short, remark) = name.strip_suffix(')')?.rsplit_once(" (")?;
    let is_words = remark.len() > 3 && !remark.contains(char::is_numeric);
    let is_apart = is_words && (is_kind(remark) || arg.label().contains("_("));
    (is_apart && short.starts_with(char::is_uppercase) && event.is_fact() && arg.class.is_none())
        .then_some((short, remark))
}

fn surname(name: &str) -> Option<String> {
    let words: Vec<&str> = name.split(' ').collect();
    let is_usual = words.len() > 1 && words.iter().all(|word| word.starts_with(char::is_uppercase));
    words
        .last()
        .filter(|last| is_usual && is_plain(last) && last.len() > 2)
        .map(|&last| last.to_owned())
}
