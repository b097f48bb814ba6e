//! A scratch folder in which tests run the real binary, and short ways to write its inputs.

#![allow(dead_code, reason = "each test file uses its own part of this")]

pub mod raw;

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;
use serde_json::{Value, json};

pub struct Folder(tempfile::TempDir);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    /// Asserts the exit status, and that standard error has all of `said`.
    #[track_caller]
    pub fn ends(self, status: i32, said: &[&str]) -> Run {
        assert_eq!(self.status, status, "{}", self.err);
        said.iter()
            .for_each(|words| assert!(self.err.contains(words), "no {words:?} in: {}", self.err));
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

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

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Runs a command line that has no quoted arguments.
    pub fn pipe(&self, line: &str, input: impl Into<Vec<u8>>) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_framewright"));
        let output = command
            .current_dir(self.0.path())
            .args(line.split_whitespace())
            .write_stdin(input)
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    pub fn run(&self, line: &str) -> Run {
        self.pipe(line, "")
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Run {
        self.run(line).ends(0, &[])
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

/// An event written `Type role=entity role=entity:type`. `+` is a space in a name, `!Type` is
/// negated, `Type@verb` has that verb, and `role=[Type,role=entity]` is nested.
pub fn event(text: &str) -> Value {
    let mut words = text.split(' ').map(|word| word.replace('+', " "));
    let head = words.next().unwrap();
    let (name, verb) =
        head.split_once('@').map_or((&head[..], None), |(name, verb)| (name, Some(verb)));
    let arg = |word: String| {
        let (role, filler) = word.split_once('=').unwrap();
        match (filler.strip_prefix('['), filler.split_once(':')) {
            (Some(nested), _) => {
                json!({"role": role, "event_arg": event(&nested.trim_end_matches(']').replace(',', " "))})
            }
            (_, Some((entity, class))) => json!({"role": role, "entity": entity, "type": class}),
            _ => json!({"role": role, "entity": filler}),
        }
    };
    json!({"event": name.trim_start_matches('!'), "negated": name.starts_with('!'), "verb": verb, "args": words.map(arg).collect::<Vec<_>>()})
}

pub fn events(texts: &[&str]) -> String {
    texts.iter().map(|text| format!("{}\n", event(text))).collect()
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

/// The path of a file in `fixtures/`.
pub fn fixture(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name)
}

/// A folder with copies of these fixtures, under their own names.
pub fn with_fixtures(names: &[&str]) -> Folder {
    let folder = Folder::new();
    names.iter().for_each(|name| {
        folder.write(name.rsplit('/').next().unwrap(), fs::read(fixture(name)).unwrap())
    });
    folder
}
