//! Runs a command line as a parser, and names it so that editing its script makes it another one.
//!
//! Only programs and scripts count. A file that the command writes to, such as a log, would give
//! every run a new identity and so an empty cache.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, mem};

use xxhash_rust::xxh3::xxh3_64;

pub const SHELL: &str = if cfg!(unix) { "/bin/sh" } else { "sh" };
/// Any script and most small programs; reading this much takes a few milliseconds.
const SMALL_FILE_BYTES: u64 = 8 << 20;
const SCRIPT_EXTENSIONS: [&str; 15] = [
    "awk", "bash", "jar", "jl", "js", "lua", "mjs", "php", "pl", "py", "r", "rb", "sed", "sh",
    "zsh",
];
/// Programs whose first operand is a script, whatever its name. Versions are cut off.
const INTERPRETERS: [&str; 13] = [
    "awk", "bash", "dash", "gawk", "mawk", "node", "perl", "python", "Rscript", "ruby", "sed",
    "sh", "zsh",
];
/// Words that leave the next one in the place of the program.
const PREFIXES: [&str; 5] = ["env", "exec", "nice", "nohup", "time"];

pub fn command(line: &str) -> Command {
    let mut command = Command::new(SHELL);
    command.args(["-c", line]);
    command
}

pub fn on_path(program: &str) -> Option<PathBuf> {
    let name = format!("{program}{}", env::consts::EXE_SUFFIX);
    let folders = env::var_os("PATH")?;
    env::split_paths(&folders).map(|folder| folder.join(&name)).find(|path| path.is_file())
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Program,
    Script,
    Argument,
}

pub fn identity(line: &str) -> String {
    let mut identity = format!("command {line}");
    let (mut place, mut redirected) = (Place::Program, false);
    for word in words(line) {
        match word.as_str() {
            ">" | "<" => redirected = true,
            "&" if redirected => {}
            _ if mem::take(&mut redirected) => {}
            "|" | "&" | ";" | "(" | ")" | "\n" => place = Place::Program,
            word => {
                if let Some(content) = code(word, place) {
                    identity += &format!(" ({word} {:016x})", xxh3_64(&content));
                }
                place = place_after(word, place);
            }
        }
    }
    identity
}

fn place_after(word: &str, place: Place) -> Place {
    let name = word.rsplit('/').next().unwrap_or(word);
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    match place {
        Place::Program if word.contains('=') || PREFIXES.contains(&name) => place,
        Place::Script if word.starts_with('-') || word.contains('=') && !word.contains(' ') => {
            place
        }
        _ if INTERPRETERS.contains(&name) => Place::Script,
        _ => Place::Argument,
    }
}

/// The content of the file that a word names, if that is a program or a script.
fn code(word: &str, place: Place) -> Option<Vec<u8>> {
    let is_searched = place == Place::Program && !word.contains('/');
    let path = if is_searched { on_path(word)? } else { expanded(word)? };
    fs::metadata(&path).ok().filter(|file| file.is_file() && file.len() <= SMALL_FILE_BYTES)?;
    let content = fs::read(&path).ok()?;
    let extension = path.extension().unwrap_or_default();
    let is_script = content.starts_with(b"#!")
        || SCRIPT_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known));
    // An update of the system's `sh` or `awk` changes no parse.
    (is_script || place != Place::Argument && !is_searched).then_some(content)
}

/// The path with a leading `~` or variable filled in.
fn expanded(word: &str) -> Option<PathBuf> {
    let (first, rest) = word.split_once('/').unwrap_or((word, ""));
    let variable = if first == "~" { Some("HOME") } else { first.strip_prefix('$') };
    let Some(variable) = variable else { return Some(word.into()) };
    let value = env::var_os(variable.trim_matches(['{', '}']))?;
    Some(if rest.is_empty() { value.into() } else { Path::new(&value).join(rest) })
}

/// Splits a line into words and operators, near enough to the shell's way to find file names.
pub fn words(line: &str) -> Vec<String> {
    let (mut words, mut word, mut quote) = (Vec::new(), String::new(), None);
    let mut rest = line.chars();
    while let Some(c) = rest.next() {
        match (c, quote) {
            (_, Some(open)) if c == open => quote = None,
            ('\\', None | Some('"')) => word.extend(rest.next()),
            ('\'' | '"', None) => quote = Some(c),
            (' ' | '\t', None) => words.push(mem::take(&mut word)),
            ('|' | '&' | ';' | '(' | ')' | '<' | '>' | '\n', None) => {
                words.extend([mem::take(&mut word), c.into()]);
            }
            _ => word.push(c),
        }
    }
    words.push(word);
    words.retain(|word| !word.is_empty());
    words
}
