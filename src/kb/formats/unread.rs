//! The formats of this field that are not read. A file in one is refused by name, with what to do.

use std::sync::LazyLock;

use crate::input::{Fault, Text, table};
use crate::kb::format::{Format, Items, Request, Start};

static KNOWN: LazyLock<Vec<[&str; 4]>> =
    LazyLock::new(|| table::built_in(include_str!("data/unread.tsv")).collect());

pub struct Unread;

impl Format for Unread {
    fn description(&self) -> &'static str {
        ""
    }

    /// In a folder, such a file is passed over as any other that holds no events.
    fn recognises(&self, start: &Start) -> bool {
        start.is_named && refusal(&start.text).is_some()
    }

    fn read(&self, text: Text, request: &Request) -> Result<Box<dyn Items>, Fault> {
        let cause = refusal(&Start::of(&text, true, request.typing).text);
        Err(Fault::new(1, cause.expect("the file has been recognised")))
    }
}

fn refusal(text: &str) -> Option<String> {
    let text = text.trim_start();
    let is_json = text.starts_with(['{', '[']);
    if is_json && text.to_ascii_lowercase().contains("\"args\"") {
        return None;
    }
    let root = root(text);
    let [name, _, _, remedy] = KNOWN.iter().find(|[_, place, signs, _]| {
        signs.split('|').any(|sign| match *place {
            "root" => root == Some(sign),
            "keys" => is_json && sign.split(' ').all(|key| text.contains(&format!("\"{key}\""))),
            "line" => !is_json && text.lines().any(|line| line.trim_start().starts_with(sign)),
            _ => !is_json && text.lines().next().is_some_and(|first| first.contains(sign)),
        })
    })?;
    Some(format!("this is {name}, which is not read; {remedy}"))
}

/// The name of the first element of XML, without its prefix.
fn root(text: &str) -> Option<&str> {
    let mut rest = text.strip_prefix('<')?;
    while rest.starts_with(['?', '!']) {
        let after = if rest.starts_with("!--") { rest.split_once("-->")?.1 } else { rest };
        rest = after.split_once('<')?.1;
    }
    rest.split(|c: char| c.is_whitespace() || "/>".contains(c)).next()?.rsplit(':').next()
}
