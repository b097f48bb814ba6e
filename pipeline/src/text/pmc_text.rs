//! Picks the title, abstract and body out of the text files that PMC makes from its XML.
//!
//! They have a paragraph to a line. The present layout opens with `JOURNAL INFORMATION` and ends
//! its front matter with a rule; the older one has `==== Front`, `==== Body` and `==== Refs`.

use framewright_core::decode;
use memchr::memmem;

use super::Header;
use super::characters::is_space;
use super::jats::title_says_retracted;
use super::lines::{lines, trim};
use super::words::REFERENCE_HEADINGS;

const HEADINGS: [&str; 2] = ["JOURNAL INFORMATION", "ARTICLE INFORMATION"];
const OLD_OPENING: &str = "==== Front";
const LABELS: [&str; 3] = ["Figure", "Fig.", "Table"];
/// What tells the prose in the older front matter from its abstract.
const LEGAL_WORDS: [&str; 8] = [
    "©",
    "opyright",
    "icense",
    "icence",
    "Creative Commons",
    "@",
    "competing interest",
    "orrespond",
];
/// In the older front matter, shorter lines are subjects, names of journals and the like.
const TITLE_WORDS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Front,
    OldFront,
    Body,
    References,
}

pub struct PmcText {
    part: Part,
    /// Empty once it has been passed.
    title: String,
    /// Whether the last line was one of the `HEADINGS`, whose rule ends nothing.
    follows_heading: bool,
    took_last: bool,
}

pub fn is_pmc_text(start: &str) -> bool {
    opening(start).is_some()
}

/// The window up to where another article may open, so that its front matter gets a window of its own.
pub fn until_next_article(window: &[u8]) -> &[u8] {
    let is_blank = |bytes| trim(&decode::text(bytes)).is_empty();
    let line_start = |at: usize| {
        let start = memchr::memrchr2(b'\n', b'\r', &window[..at]).map_or(0, |end| end + 1);
        (is_blank(&window[start..at]) && !is_blank(&window[..start])).then_some(start)
    };
    let first = |opening| memmem::find_iter(window, opening).find_map(line_start);
    let end = [HEADINGS[0], OLD_OPENING].into_iter().filter_map(first).min();
    end.map_or(window, |end| &window[..end])
}

fn opening(start: &str) -> Option<Part> {
    let mut lines = lines(start).map(trim).filter(|line| !line.is_empty());
    match lines.next()? {
        OLD_OPENING => Some(Part::OldFront),
        first => (HEADINGS.contains(&first) && is_rule(lines.next()?)).then_some(Part::Front),
    }
}

fn is_rule(line: &str) -> bool {
    line.len() >= 10 && line.bytes().all(|byte| byte == b'=')
}

impl PmcText {
    /// Fills in the header, if the file that starts so is one of PMC's.
    pub fn of(start: &str, header: &mut Header) -> Option<PmcText> {
        let part = opening(start)?;
        let all = || lines(start).map(trim);
        let title = if part == Part::Front {
            let headed = || all().skip_while(|line| *line != HEADINGS[1]);
            // The rule is on the next line, unless the file is double-spaced.
            let spacing = 1 + headed().skip(1).take_while(|line| line.is_empty()).count();
            let block = || headed().step_by(spacing).skip(2);
            let field = |name| {
                block()
                    .take_while(|line| !is_rule(line))
                    .find_map(|line| line.strip_prefix(name))
                    .map(trim)
            };
            header.id = match (field("PMCID:"), field("Article version:").map(str::parse::<u32>)) {
                (Some(id), Some(Ok(version))) if !id.contains('.') => format!("{id}.{version}"),
                (Some(id), _) => id.into(),
                (None, _) => field("DOI:").map(|doi| format!("doi:{doi}")).unwrap_or_default(),
            }
            .replace(is_space, "");
            block().skip_while(|line| !line.is_empty()).find(|line| !line.is_empty())
        } else {
            let front = || all().take_while(|line| *line != "==== Body");
            let is_id =
                |line: &&str| line.strip_prefix("PMC").is_some_and(|n| n.parse::<u32>().is_ok());
            header.id = front().find(is_id).unwrap_or_default().into();
            // Nothing marks the title, but it is the first phrase after the ids.
            let ids =
                front().take(30).position(|line| line.starts_with("10.") && line.contains('/'));
            front().skip(ids.map_or(0, |at| at + 1)).find(|line| {
                line.split(' ').count() >= TITLE_WORDS
                    && (ids.is_some() || !line.contains("Journal") && !line.contains("10."))
            })
        };
        let title = title.unwrap_or_default().to_string();
        header.is_retracted = title_says_retracted(&title);
        Some(PmcText { part, title, follows_heading: false, took_last: false })
    }

    /// What is wanted of the next line. One that `goes_on` is more of the last.
    pub fn take<'l>(&mut self, line: &'l str, goes_on: bool) -> Option<&'l str> {
        if goes_on {
            return self.took_last.then_some(line);
        }
        self.took_last = self.takes_line(line);
        self.took_last.then(|| without_label(without_label(line.trim_start())))
    }

    fn takes_line(&mut self, whole: &str) -> bool {
        let line = trim(whole);
        if line.is_empty() {
            return false;
        }
        let follows_heading =
            std::mem::replace(&mut self.follows_heading, HEADINGS.contains(&line));
        let is_references =
            |heading: &&str| heading.eq_ignore_ascii_case(line.trim_end_matches(':'));
        self.part = match self.part {
            Part::Front | Part::OldFront if line == self.title => {
                self.title.clear();
                return true;
            }
            _ if line == "==== Body" => Part::Body,
            _ if line == "==== Refs" => Part::References,
            Part::Front if is_rule(line) && !follows_heading => Part::Body,
            Part::OldFront => return self.title.is_empty() && is_abstract(line),
            Part::Body if REFERENCE_HEADINGS.iter().any(is_references) => Part::References,
            // The cells of a table end in tabs.
            Part::Body => return !whole.trim_start().contains('\t'),
            part => part,
        };
        false
    }
}

/// Whether a line of the older front matter is a paragraph, and not names, addresses or terms of use.
fn is_abstract(line: &str) -> bool {
    let words = line.split(' ').count();
    let lower = line.split(' ').filter(|word| word.starts_with(char::is_lowercase)).count();
    line.ends_with(['.', '?'])
        && words >= TITLE_WORDS
        && lower * 2 > words
        && !LEGAL_WORDS.iter().any(|word| line.contains(word))
}

/// A caption without its "Figure 2", or the "id_Table 2" that may stand before that.
fn without_label(line: &str) -> &str {
    let mut words = line.splitn(3, ' ');
    let (Some(name), Some(number), Some(rest)) = (words.next(), words.next(), words.next()) else {
        return line;
    };
    let is_label = LABELS.iter().any(|label| name.ends_with(label))
        && number.contains(|c: char| c.is_ascii_digit())
        && rest.starts_with(char::is_uppercase);
    if is_label { rest } else { line }
}
