//! `demo`: writes out the built-in example, and runs the real commands on it, showing each.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use clap::Args;

use crate::cli::outcome::Outcome;

const FILES: [(&str, &[u8]); 4] = [
    ("kb.jsonl", include_bytes!("../../../fixtures/demo/kb.jsonl")),
    ("lexicon.tsv", include_bytes!("../../../fixtures/demo/lexicon.tsv")),
    ("corpus.txt", include_bytes!("../../../fixtures/demo/corpus.txt")),
    ("corpus.conllu.gz", include_bytes!("../../../fixtures/demo/corpus.conllu.gz")),
];

/// An argument with a dot is a file in the demo's folder.
const COMMANDS: [&str; 3] = [
    "mine --kb kb.jsonl --lexicon lexicon.tsv --corpus corpus.txt --out demo.counts",
    "build --kb kb.jsonl --lexicon lexicon.tsv --counts demo.counts --out demo.model",
    "generate --model demo.model",
];

#[derive(Args)]
pub struct Demo {
    /// The folder for the example's files, which stay there [default: a new temporary folder]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
}

impl Demo {
    /// `execute` runs a command line.
    pub fn run(self, execute: fn(Vec<PathBuf>) -> Result<Outcome>) -> Result<Outcome> {
        let folder = match self.dir {
            Some(folder) => folder,
            None => tempfile::Builder::new()
                .prefix("framewright-demo-")
                .tempdir()
                .map_err(|e| anyhow!("{e}; name a folder with --dir"))?
                .keep(),
        };
        for (name, content) in FILES {
            let path = folder.join(name);
            if fs::read(&path).is_ok_and(|old| old != content) {
                bail!(
                    "{}: the demo would replace this file; name another folder with --dir",
                    path.display()
                );
            }
            fs::create_dir_all(&folder)
                .and_then(|()| fs::write(&path, content))
                .map_err(|e| anyhow!("{}: cannot write here: {e}", path.display()))?;
        }
        for command in COMMANDS {
            let arg = |word: &str| if word.contains('.') { folder.join(word) } else { word.into() };
            let args: Vec<PathBuf> =
                std::iter::once("framewright").chain(command.split(' ')).map(arg).collect();
            writeln!(
                io::stdout(),
                "$ {}",
                args.iter().map(|arg| quoted(arg)).collect::<Vec<_>>().join(" ")
            )?;
            execute(args)?;
        }
        Ok(Outcome::Done)
    }
}

/// An argument as a POSIX shell takes it.
fn quoted(arg: &Path) -> String {
    let text = arg.to_string_lossy();
    let is_safe = text.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c));
    if is_safe { text.into_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
