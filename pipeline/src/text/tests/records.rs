//! Files of many records: PubMed and GENIA.

use super::{GENIA, PUBMED, TextFormat, transcript};

#[test]
fn pubmed_gives_titles_abstracts_versions_retractions_and_deletions() {
    let expected = [
        "# PMID-7",
        "Transport of ions.",
        "Cells transport Ca2+ ions",
        "Pumps export sodium.",
        "# PMID-8.2 retracted",
        "[3H]Leucine enters the cell.",
        "Cells divide.",
        "# not all in English",
        "# PMID-9 retracted",
        "# PMID-10",
        "Vesicles",
        "Vesicles release hormones.",
        "- PMID-5",
        "- PMID-6.3",
    ];
    assert_eq!(transcript(TextFormat::Pubmed, PUBMED).unwrap(), expected);
    let older = PUBMED
        .replace("PubmedArticleSet", "MedlineCitationSet")
        .replace("<PubmedArticle>", "")
        .replace("</PubmedArticle>", "");
    assert_eq!(transcript(TextFormat::Pubmed, older).unwrap(), expected);
}

#[test]
fn genia_keeps_its_own_ids_and_sentences() {
    let expected = [
        "# MEDLINE:90000001",
        "IL-2 activates T cells.",
        "Kinases bind NF-kappa B sites. Twice.",
        "# ",
        "Cells release calcium.",
    ];
    assert_eq!(transcript(TextFormat::Genia, GENIA).unwrap(), expected);
}
