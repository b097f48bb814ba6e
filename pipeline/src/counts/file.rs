//! Counts files: one section for each table, and one for the terms that they were mined for.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use framewright_core::store::{Kind, Section, Store, StoreError, VERSION, Writer};
use rkyv::{Archive, Deserialize, Serialize};

use super::*;
use crate::{Error, Terms};

#[derive(Archive, Serialize, Deserialize)]
struct Fingerprint(u64);

impl Section for Fingerprint {
    const NAME: &'static str = "lexicon";
}

impl Section for Terms {
    const NAME: &'static str = "terms";
}

macro_rules! sections {
    ($($name:literal $section:ident $field:ident: $table:ty,)*) => {
        $(
            #[derive(Archive, Serialize, Deserialize)]
            struct $section($table);

            impl Section for $section {
                const NAME: &'static str = $name;
            }
        )*

        fn write_tables(counts: Counts, writer: &mut Writer) -> Result<(), StoreError> {
            $(writer.add(&$section(counts.$field))?;)*
            Ok(())
        }

        fn read_tables(store: &Store) -> Result<Counts, StoreError> {
            Ok(Counts { $($field: store.load::<$section>()?.0,)* })
        }
    };
}

sections! {
    "totals" TotalsSection totals: Totals,
    "manifest" Manifest documents: Vec<Document>,
    "eframes" EventFrames event_frames: Vec<(EventFrame, u64)>,
    "efillers" EventFillers event_fillers: Vec<(EventFiller, u64)>,
    "frames" Frames frames: Vec<(PredicateFrame, u64)>,
    "links" Links links: Vec<(Link, u64)>,
    "words" Words words: Vec<(WordKey, String)>,
    "nouns" Nouns nouns: Vec<(TermId, NounUse)>,
    "examples" Examples examples: Vec<(TermId, Vec<Example>)>,
}

impl Counts {
    /// Writes the counts, with the terms that they were mined for.
    pub fn save(self, terms: &Terms, mut writer: Writer) -> Result<(), Error> {
        writer.add(&Fingerprint(terms.fingerprint()))?;
        writer.add(terms)?;
        write_tables(self, &mut writer)?;
        Ok(writer.finish()?)
    }

    /// The terms of a counts file, if an earlier release wrote it. That release may have made other
    /// terms of the same knowledge base.
    pub fn earlier_terms(path: &Path) -> Result<Option<Terms>, Error> {
        let store = Store::open(path, Kind::Counts)?;
        Ok((store.version() < VERSION).then(|| store.load()).transpose()?)
    }

    /// These counts plus those in the files, all of which must have been mined for `terms`.
    pub fn add_files(
        self,
        paths: &[PathBuf],
        terms: &Terms,
        threads: NonZeroUsize,
    ) -> Result<Counts, Error> {
        if paths.is_empty() {
            return Ok(self);
        }
        let total = Total::new(thread_pool(threads)?);
        total.add_counts(self);
        let fingerprint = terms.fingerprint();
        let mut seen: HashMap<u64, &Path> = HashMap::default();
        for path in paths {
            let store = Store::open(path, Kind::Counts)?;
            store.verify()?;
            if store.load::<Fingerprint>()?.0 != fingerprint {
                let difference = terms.difference(&store.load()?);
                return Err(Error::OtherTerms { path: path.clone(), difference });
            }
            if let Some(first) = seen.insert(store.fingerprint(), path) {
                return Err(Error::SameCounts(first.to_owned(), path.clone()));
            }
            total.add_counts(read_tables(&store)?);
        }
        Ok(total.into_counts())
    }
}
