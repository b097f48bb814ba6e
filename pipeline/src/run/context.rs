//! What the passes of one run share.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use tempfile::TempDir;
use xxhash_rust::xxh3::xxh3_64;

use super::{Mined, Options};
use crate::counts::thread_pool;
use crate::matcher::Matcher;
use crate::parser::Pool;
use crate::read::discover::Exclusions;
use crate::sources::Sources;
use crate::{Error, State, Terms};

/// Raise this when a change to reading, matching or extracting gives counts that must not be added to
/// older ones.
const RULES: u32 = 1;
/// The same for a change that gives other cases alone.
const CASE_RULES: u32 = 1;

pub struct Context<'c> {
    pub terms: &'c Terms,
    pub options: &'c Options,
    pub exclusions: Exclusions,
    /// It may take a second to make, and a night with nothing new needs none.
    pub matcher: OnceLock<Matcher<'c>>,
    pub threads: Arc<rayon::ThreadPool>,
    pub parser: Option<Pool>,
    settings: OnceLock<u64>,
    /// Without a state, parses are kept for the run alone. This is dropped after the parser.
    _scratch: Option<TempDir>,
}

impl<'c> Context<'c> {
    pub fn new(terms: &'c Terms, options: &'c Options) -> Result<Context<'c>, Error> {
        let needs_scratch = options.parser.is_some() && options.state.is_none();
        let scratch = needs_scratch.then(|| TempDir::with_prefix("framewright-")).transpose();
        let scratch = scratch.map_err(|e| unusable(&std::env::temp_dir(), e))?;
        let folder =
            options.state.as_ref().map(State::folder).or(scratch.as_ref().map(TempDir::path));
        let parser = options.parser.as_ref().zip(folder).map(|(parser, folder)| {
            Pool::new(parser, &folder.join("parses"), options.parser_timeout)
        });
        Ok(Context {
            terms,
            options,
            exclusions: Exclusions::new(&options.exclude)?,
            matcher: OnceLock::new(),
            threads: thread_pool(options.threads)?,
            parser: parser.transpose()?,
            _scratch: scratch,
            settings: OnceLock::new(),
        })
    }

    /// A hash of all that decides the counts of a file, besides the file.
    pub fn settings(&self) -> u64 {
        *self.settings.get_or_init(|| {
            let mut exclude = self.options.exclude.clone();
            exclude.sort_unstable();
            let parser = self.parser.as_ref().map(Pool::identity);
            let all = serde_json::json!([
                RULES,
                self.terms.fingerprint(),
                parser,
                exclude,
                self.options.keep_retracted
            ]);
            // A run without cases has the hash that it had before there were any.
            let cases = self.options.cases.map(|limit| format!("{CASE_RULES} {limit}"));
            xxh3_64(format!("{all}{}", cases.unwrap_or_default()).as_bytes())
        })
    }

    /// The documents of a file that the user says are dead.
    pub fn given_dead(&self, path: &str) -> &[u32] {
        self.options.without.as_ref().map_or(&[], |dead| dead.of(path))
    }

    /// As [`Sources::corrections`], unless the user has given the dead documents of all the shards.
    pub fn corrections(&self, parts: &[&Sources]) -> Vec<Option<Vec<Vec<u32>>>> {
        let given = |part: &&Sources| {
            part.correction(
                part.files.iter().map(|file| self.given_dead(&file.path).to_vec()).collect(),
            )
        };
        if self.options.without.is_some() {
            parts.iter().map(given).collect()
        } else {
            Sources::corrections(parts)
        }
    }

    /// Adds what the parser did.
    pub fn report(&self, mined: &mut Mined) {
        if let Some(pool) = &self.parser {
            let tally = pool.tally();
            (mined.parsed, mined.cached) = (tally.parsed, tally.cached);
            mined.warnings.extend(pool.warnings());
            mined.warnings.extend((tally.restarts > 0).then(|| {
                format!("the parser died or hung, and was restarted {} times", tally.restarts)
            }));
        }
    }
}

pub fn unusable(path: &Path, error: std::io::Error) -> Error {
    Error::Folder {
        path: path.to_owned(),
        cause: format!("cannot write here ({error}); make room, or name another folder"),
    }
}
