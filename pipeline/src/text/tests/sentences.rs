//! Where the splitter cuts.

use crate::text::split;

fn sentences(paragraph: &str) -> Vec<String> {
    let mut sentences = Vec::new();
    split(paragraph, |sentence| sentences.push(sentence.to_string()));
    sentences
}

#[test]
fn a_paragraph_is_cut_at_each_bar_and_nowhere_else() {
    for case in [
        "Li et al. (2002) saw it in Fig. 2 and Figs. S1 and S2.|It grew.",
        "It was seen by Li et al.|The cells grew.",
        "Mice got i.p. LPS, or saline i.v.|Controls got none.",
        "It was 3.5 +/- 0.2 vs. 4.1 mM.|p53 rose.|mRNA fell.|β-catenin stayed.|12 mice died.",
        "E. coli and Bacillus sp. strain 4 lack vitamin D.|Mice were kept at 4 °C.|Rats were not.",
        "It came from Dr. J. A. Smith (Sigma, St. Louis, Mo. USA) and the U.S. Army.",
        "Cells, e.g. HeLa, have accession no. AJ3053.|We waited 5 min.|DNA was cut.",
        "Why?|He said \"stop.\"|(a) The lobe shrank.",
        "the cell divides.|it grows",
        "We thank A. Kim and B. Okoye for mice.|They were a gift of C. Silva (Porto).",
        "Rats lacked vitamins C and D.|Mice did not.",
        "We ran Bio.Seq, read.Table() and www.example.Org on no.5 Whatman with Cav.1 Fab at 1.5 Hz.",
    ] {
        assert_eq!(sentences(&case.replace('|', " ")), case.split('|').collect::<Vec<_>>());
    }
}

#[test]
fn a_stop_needs_no_space_after_it() {
    for (text, expected) in [
        (
            "Roots swell.2 They split.3,4 DNA leaves it.5–7 Most die.8",
            "Roots swell.|They split.|DNA leaves it.|Most die.",
        ),
        (
            "Roots swell.Leaves fall (p<0.05).RESULTS: All died in Peru.The end came.",
            "Roots swell.|Leaves fall (p<0.05).|RESULTS: All died in Peru.|The end came.",
        ),
    ] {
        assert_eq!(sentences(text).join("|"), expected);
    }
}

#[test]
fn list_marks_and_addresses_are_no_sentences() {
    assert_eq!(
        sentences("ii. The roots swell. iv. Leaves fall."),
        ["The roots swell.", "Leaves fall."]
    );
    for label in ["(b)", "XII.", "DOI: http://dx.doi.org/10.1/a.002", "https://doi.org/10.1/a"] {
        assert_eq!(sentences(label), [""; 0]);
    }
}

#[test]
fn what_has_no_letter_is_no_sentence() {
    assert_eq!(sentences("2.1. Results"), ["Results"]);
    assert!(sentences("1, 2, 3.").is_empty() && sentences("").is_empty());
}

#[test]
fn text_with_no_boundary_is_cut_and_none_is_lost() {
    for (text, joint) in [("word ".repeat(3000), " "), ("€a".repeat(3001), "")] {
        let pieces = sentences(text.trim());
        assert!(pieces.iter().all(|piece| piece.len() <= 4000));
        assert_eq!(pieces.join(joint), text.trim());
    }
}
