//! `resolve`.

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use clap::Args;
use framewright_core::store::replace;

use crate::cli::outcome::Outcome;
use crate::cli::terminal::note;
use crate::english::counted;

#[derive(Args)]
pub struct Resolve {
    /// The files that `mine` wrote for all the shards
    #[arg(value_name = "COUNTS", required = true)]
    counts: Vec<PathBuf>,
    /// The folder that gets NAME.dead for each NAME.counts, for `mine --without`
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Resolve {
    pub fn run(self) -> Result<Outcome> {
        let target = |counts: &PathBuf| {
            self.out.join(counts.file_name().unwrap_or_default()).with_extension("dead")
        };
        let mut targets = BTreeSet::new();
        if let Some(counts) = self.counts.iter().find(|counts| !targets.insert(target(counts))) {
            bail!(
                "{}: another counts file has this name; give each shard once, with its own",
                counts.display()
            );
        }
        let lists = framewright_pipeline::resolve(&self.counts)?;
        for (path, list) in self.counts.iter().map(target).zip(&lists) {
            // A workflow goes by the time of a file, so one that is right is left alone.
            if fs::read_to_string(&path).ok().as_ref() != Some(list) {
                let written = fs::create_dir_all(&self.out)
                    .and_then(|()| replace(&path, |file| file.write_all(list.as_bytes())));
                written.map_err(|e| anyhow!("{}: cannot write here: {e}", path.display()))?;
            }
        }
        note(format_args!(
            "{} must be mined again",
            counted(lists.iter().filter(|list| !list.is_empty()).count(), "shard")
        ));
        Ok(Outcome::Done)
    }
}
