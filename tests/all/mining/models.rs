//! Short ways to build a model in a test, and to ask it for sentences.

use serde_json::Value;

use crate::common::{Folder, Run, events};

impl Run {
    pub fn json_lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl Folder {
    /// A folder with `kb.jsonl`, `corpus.conllu` and `model`, built with `options` more. An empty
    /// corpus gives a model of priors.
    pub fn with_model(kb: &[&str], corpus: &[(usize, &str)], options: &str) -> Folder {
        let folder = Folder::new();
        folder.build(kb, corpus, options);
        folder
    }

    pub fn build(&self, kb: &[&str], corpus: &[(usize, &str)], options: &str) {
        self.write("kb.jsonl", events(kb));
        self.write("corpus.conllu", conllu(corpus));
        let corpus = if corpus.is_empty() { "" } else { "--corpus corpus.conllu" };
        self.ok(&format!("build --kb kb.jsonl {corpus} --out model {options}"));
    }

    /// The output line of `generate --format jsonl` for one [`event`].
    pub fn candidates(&self, text: &str, options: &str) -> Vec<Value> {
        let run = self
            .pipe(&format!("generate --model model - --format jsonl {options}"), events(&[text]));
        run.ends(0, &[]).json()["candidates"].as_array().unwrap().clone()
    }

    /// Asserts the sentence of each case, written `event => sentence`.
    #[track_caller]
    pub fn words(&self, cases: &[&str]) {
        let (given, expected): (Vec<&str>, Vec<&str>) =
            cases.iter().map(|case| case.split_once(" => ").unwrap()).unzip();
        let run = self.pipe("generate --model model -", events(&given)).ends(0, &[]);
        assert_eq!(run.out.lines().collect::<Vec<_>>(), expected);
    }
}

/// Sentences, each repeated, whose words are written `form/tag/head/label` or
/// `form/lemma/tag/head/label`.
pub fn conllu(sentences: &[(usize, &str)]) -> String {
    let row = |(word, id): (&str, usize)| match word.split('/').collect::<Vec<_>>()[..] {
        [form, tag, head, label] => {
            format!("{id}\t{form}\t{form}\t{tag}\t{tag}\t_\t{head}\t{label}\t_\t_\n")
        }
        [form, lemma, tag, head, label] => {
            format!("{id}\t{form}\t{lemma}\t{tag}\t{tag}\t_\t{head}\t{label}\t_\t_\n")
        }
        _ => panic!("malformed: {word}"),
    };
    let document = |(&(times, words), id): (&(usize, &str), usize)| {
        let rows: String = words.split_whitespace().zip(1..).map(row).collect();
        format!("# newdoc id = d{id}\n{}", format!("{rows}\n").repeat(times))
    };
    sentences.iter().zip(1..).map(document).collect()
}
