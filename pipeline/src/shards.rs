//! Counts that were mined apart. A document in one shard may be superseded or deleted in another, and
//! then its shard must be mined again without it.

use std::path::PathBuf;

use framewright_core::store::{Kind, Store, Writer};

use crate::counts::{self, Cases, Counts, Sum};
use crate::run::context::Context;
use crate::run::stages;
use crate::run::task::Task;
use crate::sources::{SourceFile, Sources};
use crate::versions::SupersededDocuments;
use crate::{Error, Mined, Options, Parser, Terms};

fn sources_of(store: &Store) -> Result<Sources, Error> {
    // Version 1 does not list its files, so its documents supersede nothing and are never superseded.
    Ok(if store.has::<Sources>() { counts::read_table(store)? } else { Sources::default() })
}

/// For each counts file, the text of its [`SupersededDocuments`], which is empty if it needs no
/// correction.
pub fn resolve(paths: &[PathBuf]) -> Result<Vec<String>, Error> {
    let parts = paths
        .iter()
        .map(|path| sources_of(&Store::open(path, Kind::Counts)?))
        .collect::<Result<Vec<_>, _>>()?;
    let corrections = Sources::corrections(&parts.iter().collect::<Vec<_>>());
    let text = |(part, superseded): (&Sources, Option<Vec<Vec<u32>>>)| {
        let paths = part.files.iter().map(|file| &*file.path);
        superseded
            .map(|superseded| SupersededDocuments::text(paths.zip(superseded)))
            .unwrap_or_default()
    };
    Ok(parts.iter().zip(corrections).map(text).collect())
}

impl Mined {
    /// Writes the counts, with their terms and the list of their files.
    pub fn save(mut self, terms: &Terms, mut writer: Writer) -> Result<(), Error> {
        counts::write_table(&mut self.sources, &mut writer)?;
        self.counts.save(terms, writer)
    }

    /// Adds counts files, all of which must have been mined for `terms`. One that holds a document which
    /// another supersedes is mined again from its corpus files, with these options.
    pub fn add_files(
        &mut self,
        paths: &[PathBuf],
        terms: &Terms,
        options: &Options,
    ) -> Result<(), Error> {
        if paths.is_empty() {
            return Ok(());
        }
        let stores = counts::open_all(paths, terms)?;
        let lacks_cases =
            |(_, store): &(_, &Store)| options.cases.is_some() && !store.has::<Cases>();
        if let Some((path, _)) = paths.iter().zip(&stores).find(lacks_cases) {
            return Err(Error::NoCases(path.clone()));
        }
        let mut other_pairs = Vec::new();
        for (path, store) in paths.iter().zip(&stores) {
            other_pairs.extend((counts::read_sought(store)? != *terms.sought()).then_some(path));
        }
        let mut parts = stores.iter().map(sources_of).collect::<Result<Vec<_>, _>>()?;
        parts.push(std::mem::take(&mut self.sources));
        let corrections = Sources::corrections(&parts.iter().collect::<Vec<_>>());
        // By default, each part was mined with the built-in parser or had no need of one.
        let parsers = match &options.parser {
            _ if corrections.iter().all(Option::is_none) => Vec::new(),
            Some(parser) => vec![parser],
            None => vec![&Parser::Off, &Parser::Builtin],
        };
        let contexts = parsers.into_iter().map(|parser| Context::new(terms, options, parser));
        let contexts = contexts.collect::<Result<Vec<_>, _>>()?;
        let mut sum = Sum::default();
        self.superseded = 0;
        for (index, (part, superseded)) in parts.iter().zip(corrections).enumerate() {
            options.stop.check()?;
            let counts = match (superseded, stores.get(index)) {
                (Some(superseded), _) => {
                    let name = paths
                        .get(index)
                        .map_or("--corpus".into(), |path| path.display().to_string());
                    self.superseded +=
                        superseded.iter().map(|places| places.len() as u64).sum::<u64>();
                    self.corrected += 1;
                    other_pairs.retain(|&path| Some(path) != paths.get(index));
                    let own = stores.get(index).map(counts::read_terms).transpose()?;
                    let mined_for = own.as_ref().unwrap_or(terms).whole_fingerprint();
                    let again = mine_again(part, &superseded, &contexts, mined_for);
                    options.stop.check()?;
                    sum.add(again.map_err(|cause| Error::Superseded { shard: name, cause })?);
                    continue;
                }
                (None, Some(store)) => counts::read_tables(store, options.list_documents)?,
                (None, None) => std::mem::take(&mut self.counts),
            };
            self.superseded += part.superseded_documents();
            sum.add(counts);
        }
        self.counts = sum.finish();
        self.warn_of_thinning();
        self.warnings.extend(other_pairs.first().map(|path| {
            format!(
                "{} was mined for other pairs of participants or for none, so fewer words are \
                 learnt from it; mine it again to learn them all",
                path.display()
            )
        }));
        let wanted = options.cases.map(|limit| Cases::new(limit.get()));
        self.counts.cases =
            self.counts.cases.take().zip(wanted).map(|(all, wanted)| all.plus(wanted));
        Ok(())
    }
}

/// An error is the reason why it cannot be done.
fn mine_again(
    part: &Sources,
    superseded: &[Vec<u32>],
    contexts: &[Context],
    mined_for: u64,
) -> Result<Counts, String> {
    let fits = |context: &&Context| context.settings_with(mined_for, false) == part.settings;
    let context = contexts.iter().find(fits).ok_or(
        "it was mined with another --parser, --exclude, --keep-retracted, --cases or --max-cases",
    )?;
    let input = |file: &SourceFile| {
        file.input().ok_or_else(|| {
            if file.path.is_empty() {
                "a part of it is no file".into()
            } else {
                format!("{} is gone", file.path)
            }
        })
    };
    let inputs = part.files.iter().map(input).collect::<Result<Vec<_>, String>>()?;
    let tasks = inputs
        .iter()
        .zip(superseded)
        .map(|(input, superseded)| Task { input, superseded })
        .collect();
    let outcome = stages::run_one(tasks, context).map_err(|error| error.to_string())?;
    for (file, again) in part.files.iter().zip(outcome.files) {
        let again = again.map_err(|error| error.to_string())?;
        // A later release may list the same bytes otherwise.
        let contents = again.content.zip(file.content);
        if contents.map_or(again.listed != file.listed, |(now, then)| now != then) {
            return Err(format!("{} has changed", file.path));
        }
    }
    Ok(outcome.counts)
}
