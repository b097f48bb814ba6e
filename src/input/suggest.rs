//! Finds the name that a user meant to type.

/// A less alike name is no suggestion. At this likeness one letter in four may be wrong.
const LEAST_LIKENESS: f64 = 0.75;

/// A name that needs more changes is taken for a new one, where new names are allowed.
const MOST_SLIPS: usize = 2;

/// The name that is most like `typed`, if one is like it at all. Case and marks do not count.
pub fn closest<'n>(typed: &str, names: impl IntoIterator<Item = &'n str>) -> Option<&'n str> {
    let typed = letters(typed);
    let likeness = |name| (strsim::normalized_damerau_levenshtein(&typed, &letters(name)), name);
    let alike = names.into_iter().map(likeness).filter(|&(likeness, _)| likeness >= LEAST_LIKENESS);
    alike.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, name)| name)
}

/// The same where `typed` may well be right, so only a slip of the fingers counts. Names that differ
/// in a number, as ids do, are different names.
pub fn mistyped<'n>(typed: &str, names: impl IntoIterator<Item = &'n str>) -> Option<&'n str> {
    let digits = |name: &str| name.replace(|c: char| !c.is_ascii_digit(), "");
    let (own_letters, own_digits) = (letters(typed), digits(typed));
    let is_near = |name: &&str| {
        name.len().abs_diff(typed.len()) <= MOST_SLIPS
            && digits(name) == own_digits
            && strsim::osa_distance(&own_letters, &letters(name)) <= MOST_SLIPS
    };
    closest(typed, names.into_iter().filter(is_near))
}

fn letters(name: &str) -> String {
    name.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase()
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

    #[test]
    fn another_id_or_another_substance_is_no_slip() {
        let names = ["GO:0006810", "Sucrose-Transport"];
        assert_eq!(mistyped("Sucrose-Transprot", names), Some("Sucrose-Transport"));
        assert_eq!(mistyped("Glucose-Transport", names), None);
        assert_eq!(mistyped("GO:0006811", names), None);
    }
}
