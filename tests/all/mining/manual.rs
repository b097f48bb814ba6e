//! The pages that a newcomer follows work as they are written.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::common::Folder;

/// Commands with one of these words install something, or need the network.
const NOT_RUN: [&str; 3] = ["cargo ", "pip ", "craft"];

fn words(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}

/// Runs each `sh` block of a page, and compares what it prints with a `text` block right after it.
/// Returns the number of outputs that were compared.
fn follow(page: &str) -> usize {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = Folder::new();
    std::os::unix::fs::symlink(root.join("fixtures"), folder.path("fixtures")).unwrap();
    let binaries = Path::new(env!("CARGO_BIN_EXE_framewright")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), env::var("PATH").unwrap());

    let text = fs::read_to_string(root.join(page)).unwrap();
    let pieces: Vec<&str> = text.split("```").collect();
    let mut compared = 0;
    for (index, piece) in pieces.iter().enumerate() {
        let Some(script) = piece.strip_prefix("sh\n") else { continue };
        if NOT_RUN.iter().any(|word| script.contains(word)) {
            continue;
        }
        let mut shell = Command::new("sh");
        shell.args(["-e", "-c", script]).env("PATH", &path).current_dir(folder.path(""));
        let output = shell.output().unwrap();
        assert!(output.status.success(), "{script}{}", String::from_utf8_lossy(&output.stderr));

        let next = pieces.get(index + 2).filter(|_| pieces[index + 1].trim().is_empty());
        if let Some(shown) = next.and_then(|block| block.strip_prefix("text\n")) {
            assert_eq!(words(&String::from_utf8(output.stdout).unwrap()), words(shown), "{script}");
            compared += 1;
        }
    }
    compared
}

#[test]
fn the_readme_shows_what_its_commands_print() {
    assert!(follow("README.md") >= 2);
}

#[test]
fn the_guide_shows_what_its_commands_print() {
    assert!(follow("docs/guide.md") >= 8);
}

#[test]
fn the_page_on_corrections_shows_what_its_commands_print() {
    assert!(follow("docs/correcting.md") >= 1);
}
