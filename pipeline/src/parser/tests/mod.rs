//! Drives the pool with fake parsers in POSIX shell.

mod cache;
mod failures;
mod properties;
mod protocol;
mod spacy;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use super::backend::Parsed;
use super::cache::Key;
use super::{Backend, Parser, ParserError, Pool, Program, Skipped};

/// Longer than any test, for parsers that must be dealt with before it.
const NEVER: Duration = Duration::from_secs(3600);

/// `tree WORD...` writes a flat tree. `each` runs its argument for every `$line`, and logs the line.
const PRELUDE: &str = r#"set -f
cd "$(dirname "$0")"
echo $$ >>starts
tree() {
    n=0
    for word; do
        printf '%d\t%s\t_\tX\tX\t_\t%d\tdep\t_\t_\n' $((n + 1)) "$word" $((n > 0))
        n=$((n + 1))
    done
    echo
}
each() { while IFS= read -r line; do printf '%s\n' "$line" >>seen; eval "$1"; done; }
"#;
const PLAIN: &str = "each 'tree $line'";

impl Pool {
    fn of(parser: &Parser, cache: &Path, timeout: Duration) -> Result<Pool, ParserError> {
        Pool::new(parser.to_string(), Program::of(parser)?.unwrap(), Some(cache), timeout)
    }

    fn cached(&self, sentence: &str) -> Option<String> {
        self.look_up(Key::of(sentence))
    }
}

struct Fake(TempDir);

impl Fake {
    fn new(script: &str) -> Fake {
        let fake = Fake(tempfile::tempdir().unwrap());
        fs::write(fake.path("parser"), format!("{PRELUDE}{script}\n")).unwrap();
        fake
    }

    /// Parses plainly, but first runs `action` on a line that has "bad" in it.
    fn on_bad(action: &str) -> Fake {
        Fake::new(&format!("each 'case $line in *bad*) {action};; esac; tree $line'"))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn parser(&self) -> Parser {
        Parser::Command(format!("sh '{}'", self.path("parser").display()))
    }

    fn pool(&self) -> Pool {
        self.pool_with(NEVER)
    }

    fn pool_with(&self, timeout: Duration) -> Pool {
        Pool::of(&self.parser(), &self.path("cache"), timeout).unwrap()
    }

    fn parse(&self, sentences: &[&str]) -> Result<Vec<Parsed>, ParserError> {
        self.pool().worker().parse(sentences)
    }

    fn lines(&self, name: &str) -> Vec<String> {
        fs::read_to_string(self.path(name)).unwrap_or_default().lines().map(String::from).collect()
    }
}

/// What the shell's `tree` writes.
fn tree(sentence: &str) -> String {
    let row =
        |(n, word)| format!("{}\t{word}\t_\tX\tX\t_\t{}\tdep\t_\t_\n", n + 1, u8::from(n > 0));
    sentence.split(' ').enumerate().map(row).collect::<String>() + "\n"
}

fn trees(sentences: &[&str]) -> Vec<Parsed> {
    sentences.iter().map(|sentence| Ok(tree(sentence))).collect()
}

fn trees_but_bad(sentences: &[&str], cause: Skipped) -> Vec<Parsed> {
    sentences
        .iter()
        .map(|line| if line.contains("bad") { Err(cause) } else { Ok(tree(line)) })
        .collect()
}

fn numbered(count: usize) -> Vec<String> {
    (0..count).map(|number| format!("Ion {number} moves .")).collect()
}

fn borrowed(sentences: &[String]) -> Vec<&str> {
    sentences.iter().map(String::as_str).collect()
}
