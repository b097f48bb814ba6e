//! Participants whose words a database has settled, so that the generator keeps them.

use std::sync::LazyLock;

use crate::event::ids::NAME;
use crate::event::{Arg, Event};
use crate::input::table;

static DEFINITE: LazyLock<Vec<[&str; 1]>> =
    LazyLock::new(|| table::built_in(include_str!("data/definite.tsv")).collect());

/// An event with these participants, which is worded from its predicate.
pub fn statement(predicate: impl Into<String>, args: impl IntoIterator<Item = Arg>) -> Event {
    let mut event = Event { args: args.into_iter().collect(), ..Event::new(predicate) };
    event.args.shrink_to_fit();
    event
}

pub fn name(role: &str, name: &str) -> Arg {
    Arg { class: Some(NAME.to_owned()), ..Arg::new(role, name) }
}

/// A participant that is known by its id and called by its label.
pub fn labelled(role: &str, id: &str, label: Option<&str>) -> Arg {
    let mut arg = name(role, id);
    arg.words.label = label.map(str::to_owned);
    arg
}

pub fn with_determiner(mut arg: Arg, determiner: &str) -> Arg {
    arg.words.determiner = Some(determiner.to_owned());
    arg
}

/// A part of a cell or a body: "the nucleus". An id takes no article.
pub fn place(arg: Arg) -> Arg {
    if is_id(arg.label()) { arg } else { with_determiner(arg, "the") }
}

/// Where a reaction happens: "in the cytosol", but "at the plasma membrane".
pub fn reaction_site(place: &str) -> Arg {
    let is_surface = place.ends_with("membrane") || place.ends_with("surface");
    let mut arg = name(if is_surface { "at" } else { "in" }, place);
    arg.words.called = Some(format!("the {place}"));
    arg
}

/// A process, with an article where English has one: "apoptosis", but "the regulation of apoptosis".
pub fn process(arg: Arg) -> Arg {
    let words: Vec<&str> = arg.label().split(',').next().unwrap_or_default().split(' ').collect();
    let ends_head = |word: &&str| ["of", "to", "in", "by", "via", "involved"].contains(word);
    let (head, rest) = words.split_at(words.iter().position(ends_head).unwrap_or(words.len()));
    let is_definite =
        rest.first() == Some(&"of") || head.last().is_some_and(|&noun| DEFINITE.contains(&[noun]));
    if is_definite { with_determiner(arg, "the") } else { arg }
}

/// Whether a name is a CURIE or an IRI, and so no words.
pub fn is_id(name: &str) -> bool {
    let is_prefix = |prefix: &str| prefix.starts_with(|c: char| c.is_ascii_alphabetic());
    !name.contains(' ')
        && name
            .split_once(':')
            .is_some_and(|(prefix, local)| is_prefix(prefix) && !local.is_empty())
}

/// The indefinite article of a phrase that starts with an ordinary word.
pub fn article(phrase: &str) -> &'static str {
    if phrase.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" }
}
