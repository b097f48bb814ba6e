//! The steps of `scripts/train-parser.sh` that need the parser's own code.

use std::io::{self, BufRead, Write};
use std::path::Path;

use anyhow::{Result, bail};
use framewright_parser::train;

const USAGE: &str = "usage: train tokenise <SENTENCES
       train train CLUSTERS.tsv CRAFT.conllu TEACHER.conllu SPACY.conllu WEIGHTS.bin";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [command] if command == "tokenise" => {
            let mut out = io::BufWriter::new(io::stdout().lock());
            for line in io::stdin().lock().lines() {
                let words = train::tokenised(&line?);
                if !words.is_empty() {
                    writeln!(out, "{words}")?;
                }
            }
            Ok(out.flush()?)
        }
        [command, clusters, craft, teacher, spacy, out] if command == "train" => {
            let [clusters, craft, teacher, spacy] =
                [clusters, craft, teacher, spacy].map(Path::new);
            let weights = train::train(&train::Files { clusters, craft, teacher, spacy })?;
            Ok(std::fs::write(out, weights)?)
        }
        _ => bail!(USAGE),
    }
}
