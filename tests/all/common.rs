//! A scratch folder in which tests run the real binary, and short ways to write its inputs.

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
}

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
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
