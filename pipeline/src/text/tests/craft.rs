//! Agreement with the sentences of the CRAFT treebank.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::{TextFormat, transcript};

fn members(archive: &Path, ending: &str) -> Vec<String> {
    let mut archive = tar::Archive::new(flate2::read::GzDecoder::new(File::open(archive).unwrap()));
    let entries = archive.entries().unwrap().map(Result::unwrap);
    let wanted = entries.filter(|entry| entry.path_bytes().ends_with(ending.as_bytes()));
    wanted
        .map(|mut entry| {
            let mut text = String::new();
            entry.read_to_string(&mut text).unwrap();
            text
        })
        .collect()
}

/// A full sentence has a finite verb, and ends in a full stop, question mark or exclamation mark.
fn is_full(text: &str, block: &str) -> bool {
    let mut tags = block.lines().filter_map(|line| line.split('\t').nth(4));
    text.ends_with(['.', '?', '!']) && tags.any(|tag| ["VBD", "VBP", "VBZ", "MD"].contains(&tag))
}

/// A citation is a square bracket before a digit, "et al", or a year from 1900 to 2009.
fn holds_citation(text: &str) -> bool {
    let is_year = |number: &str| number.parse().is_ok_and(|year: u32| (1900..2010).contains(&year));
    text.split('[').skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        || text.contains("et al")
        || text.split(|c: char| !c.is_ascii_digit()).any(is_year)
}

#[test]
#[ignore = "needs the corpora in $FRAMEWRIGHT_DATA"]
fn nine_in_ten_of_the_treebanks_sentences_come_out_exactly() {
    let data =
        PathBuf::from(std::env::var_os("FRAMEWRIGHT_DATA").expect("FRAMEWRIGHT_DATA is set"));
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let articles = members(&data.join("raw/craft-nxml.tar.gz"), ".nxml");
    let lines = articles.iter().flat_map(|article| transcript(TextFormat::Jats, article).unwrap());
    let read: HashSet<String> = lines.map(|line| squeezed(&line)).collect();
    let (mut found, mut all) = (0, 0);
    for document in members(&data.join("corpus/craft.tar.gz"), ".conllu") {
        for block in document.split("\n\n") {
            let text = block.lines().find_map(|line| line.strip_prefix("# text = "));
            if let Some(text) = text.filter(|text| is_full(text, block) && !holds_citation(text)) {
                all += 1;
                if read.contains(&squeezed(text)) {
                    found += 1;
                } else {
                    println!("missed: {text}");
                }
            }
        }
    }
    println!("{found} of {all} sentences: {:.1}%", f64::from(found) * 100.0 / f64::from(all));
    assert!(all > 10_000 && found * 10 >= all * 9);
}
