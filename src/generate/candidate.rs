//! What the generator returns. The fields are those of `generate --format jsonl`.

use std::fmt;

use serde::{Serialize, Serializer};

/// One way to word an event.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// The sentence.
    pub text: String,
    /// The base form of its main verb.
    pub verb: String,
    /// The head and its slots in order, such as `nsubj,VB,dobj`.
    pub frame: String,
    /// A natural logarithm, comparable among the candidates of one event and one scorer.
    pub score: f64,
    /// What the event had and the sentence lacks.
    pub unsaid: Vec<String>,
    /// The reasons to read it before it is published. There are none where nothing was guessed and
    /// nothing that matters was left out.
    pub review: Vec<String>,
    /// The sources of the event, such as `PMID:7`.
    pub references: Vec<String>,
    /// Where each participant went, in the order of the event's arguments.
    pub links: Vec<Link>,
    /// The reasons for the score, from [`Generator::explain`](super::Generator::explain) only.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explain: Option<Explanation>,
    /// Whether it is the curator's own sentence, which has no verb or frame and the score 0.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub pinned: bool,
}

/// A participant's place in a sentence.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Link {
    /// The role, as the event gave it.
    pub role: String,
    /// The entity as the event gave it, or the type of a nested event.
    pub entity: String,
    /// The slot, such as `nsubj`, `prep_in`, `modifier` or `clause`.
    pub slot: &'static str,
    /// The start and end of its words, without the article, in Unicode characters.
    pub span: [usize; 2],
    /// The participants of a nested event.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<Link>,
}

/// Why a candidate has its score.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// Their logarithms add up to the score.
    pub factors: Vec<Factor>,
    /// The corpus sentence that is nearest to the event, if the model holds one.
    pub example: Option<Attestation>,
    /// The cases that the scorer `cases` used: that of the main verb first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cases: Vec<CaseSource>,
}

/// A case, as the corpus had it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CaseSource {
    /// The verb with its prepositions, such as `remind_of`.
    pub lex: String,
    /// The verb alone.
    pub verb: String,
    /// Its attributes with their values, in the order of the template. A nested case is `NC`.
    #[serde(serialize_with = "as_map")]
    pub attributes: Vec<(String, String)>,
    /// Its words with a gap for each value, such as `_ reminded _ of _`.
    pub template: String,
    /// What the query passed to it: half the sum of its values' similarities.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub activation: Option<f64>,
    /// The id of its document, if that has one.
    pub document: Option<String>,
    /// Its sentence, unless the model was built with `--no-examples`.
    pub text: Option<String>,
}

/// Pairs as a JSON object, in their own order.
pub fn as_map<S: Serializer>(
    pairs: &[(impl Serialize, impl Serialize)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}

impl fmt::Display for CaseSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "LEX: {}", self.lex)?;
        self.attributes
            .iter()
            .try_for_each(|(attribute, value)| write!(f, ", {attribute}: {value}"))
    }
}

/// One factor of a score.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Factor {
    /// What it measures, for people to read.
    pub name: String,
    /// Its natural logarithm.
    pub log: f64,
    /// Where it came from.
    pub source: Source,
}

impl Factor {
    pub(crate) fn new(name: String, log: f64, source: Source) -> Factor {
        Factor { name, log, source }
    }
}

/// Where a factor came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Source {
    /// A role profile, a table of English, or the knowledge base.
    Prior,
    /// Counts from the corpus.
    Corpus,
}

/// A corpus sentence that attests a wording.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Attestation {
    /// The id of its document, if that has one.
    pub document: Option<String>,
    /// The sentence.
    pub text: String,
    /// The word whose frame it is: the candidate's own where the model has such a sentence.
    pub head: String,
    /// The frame in that sentence, which may have other slots than the candidate's.
    pub frame: String,
    /// What it shares with the event.
    pub about: About,
    /// The start and end of each word that it shares, in Unicode characters.
    pub marks: Vec<[usize; 2]>,
}

/// What a quoted sentence shares with the event that it is quoted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum About {
    /// Its word, and two of its participants.
    Participants,
    /// Its word, and one of its participants or the class of one.
    Participant,
    /// Its word alone.
    Verb,
    /// Its frame alone. Only the scorers of the first paper quote such a sentence.
    Frame,
}
