//! What the passes of one run share.

use std::sync::{Arc, OnceLock};

use xxhash_rust::xxh3::xxh3_64;

use super::mined::Mined;
use crate::matcher::Matcher;
use crate::parser::{Backend, Builtin, Pool, Program};
use crate::read::discover::Exclusions;
use crate::sources::SourceFile;
use crate::threads::thread_pool;
use crate::versions::find_superseded;
use crate::{Error, Options, Parser, Terms};

/// Raise this when a change to reading, matching or extracting gives counts that must not be added to
/// older ones.
const RULES: u32 = 1;
/// The same for a change that gives other cases alone.
const CASE_RULES: u32 = 2;

pub struct Context<'c> {
    pub terms: &'c Terms,
    pub options: &'c Options,
    pub exclusions: Exclusions,
    /// It may take a second to make, and a night with nothing new needs none.
    pub matcher: OnceLock<Matcher<'c>>,
    pub threads: Arc<rayon::ThreadPool>,
    pub parser: Option<Arc<dyn Backend>>,
    terms_fingerprint: OnceLock<u64>,
}

impl<'c> Context<'c> {
    /// `parser` stands in for that of the options, which may be left to the default.
    pub fn new(terms: &'c Terms, options: &'c Options, parser: &Parser) -> Result<Self, Error> {
        let parser: Option<Arc<dyn Backend>> = match Program::of(parser)? {
            Some(program) => {
                let cache = options.state.as_ref().map(|state| state.folder().join("parses"));
                Some(Arc::new(
                    Pool::new(
                        parser.to_string(),
                        program,
                        cache.as_deref(),
                        options.parser_timeout,
                    )?
                    .stopped_by(&options.stop),
                ))
            }
            None if *parser == Parser::Builtin => Some(Arc::new(Builtin::default())),
            None => None,
        };
        Ok(Context {
            terms,
            options,
            exclusions: Exclusions::new(&options.exclude)?,
            matcher: OnceLock::new(),
            threads: thread_pool(options.threads)?,
            parser,
            terms_fingerprint: OnceLock::new(),
        })
    }

    /// The same run, but for other terms.
    pub fn with_terms<'t>(&'t self, terms: &'t Terms) -> Context<'t> {
        Context {
            terms,
            options: self.options,
            exclusions: self.exclusions.clone(),
            matcher: OnceLock::new(),
            threads: self.threads.clone(),
            parser: self.parser.clone(),
            terms_fingerprint: OnceLock::new(),
        }
    }

    /// A hash of all that decides the counts of a file, besides the file.
    pub fn settings(&self) -> u64 {
        self.settings_with(self.terms_fingerprint(), false)
    }

    pub fn terms_fingerprint(&self) -> u64 {
        *self.terms_fingerprint.get_or_init(|| self.terms.whole_fingerprint())
    }

    /// The same for any terms. A file whose raw text is passed over is mined as if there were no parser.
    pub fn settings_with(&self, terms: u64, skips_raw_text: bool) -> u64 {
        let mut exclude = self.options.exclude.clone();
        exclude.sort_unstable();
        let parser = self.parser.as_deref().filter(|_| !skips_raw_text).map(Backend::identity);
        let all = serde_json::json!([RULES, terms, parser, exclude, self.options.keep_retracted]);
        // A run without cases has the hash that it had before there were any.
        let cases = self.options.cases.map(|limit| format!("{CASE_RULES} {limit}"));
        xxh3_64(format!("{all}{}", cases.unwrap_or_default()).as_bytes())
    }

    /// The documents of a file that the user says are superseded.
    pub fn given_superseded(&self, path: &str) -> &[u32] {
        self.options.without.as_ref().map_or(&[], |superseded| superseded.of(path))
    }

    /// For each file, the sorted places of its documents that are superseded. The user may have
    /// given those of all the shards.
    pub fn superseded_documents(&self, files: &[&SourceFile]) -> Vec<Vec<u32>> {
        if self.options.without.is_some() {
            return files.iter().map(|file| self.given_superseded(&file.path).to_vec()).collect();
        }
        find_superseded(
            &files.iter().map(|file| (&*file.path, &file.listed[..])).collect::<Vec<_>>(),
        )
    }

    /// Adds what the parser did.
    pub fn report(&self, mined: &mut Mined) {
        if let Some(parser) = &self.parser {
            let statistics = parser.statistics();
            (mined.parsed, mined.cached) = (statistics.parsed, statistics.cached);
            mined.warnings.extend(parser.warnings());
            mined.warnings.extend((statistics.restarts > 0).then(|| {
                format!("the parser died or hung, and was restarted {} times", statistics.restarts)
            }));
        }
    }
}
