//! Reads the label of a function, which names what its actor is able to do: "DNA ligase activity".

use crate::english::{WordClass, is_preposition, nouns, verbs};

/// A function's label in its parts.
#[derive(Debug, PartialEq)]
pub struct Faculty<'l> {
    /// The words that name its actor or its action: "alcohol dehydrogenase (NAD+)".
    pub name: &'l str,
    /// The last word of that, outside brackets.
    pub head: &'l str,
    /// What comes before the head.
    pub modifiers: &'l str,
    /// Whether a word such as "activity" marks it as a function.
    pub is_marked: bool,
}

impl<'l> Faculty<'l> {
    pub fn of(label: &'l str) -> Option<Faculty<'l>> {
        let own = label.split(", ").next()?.split(" involved in ").next()?;
        let phrases = own.match_indices(' ').map(|(at, _)| at);
        let opens_phrase =
            |&at: &usize| own[at + 1..].split(' ').next().is_some_and(is_preposition);
        let own = &own[..{ phrases }.find(opens_phrase).unwrap_or(own.len())];
        let marked = WordClass::FACULTY.words().find_map(|word| own.strip_suffix(word));
        let name = marked.map_or(Some(own), |name| name.strip_suffix([' ', '_', '-']))?;
        let outside = match name.strip_suffix([')', ']']) {
            Some(rest) => &rest[..rest.rfind(" (").max(rest.rfind(" ["))?],
            None => name,
        };
        let modifiers = outside.trim_end_matches(|c: char| c.is_ascii_lowercase());
        let head = &outside[modifiers.len()..];
        // "GTPase" is one word.
        let start = modifiers.trim_end_matches(char::is_alphanumeric).len();
        (head.len() > 2).then(|| Faculty {
            name,
            head: &outside[start..],
            modifiers: &outside[..start],
            is_marked: marked.is_some(),
        })
    }

    /// Whether its name is a noun for its actor, as "ligase" is and "binding" is not.
    pub fn names_actor(&self) -> bool {
        let head = self.head;
        is_doer(head)
            || nouns::is_count(head) && !nouns::is_happening(head) && !head.ends_with("ing")
    }

    /// The words before the head, in lower case.
    pub fn modifier_words(&self) -> impl DoubleEndedIterator<Item = String> {
        let words = self.modifiers.split(|c: char| !c.is_alphanumeric());
        words.filter(|word| word.len() > 1).map(str::to_lowercase)
    }
}

/// Whether a noun is made as those for doers are: "ligase", "carrier", "adaptor".
pub fn is_doer(noun: &str) -> bool {
    ["ase", "er", "or"].iter().any(|ending| noun.ends_with(ending))
        && verbs::of_noun(noun).is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_gives_the_name_and_the_head_of_its_actor() {
        let read = |label| Faculty::of(label).map(|own| (own.name, own.head, own.is_marked));
        assert_eq!(
            read("sugar oxidase (FAD) activity"),
            Some(("sugar oxidase (FAD)", "oxidase", true))
        );
        assert_eq!(read("GTPase activity, coupled"), Some(("GTPase", "GTPase", true)));
        assert_eq!(
            read("regulation of oxidase activity"),
            Some(("regulation", "regulation", false))
        );
        assert_eq!(read("activity"), None);
    }
}
