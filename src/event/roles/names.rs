//! The words and the key of a role's name.

use framewright_core::fold::fold;

use crate::event::Arg;

/// The words of a role's label, in lower case, without the namespace of an IRI.
pub fn label(role: &str) -> String {
    let local = role.trim_end_matches(['>', '/', '#']).rsplit(['/', '#']).next().unwrap_or(role);
    let local = match local.split_once(':') {
        Some((_, name)) if name.contains(char::is_alphabetic) => name,
        _ => local,
    };
    let mut spaced = String::with_capacity(local.len() + 4);
    for (c, previous) in local.chars().zip(std::iter::once(' ').chain(local.chars())) {
        spaced.extend((c == ':' || c.is_uppercase() && previous.is_lowercase()).then_some(' '));
        spaced.extend((c != ':').then_some(c));
    }
    fold(&spaced)
}

/// The text by which a role is found, the same for an IRI, a CURIE and any style of name.
pub fn key(role: &str) -> String {
    label(role).replace(' ', "")
}

/// The keys under which a user may have described an argument's role.
pub fn keys_for(arg: &Arg) -> impl Iterator<Item = String> {
    [&arg.role].into_iter().chain(&arg.words.role_label).map(|name| key(name))
}
