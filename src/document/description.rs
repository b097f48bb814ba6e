//! What a describer returns. The fields are those of `describe --format jsonl`.

use serde::Serialize;

use crate::generate::Link;
use crate::input::one_line;

/// The text of one group of events.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Description {
    /// The group's name, if it has one.
    pub id: Option<String>,
    /// The title that its source gives it, such as a pathway's name or a gene's symbol.
    pub title: Option<String>,
    /// Its sentences, with a blank line between paragraphs.
    pub text: String,
    /// What the events had and the text lacks, each after the id of its event if that has one.
    pub unsaid: Vec<String>,
    /// In the order of the text.
    pub sentences: Vec<Sentence>,
}

/// One sentence of a [`Description`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sentence {
    /// The sentence.
    pub text: String,
    /// The ids of the events that it tells. An event may take several sentences.
    pub events: Vec<String>,
    /// The places of those events in their graph, whether or not they have ids.
    #[serde(skip)]
    pub places: Vec<usize>,
    /// The participants that it mentions. Spans count from its own start.
    pub links: Vec<Link>,
    /// The sources of its events, such as `PMID:7`.
    pub references: Vec<String>,
    /// The reasons to read it before it is published.
    pub review: Vec<String>,
    /// The number of its paragraph, from 0.
    pub paragraph: usize,
    /// Whether it is the curator's own sentence.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub pinned: bool,
    /// The byte of the text at which a citation goes.
    #[serde(skip)]
    pub(super) end: usize,
    /// The bytes of the text that cite its references, if it does so.
    #[serde(skip)]
    pub(super) citation: Option<std::ops::Range<usize>>,
}

impl Sentence {
    /// Puts its references in its text, in brackets.
    pub(super) fn cite(&mut self) {
        if !self.references.is_empty() {
            let cited = one_line(&self.references.join(", "));
            self.text.insert_str(self.end, &format!(" ({cited})"));
            self.citation = Some(self.end + 2..self.end + 2 + cited.len());
        }
    }
}

impl Description {
    /// Its title, or else its id.
    pub fn heading(&self) -> Option<&str> {
        self.title.as_deref().or(self.id.as_deref())
    }
}

/// The sentences as paragraphs, each written by `text_of`.
pub fn joined<'s, T: AsRef<str>>(
    sentences: &'s [Sentence],
    text_of: impl Fn(&'s Sentence) -> T,
) -> String {
    let mut text = String::new();
    for (index, sentence) in sentences.iter().enumerate() {
        if index > 0 {
            text.push_str(if sentence.paragraph == sentences[index - 1].paragraph {
                " "
            } else {
                "\n\n"
            });
        }
        text.push_str(text_of(sentence).as_ref());
    }
    text
}
