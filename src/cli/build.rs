//! `build` and `mine`.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, bail};
use clap::Args;
use framewright_core::store::{Kind, Writer};
use framewright_pipeline::{Counts, Options, Terms};

use super::{Outcome, counted, note, warn};
use crate::kb::{Kb, overrides};
use crate::lexicon::Lexicon;
use crate::lexicon::wordnet::{self, WordNet};
use crate::model::build::Inputs;
use crate::ontology::Marks;
use crate::roles;

/// More threads than any machine has cores is a slip of the keyboard.
const MAX_THREADS: u64 = 1024;
/// How many bad events are named.
const NAMED_EVENTS: usize = 20;

#[derive(Args)]
struct Common {
    /// Ontologies (OWL, RDF, OBO) and events (JSON Lines, KBGen, CSV); files or folders
    #[arg(long, value_name = "PATH", num_args = 1.., required = true)]
    kb: Vec<PathBuf>,
    /// A class whose subclasses are events, by its IRI, CURIE or label
    #[arg(long, value_name = "CLASS", num_args = 1..)]
    event_root: Vec<String>,
    /// Tables of words (earlier rows are preferred), MeSH descriptors, and lists of synonyms
    #[arg(long, value_name = "PATH", num_args = 1..)]
    lexicon: Vec<PathBuf>,
    /// WordNet's database, for the verbs behind nouns [default: the installed one]
    #[arg(long, value_name = "DIR")]
    wordnet: Option<PathBuf>,
    /// Do without WordNet even where it is installed
    #[arg(long, conflicts_with = "wordnet")]
    no_wordnet: bool,
    /// Tables of role profiles, in TSV or CSV
    #[arg(long, value_name = "FILE", num_args = 1..)]
    roles: Vec<PathBuf>,
    /// Tables with the columns id and sentence, which pin the sentences of single events
    #[arg(long, value_name = "FILE", num_args = 1..)]
    overrides: Vec<PathBuf>,
    /// The file to write; it is replaced atomically
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The number of threads that count [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_THREADS))]
    threads: Option<u64>,
    /// Leave alone the corpus files and folders that match
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// Fail on a broken sentence or a bad event
    #[arg(long)]
    strict: bool,
    /// Fail if more than this share of the sentences is broken
    #[arg(long, value_name = "PERCENT", default_value_t = Options::DEFAULT_MAX_BROKEN, value_parser = percent)]
    max_broken: f64,
    /// Leave out a file that is cut off, corrupt or unreadable, and exit with 3
    #[arg(long)]
    keep_going: bool,
    /// Show no progress and no summary
    #[arg(long, short)]
    quiet: bool,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    text.trim_end_matches('%')
        .parse()
        .ok()
        .filter(|share| (0.0..=100.0).contains(share))
        .ok_or("give a percentage from 0 to 100")
}

#[derive(Args)]
pub struct Build {
    /// Parsed text in CoNLL-U: files, folders, gzip and tar archives, or - for standard input
    #[arg(long, value_name = "PATH", num_args = 1..)]
    corpus: Vec<PathBuf>,
    /// Files that `mine` wrote for the same terms
    #[arg(long, value_name = "COUNTS", num_args = 1..)]
    counts: Vec<PathBuf>,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
pub struct Mine {
    /// Parsed text in CoNLL-U: files, folders, gzip and tar archives, or - for standard input
    #[arg(long, value_name = "PATH", num_args = 1.., required = true)]
    corpus: Vec<PathBuf>,
    #[command(flatten)]
    common: Common,
}

impl Build {
    pub fn run(self) -> Result<Outcome> {
        let common = &self.common;
        let writer = common.writer(Kind::Model, [&self.corpus, &self.counts])?;
        let inputs = common.read_inputs()?;
        let terms = self.terms(&inputs.lexicon)?;
        if self.corpus.is_empty() && self.counts.is_empty() {
            warn("there is neither --corpus nor --counts, so the model holds only priors");
        }
        let (mined, left_out) = if self.corpus.is_empty() {
            Default::default()
        } else {
            common.mine(&self.corpus, &terms)?
        };
        let counts = mined.add_files(&self.counts, &terms, common.options().threads)?;
        let (events, left_out) = (inputs.kb.events.len(), inputs.kb.left_out.len() + left_out);
        inputs.write(&terms, &counts, writer)?;
        common.tell(format!(
            "wrote {}: {}, {}",
            common.out.display(),
            counted(events, "event"),
            counted(counts.totals.sentences, "sentence")
        ));
        Ok(Outcome::of(left_out))
    }

    /// The lexicon's terms, or else those for which an earlier release mined the counts.
    fn terms(&self, lexicon: &Lexicon) -> Result<Terms> {
        let terms = lexicon.terms();
        let earlier = self.counts.first().map(|path| Counts::earlier_terms(path)).transpose()?;
        match earlier
            .flatten()
            .filter(|earlier| *earlier != terms && lexicon.is_covered_by(earlier))
        {
            Some(earlier) => {
                self.common.tell(
                    "the counts are from an earlier release, so only its terms have evidence"
                        .into(),
                );
                Ok(earlier)
            }
            None => Ok(terms),
        }
    }
}

impl Mine {
    pub fn run(self) -> Result<Outcome> {
        let common = &self.common;
        let writer = common.writer(Kind::Counts, [&self.corpus])?;
        let Inputs { kb, lexicon, .. } = common.read_inputs()?;
        let terms = lexicon.terms();
        let (counts, left_out) = common.mine(&self.corpus, &terms)?;
        counts.save(&terms, writer)?;
        common.tell(format!("wrote {}", common.out.display()));
        Ok(Outcome::of(kb.left_out.len() + left_out))
    }
}

impl Common {
    fn tell(&self, message: String) {
        if !self.quiet {
            note(message);
        }
    }

    fn writer<const N: usize>(&self, kind: Kind, inputs: [&Vec<PathBuf>; N]) -> Result<Writer> {
        let inputs: Vec<&PathBuf> = inputs
            .into_iter()
            .chain([&self.kb, &self.lexicon, &self.roles, &self.overrides])
            .flatten()
            .collect();
        let is_input = |out: PathBuf| {
            inputs.iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == out))
        };
        if fs::canonicalize(&self.out).is_ok_and(|out| out.is_file() && is_input(out)) {
            bail!("{}: --out would replace an input; name another file", self.out.display());
        } else if self.kb.iter().any(|path| path == Path::new("-"))
            && inputs.iter().filter(|&&path| path == Path::new("-")).count() > 1
        {
            bail!("standard input can be read only once; give a file for --kb");
        }
        Ok(Writer::new(&self.out, kind)?)
    }

    /// Overrides change no count, but a fault in them is better found before a night of mining.
    fn read_inputs(&self) -> Result<Inputs> {
        self.wordnet.iter().try_for_each(|folder| WordNet::check(folder))?;
        let roles = roles::load(&self.roles)?;
        let mut roots = self.event_root.clone();
        roots.sort_unstable();
        let described = roles
            .iter()
            .map(|(key, role)| (key.clone(), (role.profile.class, role.clause.is_some())));
        let marks = Marks { roots, roles: described.collect() };
        let kb = Kb::load(&self.kb, &marks, self.strict, self.keep_going)?;
        kb.warnings.iter().for_each(warn);
        kb.left_out
            .iter()
            .take(NAMED_EVENTS)
            .for_each(|error| warn(format_args!("{error} (left out)")));
        if kb.left_out.len() > NAMED_EVENTS {
            warn(format_args!("left out {} of the KB in all", counted(kb.left_out.len(), "part")));
        }
        if kb.without_roles > 0 {
            note(format_args!("passed over {} with no role", counted(kb.without_roles, "event")));
        }
        if kb.passed_over > 0 {
            note(format_args!("passed over {} beside the KB", counted(kb.passed_over, "file")));
        }
        let (pins, unused) = overrides::load(&self.overrides, &kb)?;
        unused.iter().for_each(warn);
        let wordnet =
            self.wordnet.clone().or_else(|| wordnet::installed().filter(|_| !self.no_wordnet));
        let lexicon = Lexicon::load(&kb, &self.lexicon, wordnet.as_deref())?;
        lexicon.notes.iter().for_each(note);
        Ok(Inputs { kb, lexicon, roles, roots: marks.roots, pins })
    }

    fn options(&self) -> Options {
        let mut options = Options::default();
        options.threads = self
            .threads
            .and_then(|threads| NonZeroUsize::new(threads as usize))
            .unwrap_or(options.threads);
        options.exclude = self.exclude.clone();
        options.strict = self.strict;
        options.max_broken = self.max_broken;
        options.keep_going = self.keep_going;
        options.progress = !self.quiet;
        options
    }

    /// The counts, and the number of files that were left out.
    fn mine(&self, corpus: &[PathBuf], terms: &Terms) -> Result<(Counts, usize)> {
        let start = Instant::now();
        let mined = framewright_pipeline::mine(corpus, terms, &self.options())?;
        let (totals, seconds) = (mined.counts.totals, start.elapsed().as_secs_f64());
        mined.left_out.iter().for_each(|error| warn(format_args!("{error} (left out)")));
        mined.broken.iter().for_each(warn);
        if totals.broken > 0 {
            warn(format_args!("skipped {}", counted(totals.broken, "broken sentence")));
        }
        if mined.passed_over > 0 {
            let unknown = if mined.unknown.is_empty() {
                String::new()
            } else {
                format!("; of no known format: {}", mined.unknown.join(", "))
            };
            note(format_args!("passed over {}{unknown}", counted(mined.passed_over, "file")));
        }
        self.tell(format!(
            "read {} in {} from {} in {seconds:.1} s ({:.0} a second); {} mention an event",
            counted(totals.sentences, "sentence"),
            counted(mined.counts.documents.len(), "document"),
            counted(mined.files, "file"),
            totals.sentences as f64 / seconds,
            totals.matched,
        ));
        Ok((mined.counts, mined.left_out.len()))
    }
}
