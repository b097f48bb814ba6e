//! Finds words in a quoted sentence, however they are inflected, cased or hyphenated.

use framewright_core::fold::{fold, keeps_case};

use crate::english::nouns;
use crate::english::verbs::{self, VerbForm};

/// The runs of letters and digits in a text, each with its start and end in characters.
pub(super) fn runs(text: &str) -> Vec<(String, [usize; 2])> {
    let mut runs: Vec<(String, [usize; 2])> = Vec::new();
    for (at, c) in text.chars().enumerate().filter(|(_, c)| c.is_alphanumeric()) {
        match runs.last_mut().filter(|(_, span)| span[1] == at) {
            Some((run, span)) => {
                run.push(c);
                span[1] += 1;
            }
            None => runs.push((c.into(), [at, at + 1])),
        }
    }
    runs
}

/// The span of the first place where a text has a noun or a verb phrase.
pub fn find(text: &str, phrase: &str) -> Option<[usize; 2]> {
    let is_exact = keeps_case(phrase);
    let spellings = |(word, _): (String, _)| {
        if is_exact {
            return vec![format!("{word}s"), word];
        }
        let word = fold(&word);
        let forms = [VerbForm::Singular, VerbForm::Past, VerbForm::Participle, VerbForm::Gerund];
        let inflected = forms.map(|form| verbs::inflect(&word, form));
        [nouns::plural(&word), word].into_iter().chain(inflected).collect()
    };
    let wanted: Vec<Vec<String>> = runs(phrase).into_iter().map(spellings).collect();
    let mut all = runs(text);
    if !is_exact {
        all.iter_mut().for_each(|(run, _)| *run = fold(run));
    }
    let found = all.windows(wanted.len().max(1)).find(|own| {
        !wanted.is_empty() && own.iter().zip(&wanted).all(|((run, _), forms)| forms.contains(run))
    })?;
    Some([found[0].1[0], found[found.len() - 1].1[1]])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_is_found_in_any_form_but_never_inside_a_word() {
        let text = "TGF-β bound no Nuclei.";
        assert_eq!(
            ["tgf β", "bind", "nucleus"].map(|own| find(text, own)),
            [[0, 5], [6, 11], [15, 21]].map(Some)
        );
        assert_eq!(["NO", "clei", ""].map(|own| find(text, own)), [None; 3]);
    }
}
