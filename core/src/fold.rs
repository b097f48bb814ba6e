//! Folding makes spellings of one term equal: `TGF-beta`, `TGF - beta` and `tgf beta`.
//!
//! Text is cut into pieces: runs of letters and digits, in lower case, and single marks such as
//! `/` or `+`. White space, hyphens and underscores only part pieces. However a tokeniser cuts a
//! phrase at its marks, the pieces are the same.

/// The longest all-capitals term that keeps its case, so that `NO` is not "no".
const CASED_LETTERS: usize = 4;

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, '-' | '_' | '\u{2010}'..='\u{2013}' | '\u{2212}')
}

/// Calls `each` with every piece of `text`. `piece` is scratch space.
pub fn for_each_piece(text: &str, piece: &mut String, mut each: impl FnMut(&str)) {
    piece.clear();
    for c in text.chars() {
        if c.is_ascii_alphanumeric() {
            piece.push(c.to_ascii_lowercase());
        } else if c.is_alphanumeric() {
            piece.extend(c.to_lowercase());
        } else {
            if !piece.is_empty() {
                each(piece);
                piece.clear();
            }
            if !is_separator(c) {
                each(c.encode_utf8(&mut [0; 4]));
            }
        }
    }
    if !piece.is_empty() {
        each(piece);
    }
}

/// The pieces of `text`, joined by spaces.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    fold_into(text, &mut folded);
    folded
}

/// Adds the pieces of `text` to those in `folded`.
pub fn fold_into(text: &str, folded: &mut String) {
    let mut push = |piece: &str| {
        if !folded.is_empty() {
            folded.push(' ');
        }
        folded.push_str(piece);
    };
    if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_lowercase()) {
        push(text);
    } else {
        for_each_piece(text, &mut String::new(), push);
    }
}

/// Whether a term matches only in its own case.
pub fn keeps_case(term: &str) -> bool {
    (1..=CASED_LETTERS).contains(&term.len()) && term.bytes().all(|b| b.is_ascii_uppercase())
}

/// The text that identifies a term: folded, unless it keeps its case.
pub fn term_key(term: &str) -> String {
    if keeps_case(term) { term.to_owned() } else { fold(term) }
}

/// A hash of folded text that is the same in every release, so that it can be stored.
pub fn hash(folded: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64(folded.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hyphens_spaces_and_case_are_alike() {
        for spelling in ["TGF-β", "TGF - β", "tgf Β", "TGF\u{2011}β"] {
            assert_eq!(fold(spelling), "tgf β");
        }
        assert_eq!(fold("cyclin A/Cdk2"), fold("Cyclin A / CDK2"));
    }

    #[test]
    fn short_capitals_keep_their_case() {
        assert_eq!(term_key("NO"), "NO");
        assert_eq!(term_key("NADPH"), "nadph");
        assert_eq!(term_key("No"), "no");
    }
}
