//! Finds the name that a user meant to type.

/// A less alike name is no suggestion. At this likeness one letter in four may be wrong.
const LEAST_LIKENESS: f64 = 0.75;

/// The name that is most like `typed`, if one is like it at all. Case and marks do not count.
pub fn closest<'n>(typed: &str, names: impl IntoIterator<Item = &'n str>) -> Option<&'n str> {
    let letters = |name: &str| name.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
    let typed = letters(typed);
    let likeness = |name| (strsim::normalized_damerau_levenshtein(&typed, &letters(name)), name);
    let alike = names.into_iter().map(likeness).filter(|&(likeness, _)| likeness >= LEAST_LIKENESS);
    alike.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_finds_its_name_and_another_word_finds_none() {
        let names = ["Block", "Blocking-Agent", "Phosphorylation"];
        assert_eq!(closest("blcok", names), Some("Block"));
        assert_eq!(closest("Phosphorilation", names), Some("Phosphorylation"));
        assert_eq!(closest("Bind", names), None);
    }
}
