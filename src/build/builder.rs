//! The settings of a build.

use std::path::PathBuf;

use framewright_pipeline::Options;

use super::knowledge::Knowledge;
use super::log::Listener;
use super::report::Message;

/// Makes a model, as `framewright build` does. Each method stands for the option of that name.
///
/// ```
/// use framewright::{Builder, Event, Scorer};
///
/// # let folder = tempfile::tempdir()?;
/// # let out = folder.path().join("demo.model");
/// let (model, report) = Builder::new()
///     .kb(["fixtures/demo/kb.jsonl"])
///     .corpus(["fixtures/demo/corpus.conllu.gz"])
///     .no_wordnet()
///     .build(out)?;
/// assert!(report.is_complete());
/// let generator = model.into_generator(Scorer::default())?;
/// let event = Event::new("Phosphorylation").with("Cause", "ATM").with("Theme", "p53");
/// assert_eq!(generator.generate(&event, 1)?[0].text, "ATM phosphorylates p53.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct Builder {
    pub(super) knowledge: Knowledge,
    /// An empty list is not the same as none: it must not give a model of priors.
    pub(super) corpus: Option<Vec<PathBuf>>,
    pub(super) corpus_lists: Vec<PathBuf>,
    pub(super) counts: Vec<PathBuf>,
    pub(super) state: Option<PathBuf>,
    pub(super) without: Option<PathBuf>,
    pub(super) options: Options,
    pub(super) no_examples: bool,
    pub(super) allow_shrink: bool,
    pub(super) listener: Option<Box<Listener>>,
}

fn paths(given: impl IntoIterator<Item: Into<PathBuf>>) -> impl Iterator<Item = PathBuf> {
    given.into_iter().map(Into::into)
}

impl Builder {
    /// A builder with no inputs and the default settings.
    pub fn new() -> Builder {
        Builder::default()
    }

    /// Adds files or folders of the knowledge base.
    pub fn kb(mut self, more: impl IntoIterator<Item: Into<PathBuf>>) -> Builder {
        self.knowledge.kb.extend(paths(more));
        self
    }

    /// Adds classes whose subclasses are events, each by its IRI, CURIE or label.
    pub fn event_roots(mut self, more: impl IntoIterator<Item: Into<String>>) -> Builder {
        self.knowledge.event_roots.extend(more.into_iter().map(Into::into));
        self
    }

    /// Reads the knowledge base's RDF as plain facts, one for each triple, and not as an ontology.
    pub fn facts(mut self) -> Builder {
        self.knowledge.facts = true;
        self
    }

    /// Adds tables of words, MeSH descriptors or lists of synonyms. Earlier rows are preferred.
    pub fn lexicon(mut self, more: impl IntoIterator<Item: Into<PathBuf>>) -> Builder {
        self.knowledge.lexicon.extend(paths(more));
        self
    }

    /// Adds tables of role profiles.
    pub fn roles(mut self, more: impl IntoIterator<Item: Into<PathBuf>>) -> Builder {
        self.knowledge.roles.extend(paths(more));
        self
    }

    /// Adds tables that pin the sentences of single events.
    pub fn overrides(mut self, more: impl IntoIterator<Item: Into<PathBuf>>) -> Builder {
        self.knowledge.overrides.extend(paths(more));
        self
    }

    /// Uses the WordNet in this folder, in place of the installed one.
    pub fn wordnet(mut self, folder: impl Into<PathBuf>) -> Builder {
        self.knowledge.wordnet = Some(folder.into());
        self
    }

    /// Leaves the installed WordNet alone.
    pub fn no_wordnet(mut self) -> Builder {
        self.knowledge.no_wordnet = true;
        self
    }

    /// Adds the sentences of the knowledge base's own definitions to the corpus.
    pub fn definitions(mut self) -> Builder {
        self.knowledge.definitions = true;
        self
    }

    /// Adds files or folders of the corpus.
    pub fn corpus(mut self, more: impl IntoIterator<Item: Into<PathBuf>>) -> Builder {
        self.corpus.get_or_insert_default().extend(paths(more));
        self
    }

    /// Adds files that list more paths of the corpus, one a line.
    pub fn corpus_lists(mut self, more: impl IntoIterator<Item: Into<PathBuf>>) -> Builder {
        self.corpus_lists.extend(paths(more));
        self
    }

    /// Adds files that [`Builder::mine`] wrote for the same terms.
    pub fn counts(mut self, more: impl IntoIterator<Item: Into<PathBuf>>) -> Builder {
        self.counts.extend(paths(more));
        self
    }

    /// Keeps counts and parses in this folder, so that only what is new or changed is mined.
    pub fn state(mut self, folder: impl Into<PathBuf>) -> Builder {
        self.state = Some(folder.into());
        self
    }

    /// Keeps out the documents in this file, which `framewright resolve` wrote.
    pub fn without(mut self, file: impl Into<PathBuf>) -> Builder {
        self.without = Some(file.into());
        self
    }

    /// Sets how the corpus is read and mined: the threads, the parser, the cases and so on.
    /// `strict`, `keep_going` and `stop` hold for the knowledge base too. A build that is stopped
    /// leaves its output as it was.
    pub fn options(mut self, options: Options) -> Builder {
        self.options = options;
        self
    }

    /// Keeps no sentence of the corpus in the output.
    pub fn no_examples(mut self) -> Builder {
        self.no_examples = true;
        self
    }

    /// Replaces a model even if the corpus has shrunk by more than half.
    pub fn allow_shrink(mut self) -> Builder {
        self.allow_shrink = true;
        self
    }

    /// Calls `listener` with each message as it arises. The report has them too, at the end.
    pub fn on_message(mut self, listener: impl Fn(&Message) + Send + Sync + 'static) -> Builder {
        self.listener = Some(Box::new(listener));
        self
    }

    /// Every file and folder that is read.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = &PathBuf> + Clone {
        self.corpus.iter().flatten().chain(&self.counts).chain(self.knowledge.paths())
    }
}
