//! Puts the remark that follows a comma in a term's label where running text has it, so that a list of
//! terms can be read.

use crate::english::is_preposition;

const ADJECTIVE_ENDINGS: [&str; 3] = ["ic", "ed", "dependent"];
const REGULATION: &str = "regulation of ";

/// The same words without the comma, if the label has one remark.
pub fn as_prose(label: &str) -> Option<String> {
    let (term, remark) = label.split_once(", ")?;
    // The comma of "CD4-positive, alpha-beta T cell" or of "pyruvate, water dikinase activity" is in a name.
    let is_one_name = term.rsplit(' ').next()?.contains('-') || remark.ends_with(" activity");
    if is_one_name || remark.contains(", ") || label.contains('(') {
        return None;
    }
    let words: Vec<&str> = remark.split(' ').collect();
    let is_adjective = ADJECTIVE_ENDINGS.iter().any(|ending| remark.ends_with(ending))
        && (words.len() == 1 || words[words.len() - 1].contains('-'))
        && !words.iter().any(|word| is_preposition(word));
    Some(if is_adjective {
        let (before, regulated) =
            term.split_at(term.rfind(REGULATION).map_or(0, |at| at + REGULATION.len()));
        format!("{before}{remark} {regulated}")
    } else if is_preposition(words[0]) {
        format!("{term} {remark}")
    } else {
        format!("{term} ({remark})")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_remark_is_an_adjective_a_phrase_or_an_aside() {
        for (label, prose) in [
            ("regulation of repair, RNA-templated", Some("regulation of RNA-templated repair")),
            ("splicing, via ligation", Some("splicing via ligation")),
            ("chromosome, telomeric region", Some("chromosome (telomeric region)")),
            ("CD8-positive, alpha-beta T cell activation", None),
            ("repair", None),
        ] {
            assert_eq!(as_prose(label).as_deref(), prose);
        }
    }
}
